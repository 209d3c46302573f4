#include "analysis/measures/activity.hpp"

#include <algorithm>

#include "base/hash_map.hpp"
#include "base/numbers.hpp"
#include "engine/pattern/snapshots.hpp"

namespace hashlife {
namespace {

double heat_of(const Cycle& cycle) {
  std::size_t changes = 0;
  const Cells again = moved(cycle.phases[0], cycle.displacement);
  Cells changed;
  for (std::size_t i = 0; i < cycle.phases.size(); ++i) {
    const Cells& next = i + 1 < cycle.phases.size() ? cycle.phases[i + 1] : again;
    changed.clear();
    std::ranges::set_symmetric_difference(cycle.phases[i], next, std::back_inserter(changed));
    changes += changed.size();
  }
  return static_cast<double>(changes) / static_cast<double>(cycle.period());
}

/// The cells that do not repeat after `shift` generations, which divides the period.
Cells cells_not_repeating(const Cycle& cycle, std::size_t shift) {
  Cells cells;
  for (std::size_t i = 0; i < cycle.phases.size(); ++i) {
    std::ranges::set_difference(cycle.phases[i], cycle.phases[(i + shift) % cycle.phases.size()],
                                std::back_inserter(cells));
  }
  return cells;
}

}  // namespace

void measure_activity(const Cycle& cycle, Periodic& periodic) {
  periodic.heat = heat_of(cycle);
  if (cycle.displacement != Cell{}) return;

  // A cell has the full period if it repeats after none of period / prime. Each cell that changes
  // gets a bit for each prime that it fails, above one for changing at all.
  const std::vector<Integer> primes = prime_factors(cycle.period());
  HashMap<Cell, unsigned> rotor;
  for (const Cell cell : cells_not_repeating(cycle, 1)) rotor[cell] = 1;
  unsigned every_bit = 1;
  for (const Integer& prime : primes) {
    const unsigned prime_bit = every_bit + 1;
    every_bit |= prime_bit;
    const auto shift = cycle.phases.size() / prime.convert_to<std::size_t>();
    for (const Cell cell : cells_not_repeating(cycle, shift)) rotor[cell] |= prime_bit;
  }
  const auto strict =
      std::ranges::count_if(rotor, [&](const auto& entry) { return entry.second == every_bit; });
  const auto stator =
      std::ranges::count_if(cycle.phases[0], [&](Cell cell) { return !rotor.contains(cell); });
  const double cells = static_cast<double>(rotor.size()) + static_cast<double>(stator);
  periodic.rotor = static_cast<std::int64_t>(rotor.size());
  periodic.stator = stator;
  periodic.volatility = static_cast<double>(rotor.size()) / cells;
  periodic.strict_volatility = static_cast<double>(strict) / cells;

  Box envelope = box_of(cycle.phases[0]);
  for (const auto& [cell, bits] : rotor) envelope = envelope.joined({cell, cell});
  periodic.envelope = rect_of(envelope);
}

}  // namespace hashlife
