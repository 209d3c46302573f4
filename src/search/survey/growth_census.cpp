#include "search/survey/growth_census.hpp"

#include <md5.h>

#include <algorithm>
#include <ranges>

#include "analysis/growth/machines.hpp"
#include "base/limits.hpp"
#include "base/numbers.hpp"
#include "engine/geometry/rect.hpp"
#include "engine/pattern/listed_cells.hpp"
#include "engine/tiles/tiles.hpp"

namespace hashlife {
namespace {

using PopulationList = std::vector<std::int64_t>;

/// The least divisor of `period` at which repeats(lag, t) holds for every t below the period.
template <class Test>
std::optional<std::size_t> least_lag(std::size_t period, const Test& repeats) {
  for (std::size_t lag = 1; lag <= period; ++lag) {
    const auto holds = [&](std::size_t time) { return repeats(lag, time); };
    if (period % lag == 0 && std::ranges::all_of(std::views::iota(std::size_t{0}, period), holds)) {
      return lag;
    }
  }
  return std::nullopt;
}

/// Of the populations over three periods; empty unless they grow linearly.
std::optional<std::string> linear_growth_code(const PopulationList& populations) {
  const auto gain = [&](std::size_t lag, std::size_t time) {
    return populations[time + lag] - populations[time];
  };
  const auto p = least_lag(populations.size() / 3, [&](std::size_t lag, std::size_t time) {
    return gain(lag, time) == gain(lag, time + lag);
  });
  if (!p) return std::nullopt;
  const std::size_t q = least_lag(*p, [&](std::size_t lag, std::size_t time) {
                          return gain(*p, time) == gain(*p, time + lag);
                        }).value_or(*p);
  // apgsearch adds these up in 32 bits.
  std::array<std::uint32_t, 3> moments{};
  for (std::size_t time = 0; time < *p; ++time) {
    std::uint32_t power = 1;
    for (std::uint32_t& moment : moments) {
      moment += power *= static_cast<std::uint32_t>(gain(q, time));
    }
  }
  if (moments[0] == 0) return std::nullopt;
  const auto text = [&](std::size_t i) {
    return std::to_string(static_cast<std::int32_t>(moments[i]));
  };
  const std::string hashed = text(1) + "#" + text(2);
  std::array<char, MD5_DIGEST_STRING_LENGTH> digest{};
  MD5Data(reinterpret_cast<const std::uint8_t*>(hashed.data()), hashed.size(), digest.data());
  return "yl" + std::to_string(*p) + "_" + std::to_string(q) + "_" + text(0) + "_" + digest.data();
}

/// What lies round a corner of the figure, counted from that corner.
struct SortedHead {
  std::vector<Object> ash;
  std::vector<Cells> growing;  ///< Clusters of its machines, and of their trails and streams.
};

std::vector<Machine> machines_of(const LateState& late, ObjectRecogniser& recogniser) {
  const std::vector<Ribbon> ribbons = read_ribbons(late, recogniser);
  return find_machines(find_trains(ribbons, late), ribbons, late);
}

class GrowthCensus {
 public:
  GrowthCensus(const Figure& figure, ObjectRecogniser& recogniser, const Snapshots& snapshots)
      : figure_(figure),
        recogniser_(recogniser),
        snapshots_(snapshots),
        late_(figure, snapshots),
        next_(advanced(late_.pattern(), figure.period)),
        machines_(machines_of(late_, recogniser)) {}

  std::vector<std::string> take() {
    for (std::size_t corner = 0; corner < figure_.moves.size(); ++corner) {
      std::optional<SortedHead> head = sort_head(corner);
      if (!head) return {};
      heads_.push_back(std::move(*head));
    }
    // Machines that travel together may need each other, and a wick cannot be cut at all.
    std::vector<std::string> codes = codes_of(cut_out(true));
    if (codes.empty()) codes = codes_of(cut_out(false));
    if (codes.empty()) codes = code_of_whole();
    if (codes.empty()) return codes;
    for (const SortedHead& head : heads_) {
      for (const Object& object : head.ash) codes.push_back(recogniser_.apgcode(*object.species));
    }
    return codes;
  }

 private:
  std::optional<SortedHead> sort_head(std::size_t corner) {
    const Point place = figure_.corner(corner);
    const Pattern near = late_.pattern().crop(square_round(place, 2 * late_.reach()));
    if (near.population() > max_listed_cells / 16 || late_.reach() > max_time / 8) return {};
    const Cells cells = cells_of(near, place);
    // The quick look finds the common objects, whatever the thorough one spends on a machine. What
    // follows a moving machine is mostly sparks, so there the quick look is all.
    constexpr std::int64_t budget = std::int64_t{1} << 22;
    constexpr Effort quick{.max_period = 16, .budget = 4 * budget};
    Separation found = recogniser_.separate(cells, 0, quick, true);
    const bool alone = late_.neighbours(corner).empty();
    if (!found.leftovers.empty() && (alone || figure_.moves[corner] == Cell{})) {
      const Effort thorough{narrow(late_.motion(corner).period), budget, Effort::common_reach};
      found = recogniser_.separate(cells, 0, thorough, true);
    }
    if (alone && !found.leftovers.empty()) return std::nullopt;

    const Box inner = Box{}.grown(narrow(late_.reach()));
    const auto is_inner = [&](const Box& box) {
      return inner.meets({box.low, box.low}) && inner.meets({box.high, box.high});
    };
    SortedHead head;
    for (const Object& object : found.objects) {
      if (!is_inner(object.box(0))) continue;
      if (alone || (keeps_pace(object, corner) && !is_in_ribbon(object, corner, cells, inner) &&
                    is_bystander(object, place))) {
        head.ash.push_back(object);
      } else {
        head.growing.push_back(object.cells(0));
      }
    }
    for (Cells& cluster : found.leftovers) {
      if (is_inner(box_of(cluster))) head.growing.push_back(std::move(cluster));
    }
    return head;
  }

