// From a rule's name to its file. Any thread may use these.
#pragma once

#include <filesystem>
#include <memory>
#include <string_view>
#include <vector>

#include "hashlife/rule.hpp"
#include "io/formats/zip.hpp"

namespace hashlife {

/// Where to look for NAME.rule, in this order. An installed Golly comes last.
struct RulePlaces {
  /// A rule file that follows the pattern in its own, and where that starts.
  std::string_view embedded;
  std::string_view embedded_source;
  std::size_t embedded_line = 1;

  std::shared_ptr<const Zip> zip;
  std::vector<std::filesystem::path> folders;
};

/// The rule that a pattern's file names. If that is of another family, or its file is missing or
/// faulty, it is an unknown rule whose refusal starts with `where`, or with the place of the fault.
/// Throws InputError for a text that is no rule at all.
[[nodiscard]] Rule rule_or_unknown(std::string_view text, const RulePlaces& places,
                                   std::string_view where);

}  // namespace hashlife
