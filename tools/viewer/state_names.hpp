#pragma once

#include <string>
#include <vector>

#include "hashlife/rule.hpp"

namespace hashlife::viewer {

/// What each state is called, by the rule's family or in its file's @NAMES; an empty text where it
/// has no name. The list is empty if none has.
[[nodiscard]] std::vector<std::string> state_names(const Rule& rule);

}  // namespace hashlife::viewer
