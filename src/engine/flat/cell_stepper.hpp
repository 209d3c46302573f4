#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "engine/geometry/cells.hpp"
#include "hashlife/rule.hpp"

namespace hashlife {

/// Steps lists of cells by looking each neighbourhood up. Immutable.
class CellStepper {
 public:
  /// Time 0 is an odd generation if `starts_odd`, which matters under a strobing rule.
  CellStepper(const Rule& rule, bool starts_odd);

  [[nodiscard]] bool strobes() const { return strobes_; }
  [[nodiscard]] bool alive_next(unsigned neighbourhood, std::int64_t time) const {
    return tables_[static_cast<std::size_t>(time & 1)][neighbourhood];
  }

  /// The cells at time + 1, given those at `time`.
  [[nodiscard]] Cells step(const Cells& cells, std::int64_t time) const;

  /// The cycle that starts with `cells` at time 0, if they come back within `max_period`. Each
  /// cell stepped is taken from `budget`, and the search ends when that is spent.
  [[nodiscard]] std::optional<Cycle> find_cycle(const Cells& cells, std::int64_t max_period,
                                                std::int64_t& budget) const;

 private:
  bool strobes_;
  std::array<std::array<bool, 512>, 2> tables_{};
};

}  // namespace hashlife
