#include "analysis/emitter.hpp"

#include <algorithm>

#include "base/hash_map.hpp"
#include "base/numbers.hpp"
#include "settling/release.hpp"

namespace hashlife {
namespace {

/// A source's period need not be its population's, but in practice it divides a small multiple.
constexpr Time max_period_ratio = 12;

/// Ships of one kind, each `period` later than the last and `step` further along.
struct Train {
  Object leader;
  Time period;
};

class EmitterFinder {
 public:
  EmitterFinder(const Law& law, Time from, ObjectRecogniser& recogniser, const Snapshots& snapshots)
      : period_(law.period()),
        recogniser_(recogniser),
        snapshots_(snapshots),
        home_(snapshots.start().bounding_box().value_or(Rect{})) {
    // Long enough for the first ships to have left home, with several more behind them.
    constexpr Time farthest = Time{1} << 32;
    const Time size = narrow(std::min<Integer>(home_.width + home_.height, farthest));
    time_ = (from + 8 * size + max_period_ratio * period_ + 1024) & -Time{Tiles::round_length};
    state_ = snapshots.at(time_);
  }

  [[nodiscard]] Time time() const { return time_; }
  [[nodiscard]] const std::vector<Train>& trains() const { return trains_; }

  std::optional<Motion> find() {
    if (!is_listable(state_)) return std::nullopt;
    const Separation now = recogniser_.separate(cells_of(state_), time_, {32, 1 << 21, 13}, true);
    for (const Object& object : now.objects) {
      if (object.species->moves()) ships_.push_back(object);
    }
    if (const std::optional<Time> period = home_period()) {
      find_trains(*period, {});
      if (!trains_.empty()) return Motion{*period, 0, 0};
    }
    for (Time period = 1; period <= max_period_ratio * period_ && !now.leftovers.empty();
         ++period) {
      if (max_period_ratio * 2 * period_ % period != 0 && period % period_ != 0) continue;
      const std::vector<Cell> moves = moves_of(now.leftovers, period);
      if (moves.empty()) continue;
      for (const Cell move : moves) find_trains(period, move);
      return Motion{period, moves.front().x, moves.front().y};
    }
    return std::nullopt;
  }

 private:
  /// The period of the cells where the pattern started: a gun's, if it is one.
  [[nodiscard]] std::optional<Time> home_period() const {
    const Pattern first = state_.crop(home_);
    const auto repeats = [&](Time period) {
      return snapshots_.advance(state_, period).crop(home_) == first;
    };
    for (Time period = period_; period <= 4 * max_period_ratio * period_; period += period_) {
      if (repeats(period))
        return narrow(
            least_period(period, [&](const Integer& part) { return repeats(narrow(part)); }));
    }
    return std::nullopt;
  }

  /// If the active clusters, which are the source, all come back after this period: the distinct
  /// moves that they have made, the commonest first.
  std::vector<Cell> moves_of(const std::vector<Cells>& active, Time period) {
    const Pattern later = snapshots_.advance(state_, period);
    if (!is_listable(later) || (recogniser_.stepper().strobes() && period % 2 != 0)) return {};
    // With no effort, whatever is not already known as an object is left over.
    const std::vector<Cells> returned =
        recogniser_.separate(cells_of(later), time_, {}, true).leftovers;
    std::map<Cell, std::size_t> votes;
    std::vector<std::vector<Cell>> possible;
    for (const Cells& cluster : active) {
      possible.emplace_back();
      for (const Cells& other : returned) {
        const std::optional<Cell> move = offset_between(cluster, other);
        if (!move || std::max(std::abs(move->x), std::abs(move->y)) > period) continue;
        possible.back().push_back(*move);
        votes[*move] += cluster.size();
      }
      if (possible.back().empty()) return {};
    }
    std::vector<Cell> moves;
    moves.reserve(possible.size());
    const auto support = [&](Cell move) { return std::pair(votes[move], move); };
    for (const std::vector<Cell>& choices : possible) {
      moves.push_back(std::ranges::max(choices, {}, support));
    }
    std::ranges::sort(moves, std::greater(), support);
    moves.erase(std::ranges::unique(moves).begin(), moves.end());
    return moves;
  }

  /// Finds the ships that a source with this motion has left in regular trains. A source may emit
  /// the same ship several times in its period, so each divisor is tried, shortest first.
  void find_trains(Time source_period, Cell source_move) {
    for (Time parts = source_period; parts >= 1; --parts) {
      if (source_period % parts != 0 || source_move.x % parts != 0 || source_move.y % parts != 0) {
        continue;
      }
      take_trains(source_period / parts, {source_move.x / parts, source_move.y / parts},
                  2 * parts + 1);
    }
  }

  /// Takes trains of at least `shortest` ships, that are still getting longer, out of ships_.
  void take_trains(Time period, Cell step, Time shortest) {
    snapshots_.check_stop();
    HashMap<Cells, bool> flying;
    for (const Object& ship : ships_) flying[ship.cells(time_)] = true;
    const auto follower = [&](const Object& ship, Time behind) {
      return Object{ship.species, ship.origin + step * behind, ship.epoch + period * behind};
    };
    for (const Object& ship : ships_) {
      const Cells cells = ship.cells(time_);
      const Cells ahead = follower(ship, -1).cells(time_);
      if (!flying.contains(cells) || flying.contains(ahead)) continue;
      Time length = 1;
      while (flying.contains(follower(ship, length).cells(time_))) ++length;
      if (length < shortest || !still_flying(ship) ||
          !still_flying(follower(ship, length + time_ / period / 2))) {
        continue;
      }
      for (Time i = 0; i < length; ++i) flying.erase(follower(ship, i).cells(time_));
      trains_.push_back({ship, period});
    }
    std::erase_if(ships_, [&](const Object& ship) { return !flying.contains(ship.cells(time_)); });
  }

  /// Ships within the source come and go, but emitted ones are still there much later.
  bool still_flying(const Object& ship) {
    if (!much_later_) much_later_ = snapshots_.advance(state_, time_);
    const Pattern expected = snapshots_.pattern_of(ship.cells(2 * time_), 2 * time_);
    return (expected & *much_later_) == expected;
  }

  Time period_;
  ObjectRecogniser& recogniser_;
  const Snapshots& snapshots_;
  Rect home_;
  Time time_;
  Pattern state_ = snapshots_.start();
  std::optional<Pattern> much_later_;
  std::vector<Object> ships_;
  std::vector<Train> trains_;
};

}  // namespace

void describe_emitter(Growth& growth, const Law& law, Time from,
                      std::span<const SettlingRun::Stretch> stretches, ObjectRecogniser& recogniser,
                      const Snapshots& snapshots) {
  EmitterFinder finder(law, from, recogniser, snapshots);
  growth.source = finder.find();
  std::vector<Object> leaders;
  for (const Train& train : finder.trains()) leaders.push_back(train.leader);
  const std::vector<Time> releases =
      release_times(leaders, finder.time(), stretches, recogniser, snapshots);
  for (std::size_t i = 0; i < leaders.size(); ++i) {
    const Species& species = *leaders[i].species;
    const std::string& code = recogniser.apgcode(species);
    growth.streams.push_back({code, recogniser.name(code), motion_of(species.cycle),
                              finder.trains()[i].period, releases[i]});
  }
  std::ranges::sort(growth.streams, {}, [](const Stream& stream) {
    return std::tie(stream.first_release, stream.motion.dy, stream.motion.dx, stream.period);
  });
}

}  // namespace hashlife
