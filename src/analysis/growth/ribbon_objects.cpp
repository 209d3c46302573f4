#include "analysis/growth/ribbon_objects.hpp"

#include <algorithm>
#include <map>

#include "analysis/objects/islands.hpp"
#include "base/limits.hpp"
#include "base/memory_account.hpp"
#include "base/numbers.hpp"
#include "engine/geometry/motion.hpp"
#include "engine/geometry/partition.hpp"
#include "engine/geometry/rect.hpp"

namespace hashlife {
namespace {

/// No object that is longer than this along its ribbon is recognised.
constexpr std::int64_t longest_object = 1024;
/// What it takes to keep a cell of one phase, and to group it.
constexpr std::size_t bytes_per_phase_cell = 40;

/// The cells of one phase, in groups that come within `distance` over all the phases. Groups that
/// stray outside `sound` are left out. If the last phase is the first, moved, they are joined.
std::vector<Cells> touching_groups(const std::vector<Cells>& phases, std::size_t wanted,
                                   std::int64_t distance, const Box& sound,
                                   const std::optional<Cell>& move) {
  std::vector<std::size_t> starts{1};  // Member 0 is the outside.
  for (const Cells& phase : phases) starts.push_back(starts.back() + phase.size());
  Partition touching(starts.back());
  for (std::size_t i = 0; i < phases.size(); ++i) {
    touching.join_near(phases[i], starts[i], phases[i], starts[i], {}, distance);
    if (i > 0) touching.join_near(phases[i - 1], starts[i - 1], phases[i], starts[i], {}, 1);
    for (std::size_t member = starts[i]; const Cell cell : phases[i]) {
      if (!sound.meets({cell, cell})) touching.join(0, member);
      ++member;
    }
  }
  if (move) {
    touching.join_near(phases.back(), starts[phases.size() - 1], phases.front(), starts.front(),
                       *move, 0);
  }
  std::map<std::size_t, Cells> by_root;
  for (std::size_t member = starts[wanted]; const Cell cell : phases[wanted]) {
    if (const std::size_t root = touching.find(member++); root != 0) by_root[root].push_back(cell);
  }
  std::vector<Cells> groups;
  groups.reserve(by_root.size());
  for (auto& [root, cells] : by_root) groups.push_back(std::move(cells));
  return groups;
}

class RibbonReader {
 public:
  RibbonReader(std::size_t end, std::size_t other, const LateState& late,
               ObjectRecogniser& recogniser)
      : late_(late),
        recogniser_(recogniser),
        time_(late.figure().time()),
        pace_(late.motion(end)),
        repeat_(repeat_place(late.figure(), std::array{end, other}, late.reach()).area),
        sound_(grown(repeat_, std::min<Integer>(longest_object, late.reach() / 2 + 64))),
        effort_{.max_period = narrow(std::min<Integer>(pace_.period, 4096)),
                .budget = 4 * ObjectRecogniser::max_cycle_cells,
                .max_reach = 13} {
    // A block or a glider may be only a passing part of a larger ship.
    for (const int fifths : {0, 1, 2, 3, 4}) {
      witnesses_.push_back(advanced(late.pattern(), pace_.period * fifths / 5));
    }
  }

  std::vector<FarObject> read() {
    const Pattern stretch = late_.pattern().crop(grown(sound_, 2 * spoiling_time + 2));
    if (stretch.population() > max_listed_cells / 16) return {};
    std::vector<FarObject> objects;
    for (const Island& island :
         islands_of(stretch, max_time >> 16).value_or(std::vector<Island>())) {
      bool complete = true;
      std::vector<FarObject> found = small_objects(island, complete);
      if (!complete && moves(pace_)) {
        std::vector<FarObject> large = large_ships(island);
        if (cells_in(large) >= cells_in(found)) found = std::move(large);
      }
      objects.insert(objects.end(), found.begin(), found.end());
    }
    return objects;
  }

