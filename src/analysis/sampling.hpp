// The search by jumps, for patterns that have grown too large to step: HashLife takes a few hundred
// samples of population in each doubling of time, and a law is looked for among those.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "history/law.hpp"
#include "history/snapshots.hpp"

namespace hashlife {

/// Populations at equal intervals.
struct Samples {
  Time start = 0;
  Time stride = 1;
  std::vector<Integer> populations;
  /// Seen in this span, between the samples too.
  Integer largest = 0;

  [[nodiscard]] Time time_of(std::size_t i) const { return start + static_cast<Time>(i) * stride; }
};

/// Checks a law at ever later times from `from`, out to `horizon` or as far as is affordable.
/// Returns the last time checked, or nothing if the law fails. Throws Stopped.
[[nodiscard]] std::optional<Time> check_far(const Law& law, Time from, Time horizon,
                                            const Snapshots& snapshots);

/// The law of every generation from `from` on, if it has this order and a period within reason.
[[nodiscard]] std::optional<Law> fit_each_generation(int order, Time from,
                                                     const Snapshots& snapshots);

/// Where a law begins: just after the last sample in `earlier` that breaks
/// it, found again at finer and finer strides down to every generation.
[[nodiscard]] Time start_of_law(const Law& law, std::span<const Samples> earlier,
                                const Snapshots& snapshots);

}  // namespace hashlife
