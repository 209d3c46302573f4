#include "engine/grids/bounded.hpp"

#include <algorithm>
#include <cassert>

#include "base/landmark.hpp"
#include "base/memory_account.hpp"
#include "base/numbers.hpp"
#include "engine/geometry/rect.hpp"
#include "engine/grids/board_cycle_finder.hpp"
#include "engine/grids/topology.hpp"
#include "engine/jumping/jump.hpp"
#include "engine/kernels/range_stepper.hpp"
#include "engine/quadtree/tree.hpp"
#include "engine/rules/definition.hpp"
#include "hashlife/error.hpp"

namespace hashlife {
namespace {

Tree unite(Store& store, Tree a, Tree b) { return combine(store, a, b, SetOperation::unite); }

}  // namespace

BoundedRun::BoundedRun(Jumper& jumper, const Rule& rule, const Grid& grid, PlaneRoots& cells,
                       bool odd, const Control& control)
    : jumper_(jumper),
      store_(jumper.store()),
      rule_(rule),
      grid_(grid),
      cells_(cells),
      started_odd_(odd),
      control_(control),
      unfolding_reach_(unfolding_reach(rule, grid)) {
  const std::optional<Rect> box = bounding_box(store_, cells_.planes());
  if (box && clearance(grid_, *box) < 0) {
    throw InputError("live cells lie outside the grid of " + rule.name());
  }
}

template <class Change>
void BoundedRun::change_each_plane(PlaneRoots& cells, const Change& change) const {
  cells.hold(store_.build([&] { return each_plane(cells.planes(), change); }));
}

bool BoundedRun::odd() const {
  return jumper_.kernel().strobes() && started_odd_ != bit(generation_, 0);
}

void BoundedRun::report(const Integer& generation, const Board* board) {
  reported_board_ = board;
  if (control_.progress) control_.progress(generation);
}

Planes BoundedRun::reported_cells() const {
  if (reported_field_ != nullptr) return reported_field_->planes();
  if (reported_board_ == nullptr) return cells_.planes();
  return {store_.build([&] { return reported_board_->tree(store_); })};
}

Integer BoundedRun::advance(const Integer& goal) {
  if (const std::optional<Drift> drift = run(goal, true, nullptr)) {
    const Integer cycles = (goal - generation_) / drift->recurrence.period;
    slide({drift->dx * cycles, drift->dy * cycles});
    generation_ += cycles * drift->recurrence.period;
    std::ignore = run(goal, false, nullptr);
  }
  return generation_;
}

std::optional<Recurrence> BoundedRun::seek_recurrence(const Integer& limit,
                                                      const Observer& observer) {
  std::optional<Drift> drift = run(limit, true, observer);
  if (!drift) return std::nullopt;
  // Every offset comes back to nothing after as many repeats as the torus has cells.
  if (wrapped({drift->dx, drift->dy}) != Point{}) {
    drift->recurrence.period *=
        Integer(std::max<std::int64_t>(grid_.width, 1)) * std::max<std::int64_t>(grid_.height, 1);
  }
  return drift->recurrence;
}

std::optional<BoundedRun::Drift> BoundedRun::run(const Integer& goal, bool seek,
                                                 const Observer& observer) {
  while (generation_ < goal && !stopped_) {
    const bool observed = observer != nullptr;
    std::optional<Drift> drift;
    if (suits_field(observed, live_cells())) {
      drift = run_field(goal, seek, observer);
    } else {
      drift =
          suits_board(observed) ? run_board(goal, seek, observer) : run_tree(goal, seek, observed);
    }
    if (drift) return drift;
  }
  return std::nullopt;
}

/// How long a board or a field is kept before it is asked whether it has gone quiet: about half a
/// second.
Integer BoundedRun::board_trial() const {
  return 256 + power_of_two(34) / std::max<Integer>(Integer(grid_.width) * grid_.height, 1);
}

Integer BoundedRun::live_cells() const { return population(store_, cells_.planes().front()); }

/// Whether to step every cell of the grid, which may take this much memory.
bool BoundedRun::is_small_or_busy(bool observed, const Integer& live, double bytes) const {
  if (grid_.width == 0 || grid_.height == 0) return false;
  // A generation of this many cells on a board costs about what one step of a small tree does, and
  // each live cell adds about as much to the tree's cost as that many cells do to the board's. On a
  // seamless grid that step is many generations, but an observer sees none of them.
  constexpr std::int64_t small_area = std::int64_t{1} << 20;
  constexpr int cells_for_each_live_one = 256;
  const bool long_steps = unfolding_reach_ > 1 && !(observed && generation_ < board_trial());
  if (Integer(grid_.width) * grid_.height >
      small_area / (long_steps ? 16 : 1) + live * cells_for_each_live_one) {
    return false;
  }
  // What an observer is told must not depend on memory, so for one it is tried in any case.
  return observed || bytes <= static_cast<double>(store_.limit_bytes()) / 4;
}

bool BoundedRun::suits_board(bool observed) const {
  return jumper_.packing() == nullptr &&
         is_small_or_busy(observed, live_cells(), Board::bytes_for(grid_));
}

std::optional<BoundedRun::Drift> BoundedRun::run_board(const Integer& goal, bool seek,
                                                       const Observer& observer) {
  const MemoryHold memory(static_cast<std::size_t>(Board::bytes_for(grid_)), &store_.account());
  Board board(jumper_.kernel(), grid_, store_, cells_.planes().front());
  const std::int64_t most = narrow(
      std::min<Integer>({goal - generation_, board_trial() + 3 * generation_, power_of_two(62)}));
  const std::int64_t report_every = 1 + (std::int64_t{1} << 18) / std::ssize(board.cells());
  const Integer first = generation_;
  const bool first_odd = odd();

  BoardCycleFinder cycles(jumper_.kernel().strobes());
  std::ignore = cycles.add(board.cells());
  std::optional<Drift> drift;
  std::int64_t done = 0;
  while (done < most && !drift && !stopped_) {
    board.step(first_odd != (done % 2 != 0));
    ++done;
    if (observer) observer(first + done, board.population());
    if (const auto found = seek ? cycles.add(board.cells()) : std::nullopt) {
      drift = Drift{{first + found->from, found->period}, 0, 0};
    }
    if (done % report_every == 0) {
      stopped_ = control_.should_stop();
      report(first + done, &board);
    }
  }
  cells_.hold({store_.build([&] { return board.tree(store_); })});
  generation_ = first + done;
  return drift;
}

bool BoundedRun::suits_field(bool observed, const Integer& live) const {
  if (rule_.family() == Rule::Family::generations && is_plane_or_unshifted_torus(grid_)) {
    return is_small_or_busy(observed, live, Field::bytes_for_grid(rule_));
  }
  if (!rule_.definition().ranged) return rule_.definition().fills_space;
  if (!RangeStepper::serves(rule_) || jumper_.method() == Method::flat) return true;
  // Beyond this a ship may take too long to come round, and only the tree sees that it has moved.
  constexpr std::int64_t small_area = std::int64_t{1} << 24;
  constexpr int cells_for_each_live_one = 1024;
  return jumper_.method() == Method::automatic && grid_.width != 0 && grid_.height != 0 &&
         Integer(grid_.width) * grid_.height <= small_area + live * cells_for_each_live_one;
}

/// Returns early, with nothing, if the grid has become quiet enough for the tree.
std::optional<BoundedRun::Drift> BoundedRun::run_field(const Integer& goal, bool seek,
                                                       const Observer& observer) {
  constexpr std::int64_t cells_between_reports = 1 << 22;
  Field field(store_, rule_, cells_, started_odd_ != bit(generation_, 0));
  const auto current = [&] { return std::pair(generation_, field.copy()); };
  std::optional<Drift> drift;
  Landmark landmark(current());
  Integer trial_end = board_trial() + 4 * generation_;
  for (std::int64_t next_report = 0; generation_ < goal && !drift && !stopped_;) {
    if (generation_ == trial_end) {
      if (!suits_field(observer != nullptr, field.population())) break;
      trial_end = board_trial() + 4 * generation_;
    }
    stopped_ = !field.step(control_);
    if (stopped_) break;
    ++generation_;
    if (observer) observer(generation_, field.population());
    const auto& [kept_generation, kept] = landmark.state();
    const Integer period = generation_ - kept_generation;
    if (seek && !(jumper_.kernel().strobes() && bit(period, 0)) && field.matches(kept)) {
      drift = Drift{{kept_generation, period}, 0, 0};
    } else if (seek) {
      landmark.pass(current);
    }
    if (field.work() < next_report) continue;
    next_report = field.work() + cells_between_reports;
    reported_field_ = &field;
    report(generation_, nullptr);
    reported_field_ = nullptr;
    stopped_ = control_.should_stop();
  }
  cells_.hold(field.planes());
  return drift;
}

/// Returns early, with nothing, if the grid has become busy enough for a board or a field.
std::optional<BoundedRun::Drift> BoundedRun::run_tree(const Integer& goal, bool seek,
                                                      bool observed) {
  // On a torus every place is alike, so a state that has only moved is as good as the same one.
  const bool may_drift = grid_.shape == Grid::Shape::torus;
  struct Saved {
    std::unique_ptr<PlaneRoots> cells;
    Integer generation;
    std::optional<Rect> box;
  };
  const auto current = [&] {
    return Saved{std::make_unique<PlaneRoots>(store_, cells_.planes()), generation_,
                 bounding_box(store_, cells_.planes())};
  };
  for (Landmark landmark(current()); generation_ < goal;) {
    stopped_ = !step_tree(goal - generation_);
    if (stopped_) break;
    report(generation_, nullptr);
    const Saved& saved = landmark.state();
    const Recurrence recurrence{saved.generation, generation_ - saved.generation};
    const std::optional<Rect> box = bounding_box(store_, cells_.planes());
    if (seek && !box) return Drift{{generation_, 2}, 0, 0};
    if (seek && box && saved.box && !(jumper_.kernel().strobes() && bit(recurrence.period, 0))) {
      Drift drift{recurrence, box->x - saved.box->x, box->y - saved.box->y};
      const bool comparable = box->width == saved.box->width && box->height == saved.box->height &&
                              (may_drift || *box == *saved.box) &&
                              !(is_triangular(rule_) && (drift.dx + drift.dy) % 2 != 0);
      const auto same = [&] {
        const auto move = [&](Tree plane) { return shift(store_, plane, drift.dx, drift.dy); };
        return each_plane(saved.cells->planes(), move) == cells_.planes();
      };
      if (comparable && store_.build(same)) return drift;
    }
    if (landmark.pass(current) && (suits_board(observed) || suits_field(observed, live_cells()))) {
      break;
    }
  }
  return std::nullopt;
}

/// One jump of at most `most` generations. False if stopped, with the tree as it was.
bool BoundedRun::step_tree(const Integer& most) {
  assert(most > 0);
  if (control_.should_stop()) return false;
  const std::optional<Rect> box = bounding_box(store_, cells_.planes());
  if (!box) {
    generation_ += most;
    return true;
  }
  // Nothing is born outside until the pattern has crossed its clearance. Powers of two share the
  // most results, and a jump no longer than the run so far keeps a stop from losing much.
  const Integer room = clearance(grid_, *box) / rule_.range();
  const Integer safe = std::min(std::max<Integer>(room, unfolding_reach_), generation_ + 256);
  const Integer stride = std::min(most, power_of_two(bit_length(safe) - 1));
  const Integer reach = stride * rule_.range();

  PlaneRoots next(store_, cells_.planes());
  if (stride > room) {
    change_each_plane(next, [&](Tree plane) { return unfolded(plane, *box, reach); });
  }
  const Control quiet{control_.interrupt, control_.deadline};
  Root tree(store_, packed(jumper_, next));
  Root backward(store_, {});
  if (jump(jumper_, tree, backward, stride, odd(), quiet) != stride) return false;
  next.hold(unpacked(jumper_, tree));
  change_each_plane(next,
                    [&](Tree plane) { return crop(store_, plane, grid_area(grid_, *box, reach)); });
  cells_.hold(next.planes());
  generation_ += stride;
  return true;
}

/// The plane with a border of this width taken from the copies round it.
Tree BoundedRun::unfolded(Tree plane, const Rect& content, const Integer& reach) const {
  const Rect area = grid_area(grid_, content, reach);
  const Tree inner = crop(store_, plane, grown(area, -reach));
  const Tree rim = combine(store_, plane, inner, SetOperation::subtract);
  Tree border;
  for (const GridImage& image : images_round(grid_)) {
    const Tree copy = shift(store_, transform(store_, rim, image.symmetry), image.dx, image.dy);
    border = unite(store_, border, crop(store_, copy, grown(area, reach)));
  }
  return unite(store_, plane, border);
}

/// The same move round the torus, within one width and height along each bounded side.
Point BoundedRun::wrapped(Point offset) const {
  const auto wrap = [](Integer& along, std::int64_t side, Integer& across, std::int64_t shift) {
    if (side == 0) return;
    const auto turns = floor_div<Integer>(along, side);
    along -= turns * side;
    across += turns * shift;
  };
  // At most one side is shifted, and wrapping across it disturbs the other coordinate.
  wrap(offset.x, grid_.width, offset.y, grid_.shift_y);
  wrap(offset.y, grid_.height, offset.x, grid_.shift_x);
  wrap(offset.x, grid_.width, offset.y, grid_.shift_y);
  return offset;
}

/// Moves the cells round the torus.
void BoundedRun::slide(const Point& offset) {
  const Point move = wrapped(offset);
  if (move == Point{}) return;
  change_each_plane(cells_, [&](Tree plane) {
    const Tree moved = shift(store_, plane, move.x, move.y);
    const Rect area = grid_area(grid_, bounding_box(store_, moved).value_or(Rect{}));
    Tree result = crop(store_, moved, area);
    for (const GridImage& image : images_round(grid_)) {
      result = unite(store_, result, crop(store_, shift(store_, moved, image.dx, image.dy), area));
    }
    return result;
  });
}

}  // namespace hashlife
