// Larger than Life, against a stepper that adds up each cell's neighbours.
#include <absl/strings/str_cat.h>

#include <map>

#include "engine/kernels/window_kernel.hpp"
#include "engine/rules/definition.hpp"
#include "engine/rules/ranged_rule.hpp"
#include "support/busy.hpp"
#include "support/catch.hpp"
#include "support/naive.hpp"
#include "support/states.hpp"

namespace hashlife::testing {
namespace {

/// A rule in HROT's notation, and what it means.
struct NaiveRanged {
  NaiveRanged(Dice& dice, char shape, int r, int state_count, bool b0) : states(state_count) {
    std::string digits = choose_weights(dice, shape, r);
    state_weights.assign(static_cast<std::size_t>(states), 0);
    state_weights[1] = 1;
    if (shape == 'W' && states == 3) {
      state_weights = {0, 2, 1};
      digits += ",021";
    }
    flips = shape == 'L';
    const auto list = [&](std::set<int>& counts, int least) {
      std::string spans;
      for (int i = 0; i < 2; ++i) {
        const int first = i == 0 && least == 0
                              ? 0
                              : dice.between(std::max(least, 1), 1 + std::max(full, least) / 2);
        const int last = first + dice.between(0, 1 + std::abs(full) / 5);
        for (int count = first; count <= last; ++count) counts.insert(count);
        absl::StrAppend(&spans, first, "-", last, ",");
      }
      return spans;
    };
    text = absl::StrCat("R", r, ",C", states, ",S", list(survivals, 1));
    if (b0 && dice.chance(50)) {
      survivals.insert(full);
      absl::StrAppend(&text, full, ",");
    }
    absl::StrAppend(&text, "B", list(births, b0 ? 0 : 1 + std::abs(full) / 6), "N",
                    std::string(1, shape), digits);
  }

  /// Returns their digits, if the shape has any.
  std::string choose_weights(Dice& dice, char shape, int r) {
    std::string digits;
    unsigned bits = 1;
    for (int y = -r; y <= r; ++y) {
      for (int x = -2 * r; x <= 2 * r; ++x) {
        if (shape != 'L' && std::abs(x) > r) continue;
        int weight = weight_of(shape, r, x, y);
        if (shape == 'W') {
          weight = dice.between(-1, 4);
          digits += weight < 0 ? '9' : static_cast<char>('0' + weight);
        } else if (shape == '@' && (x != 0 || y != 0)) {
          weight = dice.between(0, 1);
          bits = 2 * bits + static_cast<unsigned>(weight);
          if (bits >= 16) digits += "0123456789ABCDEF"[std::exchange(bits, 1) - 16];
        }
        if (weight != 0) weights[{x, y}] = weight;
        full += weight;
      }
    }
    return digits;
  }

  static int weight_of(char shape, int r, int x, int y) {
    const int a = std::abs(x);
    const int b = std::abs(y);
    if (shape == 'G') return (r + 1 - a) * (r + 1 - b);
    const std::map<char, bool> within{
        {'M', true},
        {'N', a + b <= r},
        {'C', a * a + b * b <= r * r + r},
        {'2', a * a + b * b <= r * r},
        {'B', (a + b) % 2 == 1},
        {'D', (a + b) % 2 == 0},
        {'+', a * b == 0},
        {'X', a == b},
        {'*', a * b == 0 || a == b},
        {'#', a == 1 || b == 1},
        {'H', std::abs(x - y) <= r},
        {'A', a * b == 0 || x == y},
        {'3', (x == 0 && y < 0) || (y == 0 && x < 0) || (x == y && x > 0)},
        {'L', a + b <= 2 * r + (y < 0 ? 1 : 0)}};
    return a + b != 0 && within.contains(shape) && within.at(shape) ? 1 : 0;
  }

  [[nodiscard]] bool background(int generation) const {
    return births.contains(0) && (survivals.contains(full) || generation % 2 != 0);
  }

  /// The count of the stored cells, wherever it may matter.
  [[nodiscard]] StateMap counts_round(const StateMap& cells, const Grid& grid) const {
    const auto wrap = [&](std::int64_t& at, std::int64_t side) {
      if (side == 0) return true;
      const std::int64_t wrapped = (at + side / 2 + side) % side - side / 2;
      return std::exchange(at, wrapped) == wrapped || grid.shape == Grid::Shape::torus;
    };
    StateMap counts;
    for (const auto& [cell, state] : cells) {
      counts[cell] += 0;
      const int state_weight = state_weights[static_cast<std::size_t>(state)];
      if (state_weight == 0) continue;
      for (const auto& [offset, weight] : weights) {
        const bool odd = (cell.first + cell.second + offset.first + offset.second) % 2 != 0;
        std::int64_t x = cell.first - offset.first;
        std::int64_t y = cell.second - (flips && odd ? -offset.second : offset.second);
        if (wrap(x, grid.width) && wrap(y, grid.height)) counts[{x, y}] += weight * state_weight;
      }
    }
    return counts;
  }

