#pragma once

#include <vector>

#include "analysis/fate/evidence.hpp"
#include "base/budget.hpp"

namespace hashlife {

/// Decides when a pattern has been sampled for long enough without a proof. It goes by work and by
/// *age*, the number of doublings since the time was the pattern's own size. Not thread-safe.
class SamplingPolicy {
 public:
  /// No figure is sought earlier.
  static constexpr int first_view_age = 14;

  /// How the population is behaving.
  enum class Regularity : std::uint8_t { none, near_polynomial, exact_law };

  void add_sample(Work work) { doubling_work_.back() += work; }
  /// For a search that had good reason to find a figure.
  void add_search(Work work) { search_work_ += work; }
  /// What the next search may spend.
  [[nodiscard]] Work search_allowance(bool likely) const;

  /// Ends a doubling, and says whether it was the last.
  [[nodiscard]] bool end_doubling(int age, Regularity regularity, const Evidence& evidence);

 private:
  [[nodiscard]] bool has_seen_enough(int age, Regularity regularity,
                                     const Evidence& evidence) const;
  [[nodiscard]] Work sampling_allowance(Regularity regularity, const Evidence& evidence) const;

  /// The first entry stands for what was stepped.
  std::vector<Work> doubling_work_{Work{1} << 17, 0};
  Work search_work_ = 0;
};

}  // namespace hashlife
