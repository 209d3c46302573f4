#include "engine/kernels/row_optimiser.hpp"

#include <algorithm>
#include <utility>

#include "engine/rules/neighbourhood.hpp"

namespace hashlife {
namespace {

/// What a value is in each neighbourhood.
using Truth = Rule::Table;

Truth truth_of(const RowOperation& operation, const std::vector<Truth>& earlier) {
  const auto operand = [&](std::size_t i) -> const Truth& {
    return earlier[operation.operands[i]];
  };
  const auto cell = [](int dy) {
    return tabulate([=](unsigned cells) { return (cells & cell_bit(0, dy)) != 0; });
  };
  // Only what depends on the middle column alone is ever shifted.
  const auto shifted = [&](int dx) {
    return tabulate([&](unsigned cells) {
      unsigned column = 0;
      for (int dy = -1; dy <= 1; ++dy) {
        column |= (cells & cell_bit(dx, dy)) != 0 ? cell_bit(0, dy) : 0;
      }
      return operand(0)[column];
    });
  };
  using enum RowOperation::Kind;
  switch (operation.kind) {
    case above: return cell(-1);
    case row: return cell(0);
    case below: return cell(1);
    case ones: return ~Truth();
    case western: return shifted(-1);
    case eastern: return shifted(1);
    case both: return operand(0) & operand(1);
    case either: return operand(0) | operand(1);
    case differ: return operand(0) ^ operand(1);
    case second_only: return ~operand(0) & operand(1);
    default: return {};
  }
}

class RowOptimiser {
 public:
  explicit RowOptimiser(std::vector<RowOperation> program) : program_(std::move(program)) {
    for (const RowOperation& operation : program_) truths_.push_back(truth_of(operation, truths_));
  }

  std::vector<RowOperation> program() && {
    // A change that saves nothing is taken too, since it often lets a later pass save something.
    constexpr std::size_t passes = 12;
    for (std::size_t pass = 0; pass < passes; ++pass) {
      for (Value value = 0; value < program_.size(); ++value) improve(value, 7 * pass + value);
    }
    return std::move(program_);
  }

 private:
  using Value = std::size_t;
  using enum RowOperation::Kind;

  /// Stands for another value, until the program is tidied.
  static RowOperation alias_of(Value value) { return {both, {value, value}}; }

  [[nodiscard]] Value original(Value value) const {
    const RowOperation& operation = program_[value];
    const bool is_alias = operation.kind == both && operation.operands[0] == operation.operands[1];
    return is_alias ? original(operation.operands[0]) : value;
  }

  /// Makes a value in the way that leaves the shortest program. `lot` picks among equals.
  void improve(Value value, std::size_t lot) {
    if (program_[value].operands.size() != 2) return;
    std::vector<bool> depends(program_.size());
    std::vector<Truth> flipped = truths_;
    std::vector<Value> others;
    depends[value] = true;
    flipped[value].flip();
    for (Value i = 0; i < program_.size(); ++i) {
      if (std::ranges::any_of(program_[i].operands, [&](Value used) { return depends[used]; })) {
        // What is shifted matters to other cells too.
        if (program_[i].operands.size() == 1) return;
        depends[i] = true;
        flipped[i] = truth_of(program_[i], flipped);
      }
      if (!depends[i]) others.push_back(i);
    }

    const std::vector<RowOperation> ways =
        ways_to_make(truths_[value], flipped.back() ^ truths_.back(), others);
    RowOperation best = program_[value];
    std::size_t least = program_.size() + 1;
    for (std::size_t i = 0; i < ways.size(); ++i) {
      program_[value] = ways[(lot + i) % ways.size()];
      if (const std::size_t length = needed().size(); length < least) {
        least = length;
        best = program_[value];
      }
    }
    program_[value] = best;
    tidy();
  }

  /// Some instructions on `others` that give `wanted` wherever it `matters`.
  [[nodiscard]] std::vector<RowOperation> ways_to_make(const Truth& wanted, const Truth& matters,
                                                       const std::vector<Value>& others) const {
    constexpr std::size_t enough = 32;
    const Truth on = wanted & matters;
    std::vector<Truth> seen(truths_.size());
    std::vector<RowOperation> ways;
    for (const Value a : others) {
      seen[a] = truths_[a] & matters;
      if (seen[a] == on) ways.push_back(alias_of(a));
    }
    for (const Value a : others) {
      if (ways.size() >= enough) break;
      const auto pair_up = [&](RowOperation::Kind kind, const auto& fits) {
        const bool commutes = kind != RowOperation::Kind::second_only;
        for (const Value b : others) {
          if ((b > a || !commutes) && fits(seen[b])) ways.push_back({kind, {a, b}});
        }
      };
      const Truth& first = seen[a];
      const Truth shared = first & on;
      if (shared == on) pair_up(both, [&](const Truth& b) { return (first & b) == on; });
      if (shared == first) pair_up(either, [&](const Truth& b) { return (first | b) == on; });
      if (shared.none()) pair_up(second_only, [&](const Truth& b) { return (~first & b) == on; });
      pair_up(differ, [rest = first ^ on](const Truth& b) { return b == rest; });
    }
    return ways;
  }

  /// What the result needs, each where it is first needed, so that few wait in registers.
  [[nodiscard]] std::vector<Value> needed() const {
    std::vector<Value> order;
    std::vector<bool> listed(program_.size());
    const auto visit = [&](const auto& self, Value value) -> void {
      if (listed[value]) return;
      listed[value] = true;
      for (const Value operand : program_[value].operands) self(self, original(operand));
      order.push_back(value);
    };
    visit(visit, original(program_.size() - 1));
    return order;
  }

  void tidy() {
    std::vector<RowOperation> program;
    std::vector<Truth> truths;
    std::vector<Value> numbers(program_.size());
    for (const Value value : needed()) {
      numbers[value] = program.size();
      RowOperation& operation = program.emplace_back(program_[value]);
      for (Value& operand : operation.operands) operand = numbers[original(operand)];
      const bool may_differ = operation.operands.size() == 2;
      truths.push_back(may_differ ? truth_of(operation, truths) : truths_[value]);
    }
    program_ = std::move(program);
    truths_ = std::move(truths);
  }

  std::vector<RowOperation> program_;
  std::vector<Truth> truths_;
};

}  // namespace

std::vector<RowOperation> shortened(std::vector<RowOperation> program) {
  return RowOptimiser(std::move(program)).program();
}

}  // namespace hashlife
