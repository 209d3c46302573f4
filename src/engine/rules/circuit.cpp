#include "engine/rules/circuit.hpp"

#include <algorithm>
#include <cassert>
#include <span>

#include "engine/rules/neighbourhood.hpp"

namespace hashlife {
namespace {

using Signal = Circuit::Signal;
using Order = std::vector<Signal>;

/// Each input's value in each neighbourhood.
std::vector<Rule::Table> input_tables() {
  const auto cell = [](unsigned bit) {
    return tabulate([=](unsigned cells) { return (cells & bit) != 0; });
  };
  std::vector<Rule::Table> tables{Rule::Table(), ~Rule::Table(), cell(centre_bit)};
  for (const int bit : {1, 2, 4, 8}) {
    tables.push_back(
        tabulate([=](unsigned cells) { return (std::popcount(cells & moore_mask) & bit) != 0; }));
  }
  for (unsigned bit = cell_bit(-1, -1); bit != 0; bit >>= 1) {
    if (bit != centre_bit) tables.push_back(cell(bit));
  }
  return tables;
}

/// Builds a decision diagram that asks about the inputs in a given order. Below a question, the
/// neighbourhoods that it ruled out do not matter, so an existing signal often serves.
class DiagramBuilder {
 public:
  DiagramBuilder(std::vector<Rule::Table> inputs, const Rule::Table& table, const Order& order)
      : signals_(std::move(inputs)) {
    circuit_.output = decide(table, ~table, order);
    note_use(circuit_.output);
  }

  [[nodiscard]] const Circuit& circuit() const { return circuit_; }

 private:
  /// A signal that is set throughout `on` and clear throughout `off`.
  Signal decide(const Rule::Table& on, const Rule::Table& off, std::span<const Signal> order) {
    const Rule::Table matters = on | off;
    for (std::size_t signal = 0; signal < signals_.size(); ++signal) {
      if ((signals_[signal] & matters) == on) return static_cast<Signal>(signal);
    }
    assert(!order.empty());
    const Signal selector = order.front();
    const Rule::Table set = signals_[selector];
    if ((matters & set).none() || (matters & ~set).none()) return decide(on, off, order.subspan(1));
    const Signal if_set = decide(on & set, off & set, order.subspan(1));
    const Signal if_clear = decide(on & ~set, off & ~set, order.subspan(1));
    if (if_set == if_clear) return if_set;
    for (const Signal used : {selector, if_set, if_clear}) note_use(used);
    circuit_.gates.push_back({selector, if_set, if_clear});
    signals_.push_back((set & signals_[if_set]) | (~set & signals_[if_clear]));
    return static_cast<Signal>(signals_.size() - 1);
  }

  void note_use(Signal signal) {
    circuit_.uses_counts |= signal >= Circuit::count_1 && signal <= Circuit::count_8;
    circuit_.uses_neighbours |= signal >= Circuit::north_west && signal <= Circuit::south_east;
  }

  std::vector<Rule::Table> signals_;
  Circuit circuit_;
};

/// In gates. Preparing either group of inputs costs about as much as a few of them.
std::size_t cost(const Circuit& circuit) {
  return circuit.gates.size() + (circuit.uses_counts ? 5 : 0) + (circuit.uses_neighbours ? 4 : 0);
}

}  // namespace

Circuit synthesise(const Rule::Table& table) {
  using enum Circuit::Input;
  const std::vector<Rule::Table> inputs = input_tables();
  const auto build = [&](const Order& order) {
    return DiagramBuilder(inputs, table, order).circuit();
  };

  // Asking for the count first suits rules that are nearly totalistic; the others do better on the
  // cells alone.
  const Order cells{centre,     north,      west,       east,      south,
                    north_west, north_east, south_west, south_east};
  Order counted{count_8, count_4, count_2, count_1};
  counted.insert(counted.end(), cells.begin(), cells.end());
  Order order = cost(build(counted)) <= cost(build(cells)) ? counted : cells;

  // Then move each question earlier for as long as that helps.
  Circuit best = build(order);
  const std::size_t asked = best.uses_neighbours ? order.size() : 5;
  for (std::size_t moved = 1; moved < asked; ++moved) {
    for (std::size_t at = moved; at > 0; --at) {
      std::swap(order[at - 1], order[at]);
      Circuit candidate = build(order);
      if (cost(candidate) > cost(best)) {
        std::swap(order[at - 1], order[at]);
        break;
      }
      best = std::move(candidate);
    }
  }
  assert(best.gates.size() <= Circuit::max_gates);
  return best;
}

}  // namespace hashlife
