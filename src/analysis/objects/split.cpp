#include "analysis/objects/split.hpp"

#include <absl/container/inlined_vector.h>

#include "engine/geometry/partition.hpp"
#include "engine/rules/neighbourhood.hpp"

namespace hashlife {
namespace {

/// The live cells round a dead one, by the part that they belong to.
struct Surroundings {
  std::int64_t time = 0;
  absl::InlinedVector<std::pair<std::size_t, unsigned>, 4> parts;

  void add(std::size_t part, unsigned cells) {
    auto* const known = std::ranges::find(parts, part, &std::pair<std::size_t, unsigned>::first);
    if (known == parts.end()) {
      parts.emplace_back(part, cells);
    } else {
      known->second |= cells;
    }
  }
};

class Splitter {
 public:
  Splitter(const Cycle& cycle, const CellStepper& stepper)
      : cycle_(cycle), stepper_(stepper), starts_(starts_of(cycle)), parts_(starts_.back()) {}

  std::vector<Cycle> split() {
    join_touching();
    if (std::ranges::max(parts_.labels()) > 0) join_inhibiting();
    const std::vector<std::uint32_t> labels = parts_.labels();
    std::vector<Cycle> cycles(std::ranges::max(labels) + 1,
                              Cycle{std::vector<Cells>(cycle_.phases.size()), cycle_.displacement});
    for (std::size_t phase = 0; phase < cycle_.phases.size(); ++phase) {
      for (std::size_t i = starts_[phase]; const Cell cell : cycle_.phases[phase]) {
        cycles[labels[i++]].phases[phase].push_back(cell);
      }
    }
    for (Cycle& part : cycles) shorten(part);
    return cycles;
  }

 private:
  /// Cells are numbered through all the phases.
  static std::vector<std::size_t> starts_of(const Cycle& cycle) {
    std::vector<std::size_t> starts{0};
    for (const Cells& phase : cycle.phases) starts.push_back(starts.back() + phase.size());
    return starts;
  }

  void join_touching() {
    const std::vector<Cells>& phases = cycle_.phases;
    for (std::size_t phase = 0; phase < phases.size(); ++phase) {
      const std::size_t next = (phase + 1) % phases.size();
      parts_.join_near(phases[phase], starts_[phase], phases[phase], starts_[phase], {}, 1);
      parts_.join_near(phases[phase], starts_[phase], phases[next], starts_[next],
                       next == 0 ? cycle_.displacement : Cell{}, 1);
    }
  }

  /// Each with its own part. In a large cycle they are few.
  std::vector<std::pair<Cell, std::size_t>> cells_near_other_parts(std::size_t phase) {
    const Cells& cells = cycle_.phases[phase];
    std::vector<std::size_t> parts(cells.size());
    for (std::size_t i = 0; i < cells.size(); ++i) parts[i] = parts_.find(starts_[phase] + i);
    std::vector<bool> is_near(cells.size());
    for (std::int64_t dy = 0; dy <= interaction_distance; ++dy) {
      for (std::size_t i = 0, first = 0; i < cells.size(); ++i) {
        const Cell low = cells[i] + Cell{-interaction_distance, dy};
        const Cell high = cells[i] + Cell{interaction_distance, dy};
        while (first < cells.size() && cells[first] < low) ++first;
        for (std::size_t j = first; j < cells.size() && cells[j] <= high; ++j) {
          if (parts[i] != parts[j]) is_near[i] = is_near[j] = true;
        }
      }
    }
    std::vector<std::pair<Cell, std::size_t>> near;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (is_near[i]) near.emplace_back(cells[i], parts[i]);
    }
    return near;
  }

  /// The cells that have several parts round them. All are dead and stay dead, or those parts would
  /// have touched.
  std::vector<Surroundings> shared_cells() {
    std::vector<Surroundings> shared;
    std::vector<std::tuple<Cell, std::size_t, unsigned>> seen;
    for (std::size_t phase = 0; phase < cycle_.phases.size(); ++phase) {
      seen.clear();
      for (const auto& [cell, part] : cells_near_other_parts(phase)) {
        for (int n = 0; n < 9; ++n) {
          seen.emplace_back(cell - Cell{n % 3 - 1, n / 3 - 1}, part,
                            cell_bit(n % 3 - 1, n / 3 - 1));
        }
      }
      std::ranges::sort(seen);
      for (auto next = seen.begin(); next != seen.end();) {
        Surroundings around{static_cast<std::int64_t>(phase), {}};
        for (const Cell cell = std::get<0>(*next); next != seen.end() && std::get<0>(*next) == cell;
             ++next) {
          around.add(std::get<1>(*next), std::get<2>(*next));
        }
        if (around.parts.size() > 1) shared.push_back(std::move(around));
      }
    }
    return shared;
  }

  /// If one part alone would give birth here, joins it to a part that prevents that. With three
  /// parts or more there may be a choice, which is made only when allowed.
  bool join_at(const Surroundings& original, bool may_choose) {
    Surroundings around;
    for (const auto& [part, cells] : original.parts) around.add(parts_.find(part), cells);
    if (around.parts.size() > 2 && !may_choose) return false;
    for (const auto& [part, cells] : around.parts) {
      if (!stepper_.alive_next(cells, original.time)) continue;
      const auto prevents = [&, own = cells](auto other) {
        return !stepper_.alive_next(own | other.second, original.time);
      };
      const auto* const partner = std::ranges::find_if(around.parts, prevents);
      for (const auto& other : around.parts) {
        if (partner == around.parts.end() || &other == partner) parts_.join(part, other.first);
      }
      return true;
    }
    return false;
  }

  void join_inhibiting() {
    const std::vector<Surroundings> shared = shared_cells();
    for (bool joined = true; joined;) {
      joined = false;
      for (const Surroundings& around : shared) joined = join_at(around, false) || joined;
      joined = joined || std::ranges::any_of(shared, [&](const Surroundings& around) {
                 return join_at(around, true);
               });
    }
  }

  void shorten(Cycle& part) const {
    const std::size_t step = stepper_.strobes() ? 2 : 1;
    for (std::size_t period = step; period < part.phases.size(); period += step) {
      if (const std::optional<Cell> offset = offset_between(part.phases[0], part.phases[period])) {
        part.phases.resize(period);
        part.displacement = *offset;
      }
    }
  }

  const Cycle& cycle_;
  const CellStepper& stepper_;
  std::vector<std::size_t> starts_;
  Partition parts_;
};

}  // namespace

std::vector<Cycle> split_cycle(const Cycle& cycle, const CellStepper& stepper) {
  return Splitter(cycle, stepper).split();
}

}  // namespace hashlife
