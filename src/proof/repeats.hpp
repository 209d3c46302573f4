// Looking for a state of the whole pattern that comes back.
#pragma once

#include <optional>

#include "history/period_search.hpp"
#include "proof/verifier.hpp"

namespace hashlife {

/// A PeriodSearch's view of all of a state, wherever it has moved to.
[[nodiscard]] std::pair<Pattern, Point> whole_state(const Pattern& state);

/// The claim that a match suggests, unless the states differ after all. It keeps both states, so
/// the verifier need not jump again. Throws Stopped.
[[nodiscard]] std::optional<Repeat> repeat_at(const PeriodSearch::Match& match,
                                              const PeriodSearch& search, Snapshots& snapshots);

/// For a true claim: the first time from which the pattern repeats, and its least period. Throws
/// Stopped.
[[nodiscard]] Repeat least_repeat(const Repeat& repeat, const Snapshots& snapshots);

}  // namespace hashlife
