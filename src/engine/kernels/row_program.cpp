#include "engine/kernels/row_program.hpp"

#include <array>
#include <map>
#include <tuple>

namespace hashlife {
namespace {

/// Asks for each value where it is first needed, which keeps few of them waiting in registers.
class RowProgrammer {
 public:
  RowProgrammer(const Circuit& circuit, bool with_tables)
      : circuit_(circuit), with_tables_(with_tables) {}

  std::vector<RowOperation> program() && {
    program_.resize(signal(circuit_.output) + 1, {zeros, {}});
    return std::move(program_);
  }

 private:
  using Value = std::size_t;
  using Kind = RowOperation::Kind;
  using enum RowOperation::Kind;

  /// The same operation is never added twice.
  Value add(Kind kind, const std::vector<Value>& operands = {}, std::uint8_t table = 0) {
    const auto [entry, added] = known_.try_emplace({kind, operands, table}, program_.size());
    if (added) program_.push_back({kind, operands, table});
    return entry->second;
  }

  Value sum(Value a, Value b, Value c) {
    return with_tables_ ? add(by_table, {a, b, c}, 0x96) : add(differ, {add(differ, {a, b}), c});
  }

  Value carry(Value a, Value b, Value c) {
    if (with_tables_) return add(by_table, {a, b, c}, 0xE8);
    return add(either, {add(both, {a, b}), add(both, {add(differ, {a, b}), c})});
  }

  /// As add_neighbours() does: down each column, and then across.
  Value count_bit(Circuit::Signal bit) {
    const Value over = add(above);
    const Value under = add(below);
    const Value column_ones = sum(over, under, add(row));
    const std::array ones_across{add(western, {column_ones}), add(eastern, {column_ones}),
                                 add(differ, {over, under})};
    if (bit == Circuit::count_1) return sum(ones_across[0], ones_across[1], ones_across[2]);
    const Value carried = carry(ones_across[0], ones_across[1], ones_across[2]);
    const Value column_twos = carry(over, under, add(row));
    const std::array twos_across{add(western, {column_twos}), add(eastern, {column_twos}),
                                 add(both, {over, under})};
    const Value twos = sum(twos_across[0], twos_across[1], twos_across[2]);
    if (bit == Circuit::count_2) return add(differ, {twos, carried});
    const Value fours = carry(twos_across[0], twos_across[1], twos_across[2]);
    const bool eights = bit == Circuit::count_8;
    if (with_tables_) return add(by_table, {fours, twos, carried}, eights ? 0x80 : 0x78);
    return add(eights ? both : differ, {fours, add(both, {twos, carried})});
  }

  Value input(Circuit::Signal number) {
    switch (number) {
      case Circuit::zero: return add(zeros);
      case Circuit::one: return add(ones);
      case Circuit::centre: return add(row);
      case Circuit::north_west: return add(western, {add(above)});
      case Circuit::north: return add(above);
      case Circuit::north_east: return add(eastern, {add(above)});
      case Circuit::west: return add(western, {add(row)});
      case Circuit::east: return add(eastern, {add(row)});
      case Circuit::south_west: return add(western, {add(below)});
      case Circuit::south: return add(below);
      case Circuit::south_east: return add(eastern, {add(below)});
      default: return count_bit(number);
    }
  }

  Value gate(const Circuit::Gate& gate) {
    if (gate.if_clear == Circuit::zero) {
      return add(both, {signal(gate.if_set), signal(gate.selector)});
    }
    const Value clear = signal(gate.if_clear);
    if (gate.if_set == Circuit::zero) return add(second_only, {signal(gate.selector), clear});
    if (gate.if_set == Circuit::one) return add(either, {signal(gate.selector), clear});
    const Value set = signal(gate.if_set);
    const Value selector = signal(gate.selector);
    if (with_tables_) return add(by_table, {set, clear, selector}, 0xE4);
    return add(differ, {clear, add(both, {add(differ, {clear, set}), selector})});
  }

  Value signal(Circuit::Signal number) {
    if (const auto found = signals_.find(number); found != signals_.end()) return found->second;
    const Value value = number < Circuit::input_count
                            ? input(number)
                            : gate(circuit_.gates[std::size_t{number} - Circuit::input_count]);
    return signals_[number] = value;
  }

  const Circuit& circuit_;
  bool with_tables_;
  std::vector<RowOperation> program_;
  std::map<std::tuple<Kind, std::vector<Value>, std::uint8_t>, Value> known_;
  std::map<Circuit::Signal, Value> signals_;
};

}  // namespace

std::vector<RowOperation> row_program(const Circuit& circuit, bool with_tables) {
  return RowProgrammer(circuit, with_tables).program();
}

}  // namespace hashlife
