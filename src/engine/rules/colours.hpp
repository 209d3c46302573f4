// The colours of states. All are pure functions.
#pragma once

#include "hashlife/rule.hpp"

namespace hashlife {

/// The colour of a state from 1 up, where state 1 has `first` and the last has `last`.
[[nodiscard]] Colour gradient(const Colour& first, const Colour& last, int state, int states);

/// For a rule that has no colours of its own.
[[nodiscard]] Colour default_colour(int state, int states);

}  // namespace hashlife
