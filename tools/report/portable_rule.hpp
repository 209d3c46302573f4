#pragma once

#include <string>

#include "hashlife/rule.hpp"

namespace hashlife::report {

/// What to append to a pattern's text, so that it opens where its rule's file is not. Only a file's
/// first heading names it.
[[nodiscard]] inline std::string portable_rule(const Rule& rule) {
  if (rule.file_text().empty()) return "";
  return "@RULE " + rule.unbounded().name() + '\n' + std::string(rule.file_text());
}

}  // namespace hashlife::report
