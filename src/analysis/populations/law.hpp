#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/geometry/cells.hpp"
#include "hashlife/integer.hpp"

namespace hashlife {

/// A rule for the population: taken at intervals of `period`, from any start, it is a polynomial of
/// degree `order`. Order 0 is a periodic population, 1 is linear growth and 2 is quadratic.
class Law {
 public:
  /// The law of least order, and then least period, that the second half of `values` obeys over
  /// several periods. values[i] is the population at `start` + i.
  [[nodiscard]] static std::optional<Law> fit(std::span<const std::int32_t> values, Time start);

  [[nodiscard]] int order() const { return order_; }
  [[nodiscard]] Time period() const { return period_; }

  /// Earlier times too.
  [[nodiscard]] Integer predict(const Integer& time) const;

  /// The population tends to this times the time to the power of the order.
  [[nodiscard]] double coefficient() const;

 private:
  int order_ = 0;
  Time period_ = 1;
  Time start_ = 0;
  /// For each of the `period` times from `start_`: the value and its first and second differences.
  std::vector<std::array<Integer, 3>> terms_;
};

}  // namespace hashlife
