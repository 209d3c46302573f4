#include "analysis/growth/ribbon_objects.hpp"

#include <algorithm>
#include <map>

#include "analysis/objects/islands.hpp"
#include "base/hash_map.hpp"
#include "base/limits.hpp"
#include "base/memory_account.hpp"
#include "base/numbers.hpp"
#include "engine/geometry/motion.hpp"
#include "engine/geometry/partition.hpp"
#include "engine/geometry/rect.hpp"
#include "engine/pattern/listed_cells.hpp"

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
  RibbonReader(const std::vector<std::size_t>& corners, const LateState& late,
               ObjectRecogniser& recogniser)
      : late_(late),
        recogniser_(recogniser),
        corners_(corners),
        time_(late.figure().time()),
        first_move_(late.figure().moves[corners[0]]),
        step_(late.figure().moves[corners[1]] - first_move_),
        repeat_(repeat_place(late.figure(), corners, late.reach()).area) {
    const Integer period = std::max(late.motion(corners[0]).period, late.motion(corners[1]).period);
    effort_ = {.max_period = narrow(std::clamp<Integer>(period, 64, 4096)),
               .budget = 4 * ObjectRecogniser::max_cycle_cells,
               .max_reach = 13};
    // A block or a glider may be only a passing part of a larger ship.
    for (const int fifths : {0, 1, 2, 3, 4}) {
      const Integer phase = period * fifths / 5;
      witnesses_.push_back({advanced(late.pattern(), phase).crop(repeat_), phase, 0});
    }
    for (const int stages : {1, 1'000'003}) {
      witnesses_.push_back({witnesses_.front().cells, 0, stages});
    }
  }

  /// Most objects are small, and a short stretch of a wide ribbon is far less work than a long one.
  Ribbon read() {
    constexpr std::int64_t common_object = 24;
    Ribbon ribbon = read_with_margin(common_object);
    if (ribbon.rest == Ribbon::Rest::nothing) return ribbon;
    return read_with_margin(std::min<Integer>(longest_object, late_.reach() / 2 + 64));
  }

 private:
  Ribbon read_with_margin(const Integer& margin) {
    sound_ = grown(repeat_, margin);
    Ribbon ribbon{{corners_[0], corners_[1]}, find_objects()};
    // Populations are summed over a common period.
    Integer period = late_.figure().period;
    for (const FarObject& object : ribbon.objects) period = lcm(period, object.species->period());
    Integer rest = late_.repeat_population(corners_) * (period / late_.figure().period);
    for (const FarObject& object : ribbon.objects) {
      std::size_t cells = 0;
      for (const Cells& phase : object.species->cycle.phases) cells += phase.size();
      rest -= cells * (period / object.species->period());
    }
    const Integer divisor = period * late_.figure().period;
    const Integer common = gcd(rest, divisor);
    ribbon.rest_cells_per_generation = Integer(rest / common).convert_to<double>() /
                                       Integer(divisor / common).convert_to<double>();
    const auto is_explained = [&](const Witness& witness) {
      return unexplained(ribbon.objects, witness).empty();
    };
    const auto shows_wick = [&](const Witness& witness) {
      return is_unbroken(unexplained(ribbon.objects, witness));
    };
    if (rest == 0 && std::ranges::all_of(witnesses_, is_explained)) {
      ribbon.rest = Ribbon::Rest::nothing;
    } else if (rest > 0 && std::ranges::any_of(witnesses_, shows_wick)) {
      ribbon.rest = Ribbon::Rest::wick;
    }
    return ribbon;
  }

  /// A stretch of ribbon is stepped this far, and as far again, to see what its cut ends spoil.
  static constexpr Time spoiling_time = 16;

  /// The cells of the repeat, so many stages and generations after the late state. By the theorem
  /// the stages only move them.
  struct Witness {
    Pattern cells;
    Integer generations;
    Integer stages;
  };

  [[nodiscard]] bool runs_across() const { return std::abs(step_.x) >= std::abs(step_.y); }

  std::vector<FarObject> find_objects() {
    const Pattern stretch = late_.pattern().crop(grown(sound_, 2 * spoiling_time + 2));
    if (stretch.population() > max_listed_cells / 16) return {};
    std::vector<FarObject> objects;
    for (const Island& island :
         islands_of(stretch, max_time >> 16).value_or(std::vector<Island>())) {
      bool complete = true;
      std::vector<FarObject> found = small_objects(island, complete);
      for (const std::size_t corner : corners_) {
        const Motion& pace = late_.motion(corner);
        if (complete || !moves(pace)) continue;
        const auto others = std::ranges::stable_partition(
            found, [&](const FarObject& object) { return !keeps_pace(object, pace); });
        const std::vector<FarObject> large = large_ships(island, pace);
        if (cells_in(large) < cells_in({others.begin(), others.end()})) continue;
        found.erase(others.begin(), others.end());
        found.insert(found.end(), large.begin(), large.end());
      }
      objects.insert(objects.end(), found.begin(), found.end());
    }
    return objects;
  }

  /// Where the object, or its copy in another repeat, has cells in the witness.
  void predict(const FarObject& object, const Witness& witness, std::vector<Point>& cells) const {
    const auto [phase, offset] =
        object.pose(time_ + witness.stages * late_.figure().period + witness.generations);
    const Point place{offset.x - witness.stages * first_move_.x,
                      offset.y - witness.stages * first_move_.y};
    const std::int64_t length = runs_across() ? step_.x : step_.y;
    for (const Cell cell : object.species->cycle.phases[phase]) {
      const Integer along = runs_across() ? Integer(place.x + cell.x - repeat_.x)
                                          : Integer(place.y + cell.y - repeat_.y);
      const Integer repeats = floor_div<Integer>(along, std::abs(length)) * (length > 0 ? 1 : -1);
      cells.push_back({place.x + cell.x - repeats * step_.x, place.y + cell.y - repeats * step_.y});
    }
  }

  [[nodiscard]] Pattern unexplained(std::span<const FarObject> objects,
                                    const Witness& witness) const {
    std::vector<Point> cells;
    for (const FarObject& object : objects) predict(object, witness, cells);
    return witness.cells - Pattern(witness.cells.universe(), cells);
  }

  /// Whether no gap along the ribbon is so wide that the cells on its sides could ignore each
  /// other.
  [[nodiscard]] bool is_unbroken(const Pattern& cells) const {
    constexpr std::int64_t widest_gap = 6;
    if (cells.empty() || cells.population() > max_listed_cells / 16) return false;
    std::vector<std::int64_t> places;
    cells.for_each_cell(repeat_, [&](const Point& cell) {
      places.push_back(
          narrow(runs_across() ? Integer(cell.x - repeat_.x) : Integer(cell.y - repeat_.y)));
    });
    std::ranges::sort(places);
    places.push_back(places.front() + std::max(std::abs(step_.x), std::abs(step_.y)));
    return std::ranges::adjacent_find(places, [](std::int64_t one, std::int64_t next) {
             return next - one > widest_gap;
           }) == places.end();
  }

  static bool keeps_pace(const FarObject& object, const Motion& pace) {
    return motion_over(motion_of(object.species->cycle), pace.period) == pace;
  }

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
      const auto is_in = [&](const Witness& witness) {
        std::vector<Point> cells;
        predict(object, witness, cells);
        return std::ranges::all_of(cells,
                                   [&](const Point& cell) { return witness.cells.alive(cell); });
      };
      if (contains(repeat_, object.first_cell(time_)) && std::ranges::all_of(witnesses_, is_in)) {
        objects.push_back(object);
      }
    }
    return objects;
  }

  /// As they are after the spoiling time.
  [[nodiscard]] std::vector<Cells> unspoilt_groups(const Island& island) const {
    const MemoryHold memory(2 * spoiling_time * bytes_per_phase_cell * island.cells.size());
    std::vector<Cells> phases{island.cells};
    for (Time step = 0; step < 2 * spoiling_time; ++step) {
      check_stop();
      phases.push_back(recogniser_.stepper().step(phases.back(), step));
    }
    const Box sound = sound_part(island);
    std::vector<Cells> groups = touching_groups(phases, spoiling_time, 1, sound, std::nullopt);
    // Ships can touch from one generation to the next, in an endless chain, and yet be independent.
    HashMap<Cell, bool> grouped;
    for (const Cells& group : groups) {
      for (const Cell cell : group) grouped[cell] = true;
    }
    Cells chained = std::move(phases[spoiling_time]);
    std::erase_if(chained, [&](Cell cell) { return grouped.find(cell) != grouped.end(); });
    for (Cells& cluster : clusters_of(chained, interaction_distance)) {
      const Box box = box_of(cluster);
      if (sound.meets({box.low, box.low}) && sound.meets({box.high, box.high})) {
        groups.push_back(std::move(cluster));
      }
    }
    return groups;
  }

  /// Those that are compact in each phase, however closely they follow each other.
  std::vector<FarObject> small_objects(const Island& island, bool& complete) {
    const std::vector<Cells> groups = unspoilt_groups(island);
    Cells unspoilt;
    for (const Cells& group : groups) unspoilt.insert(unspoilt.end(), group.begin(), group.end());
    std::ranges::sort(unspoilt);
    Separation separation = recogniser_.separate(unspoilt, 0, effort_, true);
    complete = separation.leftovers.empty();
    // Ships that follow each other closely make one endless cluster, so each is tried alone.
    HashMap<Cell, std::size_t> cluster_sizes;
    for (const Cells& cluster : separation.leftovers) {
      for (const Cell cell : cluster) cluster_sizes[cell] = cluster.size();
    }
    Effort effort = effort_;
    for (const Cells& group : groups) {
      const auto cluster = cluster_sizes.find(group.front());
      if (cluster == cluster_sizes.end() || cluster->second == group.size()) continue;
      std::ignore = recogniser_.identify(group, 0, effort, separation.objects);
    }
    return lasting(separation.objects, island.origin, time_ + spoiling_time);
  }

  /// Those that hang together only over a whole period, as a Cordership does.
  std::vector<FarObject> large_ships(const Island& island, const Motion& pace) {
    if (pace.period * island.cells.size() > ObjectRecogniser::max_cycle_cells) return {};
    const MemoryHold memory(pace.period.convert_to<std::size_t>() * bytes_per_phase_cell *
                            island.cells.size());
    std::vector<Cells> phases;
    for (Pattern state = late_.pattern(); phases.size() <= pace.period;
         state = advanced(state, 1)) {
      phases.push_back(cells_of(state.crop(grown(island.box(), pace.period)), island.origin));
    }
    std::vector<Object> found;
    Effort effort = effort_;
    for (const Cells& group : touching_groups(phases, 0, 2, sound_part(island),
                                              Cell{narrow(pace.dx), narrow(pace.dy)})) {
      std::ignore = recogniser_.identify(group, 0, effort, found);
    }
    std::vector<FarObject> ships = lasting(found, island.origin, time_);
    std::erase_if(ships, [&](const FarObject& ship) { return !keeps_pace(ship, pace); });
    return ships;
  }

  const LateState& late_;
  ObjectRecogniser& recogniser_;
  std::vector<std::size_t> corners_;
  Integer time_;
  Cell first_move_;
  Cell step_;  // From one repeat to the next.
  Rect repeat_;
  Rect sound_;  // The repeat, and enough round it to hold its objects whole.
  Effort effort_;
  std::vector<Witness> witnesses_;
};

}  // namespace

std::vector<Ribbon> read_ribbons(const LateState& late, ObjectRecogniser& recogniser) {
  std::vector<Ribbon> ribbons;
  for (const auto& [corners, cells] : late.figure().terms) {
    if (corners.size() == 2) ribbons.push_back(RibbonReader(corners, late, recogniser).read());
  }
  return ribbons;
}

}  // namespace hashlife