 private:
  /// A stretch of ribbon is stepped this far, and as far again, to see what its cut ends spoil.
  static constexpr Time spoiling_time = 16;

  static std::size_t cells_in(const std::vector<FarObject>& objects) {
    std::size_t cells = 0;
    for (const FarObject& object : objects) cells += object.species->cycle.phases.front().size();
    return cells;
  }

  [[nodiscard]] Box sound_part(const Island& island) const {
    const auto local = [&](const Integer& x, const Integer& y) {
      return Cell{narrow(std::clamp<Integer>(x - island.origin.x, -max_time, max_time)),
                  narrow(std::clamp<Integer>(y - island.origin.y, -max_time, max_time))};
    };
    return {local(sound_.x, sound_.y), local(sound_.x + sound_.width, sound_.y + sound_.height)};
  }

  [[nodiscard]] std::vector<FarObject> lasting(std::span<const Object> found, const Point& origin,
                                               const Integer& time) const {
    std::vector<FarObject> objects;
    for (const Object& local : found) {
      const FarObject object(local, origin, time);
      const auto is_in = [&](const Pattern& state) {
        return object.is_in(state, late_.snapshots().time_of(state));
      };
      if (motion_over(motion_of(local.species->cycle), pace_.period) == pace_ &&
          contains(repeat_, object.first_cell(time_)) && std::ranges::all_of(witnesses_, is_in)) {
        objects.push_back(object);
      }
    }
    return objects;
  }

  /// Those that are compact in each phase, however closely they follow each other.
  std::vector<FarObject> small_objects(const Island& island, bool& complete) {
    const MemoryHold memory(2 * spoiling_time * bytes_per_phase_cell * island.cells.size());
    std::vector<Cells> phases{island.cells};
    for (Time step = 0; step < 2 * spoiling_time; ++step) {
      check_stop();
      phases.push_back(recogniser_.stepper().step(phases.back(), step));
    }
    Cells unspoilt;
    for (const Cells& group :
         touching_groups(phases, spoiling_time, 1, sound_part(island), std::nullopt)) {
      unspoilt.insert(unspoilt.end(), group.begin(), group.end());
    }
    std::ranges::sort(unspoilt);
    const Separation separation = recogniser_.separate(unspoilt, 0, effort_, true);
    complete = separation.leftovers.empty();
    return lasting(separation.objects, island.origin, time_ + spoiling_time);
  }

  /// Those that hang together only over a whole period, as a Cordership does.
  std::vector<FarObject> large_ships(const Island& island) {
    if (pace_.period * island.cells.size() > ObjectRecogniser::max_cycle_cells) return {};
    const MemoryHold memory(pace_.period.convert_to<std::size_t>() * bytes_per_phase_cell *
                            island.cells.size());
    std::vector<Cells> phases;
    for (Pattern state = late_.pattern(); phases.size() <= pace_.period;
         state = advanced(state, 1)) {
      phases.push_back(cells_of(state.crop(grown(island.box(), pace_.period)), island.origin));
    }
    std::vector<Object> found;
    Effort effort = effort_;
    for (const Cells& group : touching_groups(phases, 0, 2, sound_part(island),
                                              Cell{narrow(pace_.dx), narrow(pace_.dy)})) {
      std::ignore = recogniser_.identify(group, 0, effort, found);
    }
    return lasting(found, island.origin, time_);
  }

  const LateState& late_;
  ObjectRecogniser& recogniser_;
  Integer time_;
  Motion pace_;
  Rect repeat_;
  Rect sound_;  // The repeat, and enough round it to hold its objects whole.
  Effort effort_;
  std::vector<Pattern> witnesses_;
};

}  // namespace

std::vector<FarObject> objects_in_repeat(std::size_t end, std::size_t other, const LateState& late,
                                         ObjectRecogniser& recogniser) {
  return RibbonReader(end, other, late, recogniser).read();
}

}  // namespace hashlife
