#include "analysis/ash/board_run.hpp"

#include <numeric>

#include "base/limits.hpp"

namespace hashlife {

bool BoardRun::suits(const Grid& grid) {
  constexpr std::int64_t most_cells = std::int64_t{1} << 20;
  return grid.width != 0 && grid.height != 0 && grid.width <= most_cells / grid.height;
}

BoardRun::BoardRun(const Kernel& kernel, const Grid& grid, Time limit)
    : strobes_(kernel.strobes()),
      limit_(limit),
      board_(kernel, grid),
      ahead_(kernel, grid),
      interval_(16 * (1 + std::ssize(board_.cells()) / 128)) {}

std::optional<BoardRun::Life> BoardRun::follow(const Cells& cells) {
  board_.set(cells);
  kept_.clear();
  kept_by_sum_.clear();
  Life life;
  for (Time time = 0; time <= limit_; board_.step(time++ % 2 != 0)) {
    const Board::Cells& state = board_.cells();
    const std::int64_t population = board_.population();
    life.peak = std::max(life.peak, population);
    if (strobes_ && time % 2 != 0) continue;
    const auto sum = std::accumulate(state.begin(), state.end(), std::uint64_t{0});
    if (const auto alike = kept_by_sum_.find(sum); alike != kept_by_sum_.end()) {
      for (const std::size_t i : alike->second) {
        if (kept_[i] != state) continue;
        const Time returned = static_cast<Time>(i) * interval_;
        return Life{first_to_return(returned, time - returned), life.peak, population == 0};
      }
    }
    if (time != std::ssize(kept_) * interval_) continue;
    kept_by_sum_[sum].push_back(kept_.size());
    kept_.push_back(state);
    if (interval_ > 256 || kept_.size() % 64 == 0) check_stop();
  }
  return std::nullopt;
}

void BoardRun::go_to(Board& board, Time time) const {
  board.restore(kept_[static_cast<std::size_t>(time / interval_)]);
  for (Time now = time - time % interval_; now < time; ++now) board.step(now % 2 != 0);
}

/// The kept state before the one that returned is not in the cycle, or it would have come first.
Time BoardRun::first_to_return(Time returned, Time period) {
  if (returned == 0) return 0;
  Time time = returned - interval_;
  go_to(board_, time);
  go_to(ahead_, time + period);
  for (; board_.cells() != ahead_.cells(); ++time) {
    board_.step(time % 2 != 0);
    ahead_.step(time % 2 != 0);
  }
  return time;
}

}  // namespace hashlife