  [[nodiscard]] bool keeps_pace(const Object& object, std::size_t corner) const {
    const Cycle& cycle = object.species->cycle;
    return cycle.displacement * figure_.period == figure_.moves[corner] * cycle.period();
  }

  /// Whether copies of it follow along a ribbon until they are clear of the head.
  [[nodiscard]] bool is_in_ribbon(const Object& object, std::size_t corner, const Cells& cells,
                                  const Box& head) const {
    return std::ranges::any_of(late_.neighbours(corner), [&](std::size_t other) {
      Cells copy = object.cells(0);
      const auto alive = [&](Cell cell) { return std::ranges::binary_search(cells, cell); };
      while (head.meets(box_of(copy))) {
        copy = moved(std::move(copy), figure_.moves[other] - figure_.moves[corner]);
        if (!std::ranges::all_of(copy, alive)) return false;
      }
      return true;
    });
  }

  /// Whether all else goes on in the same way without it, as a gun does not without its blocks.
  [[nodiscard]] bool is_bystander(const Object& object, const Point& place) const {
    const auto at = [&](Time time) {
      return snapshots_.pattern_of(object.cells(time), figure_.time() + time, place);
    };
    return advanced(late_.pattern() ^ at(0), figure_.period) == (next_ ^ at(figure_.period));
  }

  /// The growing cells round each machine, or round each corner that has any.
  [[nodiscard]] std::vector<Cells> cut_out(bool each_machine) const {
    std::vector<Cells> pieces(machines_.size());
    for (std::size_t corner = 0; corner < heads_.size(); ++corner) {
      std::vector<std::size_t> here;
      for (std::size_t i = 0; i < machines_.size(); ++i) {
        if (machines_[i].corner == corner && (each_machine || here.empty())) here.push_back(i);
      }
      if (here.empty()) continue;
      const Point place = figure_.corner(corner);
      for (const Cells& cluster : heads_[corner].growing) {
        const std::size_t nearest = std::ranges::min(here, {}, [&](std::size_t i) -> Integer {
          const Rect& area = machines_[i].area;
          const Integer x = place.x + cluster.front().x - area.x;
          const Integer y = place.y + cluster.front().y - area.y;
          return std::max<Integer>({-x, x - area.width, -y, y - area.height});
        });
        pieces[nearest].insert(pieces[nearest].end(), cluster.begin(), cluster.end());
      }
    }
    std::erase(pieces, Cells());
    return pieces;
  }

  /// Empty unless each grows alone, and together they gain what the pattern does.
  [[nodiscard]] std::vector<std::string> codes_of(const std::vector<Cells>& pieces) const {
    const auto period = static_cast<std::size_t>(figure_.period);
    std::vector<std::string> codes;
    Integer gain;
    for (const Cells& piece : pieces) {
      Tiles tiles(recogniser_.kernel(), recogniser_.starts_odd(), Detail::populations);
      tiles.toggle(piece);
      PopulationList populations{std::ssize(piece)};
      while (populations.size() < 4 * period) {
        check_stop();
        if (tiles.work() > most_work) return {};
        tiles.step_round();
        std::ranges::copy(tiles.populations(), std::back_inserter(populations));
      }
      // The first period lets the cut ends settle.
      populations.resize(4 * period);
      populations.erase(populations.begin(),
                        populations.begin() + static_cast<std::ptrdiff_t>(figure_.period));
      const std::optional<std::string> code = linear_growth_code(populations);
      if (!code) return {};
      codes.push_back(*code);
      gain += populations[period] - populations[0];
    }
    if (gain != next_.population() - late_.pattern().population()) return {};
    return codes;
  }

  [[nodiscard]] std::vector<std::string> code_of_whole() const {
    if (figure_.period > longest_whole_period) return {};
    Pattern state = late_.pattern();
    for (std::size_t corner = 0; corner < heads_.size(); ++corner) {
      state = state - snapshots_.pattern_of(cells_of(heads_[corner].ash, 0), figure_.time(),
                                            figure_.corner(corner));
    }
    const Integer first = state.population();
    PopulationList populations;
    for (; std::ssize(populations) < 3 * figure_.period; state = advanced(state, 1)) {
      populations.push_back(narrow(state.population() - first));
    }
    const std::optional<std::string> code = linear_growth_code(populations);
    return code ? std::vector{*code} : std::vector<std::string>();
  }

  static constexpr std::int64_t most_work = std::int64_t{1} << 22;
  static constexpr Time longest_whole_period = 8192;

  const Figure& figure_;
  ObjectRecogniser& recogniser_;
  const Snapshots& snapshots_;
  LateState late_;
  Pattern next_;  // One period later.
  std::vector<Machine> machines_;
  std::vector<SortedHead> heads_;
};

}  // namespace

std::vector<std::string> census_of_growth(const Figure& figure, ObjectRecogniser& recogniser,
                                          const Snapshots& snapshots) {
  constexpr Time longest_period = Time{1} << 16;
  if (figure.order() != 1 || figure.period > longest_period) return {};
  return GrowthCensus(figure, recogniser, snapshots).take();
}

}  // namespace hashlife