  [[nodiscard]] StateMap step(const StateMap& cells, const Grid& grid, int generation) const {
    const bool inverted = background(generation);
    StateMap later;
    for (const auto& [cell, stored_count] : counts_round(cells, grid)) {
      const int stored = cells.contains(cell) ? cells.at(cell) : 0;
      const int state = inverted ? 1 - stored : stored;
      const int count = inverted ? full - stored_count : stored_count;
      const bool stays =
          state == 0 ? !births.contains(count) : state == 1 && survivals.contains(count);
      int next = stays ? state : (state + 1) % states;
      if (background(generation + 1)) next = 1 - next;
      if (next != 0) later[cell] = next;
    }
    return later;
  }

  std::string text;
  int states;
  StateMap weights;
  int full = 0;
  std::vector<int> state_weights;
  bool flips;
  std::set<int> births;
  std::set<int> survivals;
};

void check_ranged(Dice& dice, const NaiveRanged& naive, const std::string& grid, int generations) {
  const Rule rule(naive.text + grid);
  StateMap start;
  for (const Position& cell : dice.soup(-9, -9, 18, 18, 50)) {
    start[cell] = dice.chance(80) ? 1 : dice.between(1, naive.states - 1);
  }
  const int first = dice.between(0, 1);
  StateMap cells = start;
  for (int i = 0; i < generations; ++i) {
    cells = naive.step(cells, rule.grid().value_or(Grid{}), first + i);
  }
  const std::string expected = to_text(pattern_of_map(Universe(), cells, rule));
  for (const Method method : {Method::flat, Method::plain}) {
    CAPTURE(rule.name(), generations, first, method);
    const Universe universe = busy_universe(0, static_cast<unsigned>(dice.between(1, 2)), method);
    const Pattern later =
        pattern_of_map(universe, start, rule).with_generation(first).advance(generations);
    CHECK(to_text(later.with_generation(0)) == expected);
  }
}

/// One of Kellie Evans's bugs.
Pattern bosco_bug(const Universe& universe, const std::string& grid = "") {
  return parse(universe,
               "x = 0, y = 0, rule = 5,34,45,34,58" + grid +
                   "\n4b3o$3b6o$2b9o$b2o3b6o$bo5b5o$2o6b4o$bo5b5o$b2o3b6o$2b9o$3b6o$4b3o!")
      .pattern;
}

}  // namespace

TEST_CASE("every neighbourhood agrees with the naive stepper, flat and on the tree",
          "[engine][threads]") {
  Dice dice(40);
  const std::array<std::string, 5> grids{"", ":T26,22", ":P24,20", ":T0,24", ":T140,20"};
  for (std::size_t trial = 0; const char shape : std::string_view("MNC2BD+X*#HA3LGW@")) {
    for (const int states : {2, dice.chance(70) ? 3 : dice.between(4, 256)}) {
      const int range = dice.between(1, shape == 'L' ? 2 : 4);
      check_ranged(dice, {dice, shape, range, states, false}, grids[trial++ % grids.size()],
                   dice.between(3, 9));
    }
  }
}

TEST_CASE("long ranges and B0 agree with the naive stepper", "[engine][threads]") {
  Dice dice(41);
  for (const char shape : std::string_view("MN*H#")) {
    for (const int range : {dice.between(7, 9), dice.between(15, 18)}) {
      check_ranged(dice, {dice, shape, range, 2, false}, dice.chance(50) ? "" : ":T40,37", 2);
    }
  }
  for (const char shape : std::string_view("MNCL+MGH")) {
    check_ranged(dice, {dice, shape, 2, 2, true}, dice.chance(50) ? "" : ":P24,20",
                 dice.between(3, 8));
  }
}

TEST_CASE("running totals give each cell's count, in every instruction set", "[engine]") {
  Dice dice(42);
  for (const char* const name : {"R6,C3,S60-90,B70-80", "R12,C2,S100-160,B140-170,NN",
                                 "R9,C2,S30-36,B35-40,N*", "R20,C2,S90000-98000,B96000-99000,NG",
                                 "R7,C2,S150-170,B160-170,NL", "R11,C2,S190-200,B195-230,NH"}) {
    const Rule rule(name);
    const RangedRule& ranged = *rule.definition().ranged;
    constexpr std::int64_t side = 70;
    const std::int64_t r = rule.range();
    const std::size_t stride = Window::stride_for(static_cast<std::size_t>(side + 2 * r));
    const auto at = [&](std::int64_t x, std::int64_t y) {
      return static_cast<std::size_t>(y) * stride + static_cast<std::size_t>(x);
    };
    std::vector<std::uint8_t> cells(at(0, side + 2 * r) + Window::slack);
    for (std::uint8_t& cell : cells) {
      cell = static_cast<std::uint8_t>(dice.chance(50) ? 1 : (rule.states() - 2) * 2);
    }
    std::vector<int> expected;
    for (std::int64_t i = 0; i < side * side; i += 11) {
      const std::int64_t x = i % side + r;
      const std::int64_t y = i / side + r;
      std::int64_t count = 0;
      for (const Term& term : (x + y) % 2 == 0 ? ranged.stencils.front() : ranged.stencils.back()) {
        if (cells[at(x + term.dx, y + term.dy)] == 1) count += term.weight;
      }
      expected.push_back(ranged.next(cells[at(x, y)], count, false));
    }
    for (int set = 0; set <= static_cast<int>(best_instruction_set()); ++set) {
      std::vector<std::uint8_t> next(cells.size());
      range_kernel(rule, static_cast<InstructionSet>(set))
          ->step({cells.data(), next.data(), stride, side, side, false, false});
      std::vector<int> got;
      for (std::int64_t i = 0; i < side * side; i += 11) {
        got.push_back(next[at(i % side, i / side)]);
      }
      CAPTURE(name, set);
      CHECK(got == expected);
    }
  }
}

TEST_CASE("a rule is the same in each notation, and knows its range", "[engine]") {
  CHECK(Rule("5,34,45,34,58") == Rule("R5,C2,S33-57,B34-45"));
  CHECK(Rule("5,34,45,34,58") != Rule("R5,C2,S34-58,B34-45"));
  CHECK(Rule("R1,C2,M1,S6..7,B3..3,NG") == Rule("R1,C2,S5-6,B3,NG"));
  CHECK((Rule().range() == 1 && Rule("R7,C2,S1,B2").range() == 7 &&
         Rule("R7,C2,S1,B2,NL").range() == 14));
  CHECK(has(message_of([] { Rule("R2,C2,S1,B2:K20,20").check_runs(); }), "unshifted torus"));
  CHECK(has(message_of([] { Rule("R2,C2,S1,B2,NL:T21,20").check_runs(); }), "triangular"));
  std::string weights;
  for (Dice dice(43); weights.size() < std::size_t{201} * 201;) {
    weights += std::to_string(dice.between(1, 7));
  }
  CHECK(has(message_of([&] { std::ignore = Rule("R100,C2,S1,B2,NW" + weights); }), "too large"));
}

TEST_CASE("Life as a ranged rule goes as far as Life", "[engine]") {
  const std::string gun =
      "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$"
      "11bo3bo$12b2o!";
  const Universe universe;
  const Pattern life = parse(universe, "x = 0, y = 0\n" + gun).pattern;
  for (const Integer& generations : {Integer(3000), Integer("1000000000001")}) {
    const Pattern later = life.with_rule(Rule("1,3,3,3,4")).advance(generations);
    CHECK(later.with_rule(Rule()) == life.advance(generations));
  }
  // It meets itself across the edges.
  const Pattern wrapped = life.with_rule(Rule("1,3,3,3,4:T150,130")).advance(1000000007);
  CHECK(cell_set(wrapped) == cell_set(life.with_rule(Rule("B3/S23:T150,130")).advance(1000000007)));
}

TEST_CASE("a bug flies any distance, from anywhere", "[engine]") {
  const Pattern bug = bosco_bug(Universe());
  const Analysis fate = analyse(bug);
  REQUIRE(fate.periodic);
  const Motion motion = fate.periodic.value_or(Periodic{}).motion;
  CHECK(motion.dx * motion.dx + motion.dy * motion.dy != 0);
  const Integer far("1000000000000000000000000");
  CHECK(bug.shift(far, -far).advance(far * motion.period) ==
        bug.shift(far + far * motion.dx, far * motion.dy - far));
  CHECK(bosco_bug(Universe(), ":T64,64").advance(far * motion.period) ==
        bosco_bug(Universe(), ":T64,64"));
}

}  // namespace hashlife::testing
