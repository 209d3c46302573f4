#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "analysis/objects/object.hpp"
#include "base/hash_map.hpp"
#include "engine/flat/board.hpp"

namespace hashlife {

/// Follows one pattern after another on a small finite grid, until a state comes back. Not
/// thread-safe. The kernel must outlive it.
class BoardRun {
 public:
  struct Life {
    Time lifespan = 0;  ///< The first generation that comes back.
    std::int64_t peak = 0;
    bool dies = false;
  };

  /// Whether a grid is finite, and small enough for every generation to be stepped.
  [[nodiscard]] static bool suits(const Grid& grid);

  /// It holds some 7 MB at most for each 100,000 generations of the limit.
  BoardRun(const Kernel& kernel, const Grid& grid, Time limit);

  /// Of cells at an even generation. Empty if no state is seen to come back by the limit. Throws
  /// Stopped.
  [[nodiscard]] std::optional<Life> follow(const Cells& cells);

 private:
  void go_to(Board& board, Time time) const;
  [[nodiscard]] Time first_to_return(Time returned, Time period);

  bool strobes_;
  Time limit_;
  Board board_;
  Board ahead_;
  Time interval_;
  std::vector<Board::Cells> kept_;  // The state at each multiple of the interval.
  HashMap<std::uint64_t, std::vector<std::size_t>> kept_by_sum_;
};

}  // namespace hashlife
