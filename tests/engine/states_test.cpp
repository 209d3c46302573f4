// Rules of many states, against a stepper that looks at one cell at a time.
#include "support/states.hpp"

#include <map>

#include "engine/rules/definition.hpp"
#include "engine/rules/rule_file.hpp"
#include "support/busy.hpp"
#include "support/catch.hpp"
#include "support/naive.hpp"

namespace hashlife::testing {
namespace {

/// Takes the centre, and then its neighbours clockwise from the north.
using NextState = std::function<int(const std::array<int, 9>&)>;

constexpr std::array<Position, 9> clockwise{
    {{0, 0}, {0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};

/// The cell that stands at a place, on the plane, a torus or a Klein bottle; none beyond a wall.
std::optional<Position> cell_at(Position place, const std::optional<Grid>& grid) {
  if (!grid) return place;
  std::int64_t x = place.first + grid->width / 2;
  const std::int64_t y = place.second + grid->height / 2;
  const bool over_the_top = y < 0 || y >= grid->height;
  if (grid->shape == Grid::Shape::plane && (over_the_top || x < 0 || x >= grid->width)) return {};
  if (over_the_top && grid->mirror_x) x = grid->width - 1 - x;
  return Position{(x + grid->width) % grid->width - grid->width / 2,
                  (y + grid->height) % grid->height - grid->height / 2};
}

StateMap step_each_cell(const StateMap& cells, const NextState& next, const Rule& rule) {
  const auto beside = [&](Position cell, std::size_t i) {
    return cell_at({cell.first + clockwise[i].first, cell.second + clockwise[i].second},
                   rule.grid());
  };
  CellSet near;
  for (const auto& [cell, state] : cells) {
    for (std::size_t i = 0; i < 9; ++i) near.insert(beside(cell, i).value_or(cell));
  }
  StateMap later;
  for (const Position& cell : near) {
    std::array<int, 9> around{};
    for (std::size_t i = 0; i < 9; ++i) {
      const std::optional<Position> other = beside(cell, i);
      if (const auto found = other ? cells.find(*other) : cells.end(); found != cells.end()) {
        around[i] = found->second;
      }
    }
    if (const int state = next(around); state != 0) later[cell] = state;
  }
  return later;
}

/// On the plane or some grid, with some number of threads, and in ample or tiny memory.
void check_against_naive(Dice& dice, int trial, Rule rule, const NextState& next, StateMap cells) {
  const std::array<std::string, 6> grids{"", "T23,20", "", "P21,24", "", "K22*,21"};
  const std::string& grid = grids[static_cast<std::size_t>(trial) % grids.size()];
  if (!grid.empty()) rule = rule.with_grid(grid);
  const int generations = dice.between(1, grid.empty() ? 36 : 50);
  const StateMap start = cells;
  for (int i = 0; i < generations; ++i) cells = step_each_cell(cells, next, rule);
  for (const Method method : {Method::plain, Method::flat}) {
    const Universe universe = busy_universe(dice.chance(50) ? 0 : 2 * tiny_memory,
                                            static_cast<unsigned>(dice.between(1, 3)), method);
    CAPTURE(trial, rule.full_name(), generations, method);
    const Pattern later = pattern_of_map(universe, start, rule).advance(generations);
    CHECK(to_text(later.with_generation(0)) == to_text(pattern_of_map(Universe(), cells, rule)));
  }
}

bool lives(const Rule& rule, const std::array<int, 9>& around, bool (*is_alive)(int)) {
  std::size_t index = 0;
  for (std::size_t i = 0; i < 9; ++i) {
    if (is_alive(around[i])) index |= 1U << (4 - 3 * clockwise[i].second - clockwise[i].first);
  }
  return rule.table()[index];
}

/// A random @TABLE, and the same with its symmetries multiplied out.
class RandomTable {
 public:
  RandomTable(Dice& dice, const std::string& neighbourhood, const std::string& symmetry)
      : inputs_(inputs_of(neighbourhood)),
        text_("@TABLE\nn_states:4\nneighborhood:" + neighbourhood + "\nsymmetries:" + symmetry +
              "\nvar a={1,2}\nvar b={0,3,1}\n") {
    for (std::size_t i = 0; i < 9; ++i) text_ += "var any" + std::to_string(i) + "={0,a,3}\n";
    find_orders(symmetry);
    for (int line = 0; line < 14; ++line) add_line(dice);
  }

  [[nodiscard]] const std::string& text() const { return text_; }

  int operator()(const std::array<int, 9>& around) {
    const auto [entry, added] = known_.try_emplace(around);
    if (added) entry->second = first_match(around);
    return entry->second;
  }

 private:
  static constexpr int a = 4;
  static constexpr int b = 5;
  static constexpr int any = 6;
  using Terms = std::vector<int>;

  static std::vector<std::size_t> inputs_of(const std::string& neighbourhood) {
    if (neighbourhood == "Moore") return {0, 1, 2, 3, 4, 5, 6, 7, 8};
    if (neighbourhood == "hexagonal") return {0, 1, 3, 4, 5, 7, 8};
    if (neighbourhood == "vonNeumann") return {0, 1, 3, 5, 7};
    return {0, 7, 3};
  }

  void find_orders(const std::string& symmetry) {
    permutes_ = symmetry == "permute";
    std::vector<std::size_t> order = inputs_;
    const int turns = symmetry.starts_with("rotate") ? symmetry[6] - '0' : 1;
    for (int turn = 0; turn < turns; ++turn) {
      orders_.push_back(order);
      if (symmetry.find("reflect") != std::string::npos) {
        std::vector<std::size_t>& mirrored = orders_.emplace_back(order);
        std::reverse(mirrored.begin() + (order.size() == 3 ? 1 : 2), mirrored.end());
      }
      std::rotate(order.begin() + 1, order.begin() + 1 + (std::ssize(order) - 1) / turns,
                  order.end());
    }
  }

  void add_line(Dice& dice) {
    Terms terms;
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
      terms.push_back(dice.chance(inputs_.size() > 5 ? 60 : 35) ? any : dice.between(0, b));
    }
    terms[static_cast<std::size_t>(dice.between(0, static_cast<int>(terms.size()) - 1))] = a;
    terms.push_back(dice.chance(40) ? a : dice.between(0, 3));
    for (std::size_t i = 0; i < terms.size(); ++i) {
      const std::array<std::string, 7> names{
          "0", "1", "2", "3", "a", "b", "any" + std::to_string(i)};
      text_ += names[static_cast<std::size_t>(terms[i])] + (i + 1 < terms.size() ? "," : "\n");
    }
    lines_.push_back(terms);
  }

  [[nodiscard]] bool fits(const Terms& terms, const std::array<int, 9>& around) const {
    if (permutes_) {
      const auto wanted = [&](int state) {
        return std::count(terms.begin() + 1, terms.end() - 1, state);
      };
      const auto present = [&](int state) {
        return std::count_if(inputs_.begin() + 1, inputs_.end(),
                             [&](std::size_t input) { return around[input] == state; });
      };
      return (terms[0] == any || terms[0] == around[0]) &&
             std::ranges::all_of(std::array{0, 1, 2, 3},
                                 [&](int state) { return wanted(state) <= present(state); });
    }
    return std::ranges::any_of(orders_, [&](const std::vector<std::size_t>& order) {
      return std::equal(
          order.begin(), order.end(), terms.begin(),
          [&](std::size_t input, int term) { return term == any || term == around[input]; });
    });
  }

  [[nodiscard]] int first_match(const std::array<int, 9>& around) const {
    for (const Terms& line : lines_) {
      // A variable that occurs once may take any value, so it is tried within the others.
      const bool b_is_bound = std::ranges::count(line, b) > 1;
      for (int choice = 0; choice < 6; ++choice) {
        Terms terms = line;
        std::ranges::replace(terms, a, 1 + (b_is_bound ? choice % 2 : choice / 3));
        std::ranges::replace(
            terms, b,
            std::array{0, 3, 1}.at(static_cast<std::size_t>(b_is_bound ? choice / 2 : choice % 3)));
        if (fits(terms, around)) return terms.back();
      }
    }
    return around[0];
  }

  std::vector<std::size_t> inputs_;
  std::string text_;
  bool permutes_ = false;
  std::vector<std::vector<std::size_t>> orders_;
  std::vector<Terms> lines_;
  std::map<std::array<int, 9>, int> known_;
};

}  // namespace

TEST_CASE("History agrees with the naive stepper", "[engine][threads]") {
  Dice dice(20);
  for (int trial = 0; trial < 12; ++trial) {
    const Rule plain = trial < 4 ? Rule() : rule_without_b0(dice);
    const std::string& name = plain.name();
    const bool map = name.starts_with("MAP");
    const bool hexagonal = map ? name.size() == 3 + 22 : name.ends_with('H');
    const bool orthogonal = map ? name.size() == 3 + 6 : name.ends_with('V');
    const auto next = [&](const std::array<int, 9>& around) {
      const int state = around[0];
      bool alive = lives(plain, around, [](int each) { return each % 2 == 1; });
      for (std::size_t i = 1; i < 9; ++i) {
        const bool counts = !(orthogonal && i % 2 == 0) && !(hexagonal && i % 4 == 2);
        if (counts && around[i] == 6 && state % 2 == 1) alive = false;
      }
      return (alive ? std::array{1, 1, 1, 3, 3, 5, 6} : std::array{0, 2, 2, 4, 4, 4, 6})
          .at(static_cast<std::size_t>(state));
    };
    check_against_naive(dice, trial, Rule(plain.name() + "History"), next, random_states(dice, 7));
  }
}

TEST_CASE("History under B0 agrees with stepping the true cells of a torus", "[engine]") {
  Dice dice(26);
  for (const std::string name : {"B013568/S01", "B0123478/S01234678", "B017/S1", "B03/S238"}) {
    const Rule plain(name + ":T23,20");
    const bool steady = plain.table()[511];
    StateMap cells = random_states(dice, 7);
    const int generations = dice.between(20, 45);
    const int first = dice.between(0, 1);
    const Pattern later = pattern_of_map(Universe(), cells, Rule(name + "History:T23,20"))
                              .with_generation(first)
                              .advance(generations);
    for (int time = first; time < first + generations; ++time) {
      const bool before = steady || time % 2 != 0;
      const bool after = steady || time % 2 == 0;
      const auto next = [&](std::array<int, 9> around) {
        const auto own = static_cast<std::size_t>(around[0]);
        const bool by_wall = std::ranges::count(around, 6) != 0;
        for (int& state : around) state = state != 6 && (state % 2 != 0) != before ? 1 : 0;
        const bool alive = lives(plain, around, [](int each) { return each == 1; }) &&
                           !(by_wall && around[0] == 1);
        return (alive != after ? std::array{1, 1, 1, 3, 3, 5, 6} : std::array{0, 2, 2, 4, 4, 4, 6})
            .at(own);
      };
      cells = step_each_cell(cells, next, plain);
    }
    CAPTURE(name, generations, first);
    CHECK(to_text(later.with_generation(0)) ==
          to_text(pattern_of_map(Universe(), cells, later.rule())));
  }
}

TEST_CASE("Super and von Neumann's rules jump as their functions step", "[engine][threads]") {
  Dice dice(27);
  for (int trial = 0;
       const char* const name : {"LifeSuper", "JvN29", "Nobili32", "Hutton32", "B2/S34HSuper",
                                 "B36/S23Super", "B0123478/S01234678Super"}) {
    const Rule rule(name);
    const auto next = [&](const std::array<int, 9>& around) {
      CellsAround cells{};
      for (std::size_t i = 0; i < 9; ++i) {
        cells.at(static_cast<std::size_t>(4 + 3 * clockwise[i].second + clockwise[i].first)) =
            static_cast<std::uint8_t>(around[i]);
      }
      return rule.definition().function->next(cells);
    };
    check_against_naive(dice, trial, rule, next, random_states(dice, rule.states()));
    // These are run as History.
    if (rule.has_marks()) check_against_naive(dice, trial, rule, next, random_states(dice, 7));
    ++trial;
  }
}

TEST_CASE("Super's colours pass to births, and its labels change", "[engine]") {
  const auto after = [](const std::string& runs) {
    const std::string text = to_text(read_states("LifeSuper", runs).advance(1));
    return text.substr(text.rfind("Super\n") + 6);
  };
  CHECK(after("3O!") == "O$O$O!\n");
  CHECK(after("OOQ!") == "M$O$M!\n");
  CHECK(after("3I!") == ".I$JIJ$.I!\n");
  CHECK(after("IIK!") == ".A$JIL$.A!\n");
  CHECK(after("NPP.RVX!") == "NP.2VX!\n");
}

TEST_CASE("dropping Super's marks leaves the future of the live cells", "[engine]") {
  Dice dice(28);
  for (int trial = 0; trial < 6; ++trial) {
    const Pattern marked = pattern_of_map(Universe(), random_states(dice, 26), Rule("LifeSuper"));
    for (const int generations : {1, 2, 21}) {
      CHECK(cell_set(without_idle_marks(marked).advance(generations)) ==
            cell_set(marked.advance(generations)));
    }
  }
  // The marked cell is wiped by the wall, and not born.
  CHECK(without_idle_marks(read_states("LifeSuper", "3A$.H$.F!")).advance(1).population() == 2);
}

TEST_CASE("von Neumann's wires build, and Hutton's turn what they build", "[engine]") {
  // Signals, the last of which is sent first, at the head of a wire that leads east or north.
  CHECK(read_states("JvN29", "4M!").advance(4).state({4, 0}) == 25);
  CHECK(read_states("JvN29", "MIIM!").advance(4).state({4, 0}) == 11);
  CHECK(read_states("JvN29", "N$J$J$J$J!").advance(5).state({0, -1}) == 9);
  CHECK(read_states("Hutton32", "N$J$J$J$J!").advance(5).state({0, -1}) == 10);
  // Two signals cross in one of Nobili's cells.
  const Pattern crossed = read_states("Nobili32", ".J$MpAI$.N!").advance(2);
  CHECK((crossed.state({1, 0}) == 14 && crossed.state({2, 1}) == 13));
}

TEST_CASE("a Wolfram rule draws its history downwards", "[engine]") {
  CHECK(read_states("W30", "o!").advance(3) ==
        read_states("W30", "3bo$2b3o$b2o2bo$2ob4o!").shift(-3, 0));
}

TEST_CASE("a table in which empty space comes alive runs on a bounded grid", "[engine]") {
  const Rule rule = rule_of_file(
      "@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:permute\n"
      "var a={0,1,2}\nvar b=a\nvar c=a\nvar "
      "d=a\n0,0,0,a,b,1\n1,2,a,b,c,0\n1,a,b,c,d,2\n2,a,b,c,d,0\n",
      ":T5,5");
  const auto next = [](const std::array<int, 9>& around) {
    const std::array sides{around[1], around[3], around[5], around[7]};
    if (around[0] == 0) return std::ranges::count(sides, 0) >= 2 ? 1 : 0;
    return around[0] == 1 && std::ranges::count(sides, 2) == 0 ? 2 : 0;
  };
  Dice dice(29);
  for (const char* const grid : {"T140,21", "P22,23"}) {
    const Rule bounded = rule.with_grid(grid);
    const Grid size = bounded.grid().value_or(Grid{});
    StateMap cells = random_states(dice, 3);
    const Pattern later = pattern_of_map(Universe(), cells, bounded).advance(25);
    for (int i = 0; i < 25; ++i) {
      for (const auto& [x, y] :
           dice.soup(0, 0, static_cast<int>(size.width), static_cast<int>(size.height), 100)) {
        cells.try_emplace({x - size.width / 2, y - size.height / 2}, 0);
      }
      cells = step_each_cell(cells, next, bounded);
    }
    CHECK(to_text(later.with_generation(0)) == to_text(pattern_of_map(Universe(), cells, bounded)));
  }
  const Pattern nothing(Universe(), {}, rule);
  CHECK(nothing.advance(Integer("1000000000000")).population() == 25);
  CHECK(analyse(nothing).cycle_length == 3);
  CHECK(analyse(nothing).verdict == Verdict::settles);
  CHECK(has(message_of([&] { rule.unbounded().check_runs(); }), "needs a bounded grid"));
}

TEST_CASE("Generations agrees with the naive stepper", "[engine][threads]") {
  Dice dice(21);
  for (int trial = 0; const int states : {3, 4, 5, 8, 9, 16, 17, 25, 3, 100, 255, 256}) {
    const Rule plain = rule_without_b0(dice);
    const auto next = [&](const std::array<int, 9>& around) {
      const bool alive = lives(plain, around, [](int each) { return each == 1; });
      if (around[0] > 1 || (around[0] == 1 && !alive)) return (around[0] + 1) % states;
      return alive ? 1 : 0;
    };
    check_against_naive(dice, trial++, Rule(plain.name() + "/" + std::to_string(states)), next,
                        random_states(dice, states));
  }
}

TEST_CASE("a table agrees with its expansion, in every symmetry", "[engine][threads]") {
  Dice dice(22);
  const std::map<std::string, std::vector<std::string>> symmetries{
      {"Moore",
       {"none", "rotate4", "rotate8", "reflect_horizontal", "rotate4reflect", "rotate8reflect",
        "permute"}},
      {"vonNeumann", {"none", "rotate4", "reflect_horizontal", "rotate4reflect", "permute"}},
      {"hexagonal", {"none", "rotate2", "rotate3", "rotate6", "rotate6reflect", "permute"}},
      {"oneDimensional", {"none", "reflect", "permute"}}};
  int trial = 0;
  for (const auto& [neighbourhood, names] : symmetries) {
    for (const std::string& symmetry : names) {
      RandomTable table(dice, neighbourhood, symmetry);
      INFO(table.text());
      check_against_naive(dice, trial++, rule_of_file(table.text()), std::ref(table),
                          random_states(dice, 4, 10));
    }
  }
}

TEST_CASE("a tree agrees with walking it", "[engine][threads]") {
  Dice dice(23);
  for (int trial = 0; trial < 6; ++trial) {
    const int states = dice.between(2, 40);
    const std::vector<std::size_t> order =
        trial < 3 ? std::vector<std::size_t>{1, 7, 3, 5, 0}
                  : std::vector<std::size_t>{8, 2, 6, 4, 1, 7, 3, 5, 0};
    // Three nodes of each depth, of which the last leads from zeros to zero.
    std::vector<std::vector<int>> nodes;
    std::string text = "@TREE\nnum_states=" + std::to_string(states) +
                       "\nnum_neighbors=" + std::to_string(order.size() - 1) +
                       "\nnum_nodes=" + std::to_string(3 * order.size());
    for (int node = 0; std::cmp_less(node, 3 * order.size()); ++node) {
      const int first = node < 3 ? 0 : node / 3 * 3 - 3;
      const int last = node < 3 ? states - 1 : first + 2;
      std::vector<int>& children = nodes.emplace_back(1, node < 3 ? 0 : last);
      while (std::ssize(children) < states) children.push_back(dice.between(first, last));
      text += "\n" + std::to_string(node / 3 + 1);
      for (const int child : children) text += " " + std::to_string(child);
    }
    const auto next = [&](const std::array<int, 9>& around) {
      int at = static_cast<int>(nodes.size()) - 1;
      for (const std::size_t i : order) {
        at = nodes[static_cast<std::size_t>(at)][static_cast<std::size_t>(around[i])];
      }
      return at;
    };
    check_against_naive(dice, trial, rule_of_file(text), next, random_states(dice, states, 10));
  }
}

TEST_CASE("collections do not change a run of many states", "[engine][threads]") {
  Dice dice(24);
  const Rule brain = rule_of_file(
      "@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:permute\nvar a={0,2}\nvar b={a}\n"
      "var c={a}\nvar d={a}\nvar e={a}\nvar f={a}\nvar g={a,1}\nvar h={g}\nvar i={g}\nvar j={g}\n"
      "var k={g}\nvar l={g}\nvar m={g}\nvar n={g}\n0,1,1,a,b,c,d,e,f,1\n1,g,h,i,j,k,l,m,n,2\n"
      "2,g,h,i,j,k,l,m,n,0\n");
  const StateMap cells = random_states(dice, 3, 60);
  const Pattern expected = pattern_of_map(Universe(), cells, Rule("/2/3")).advance(400);
  REQUIRE(expected.population() > 500);
  for (const Rule& rule : {brain, Rule("/2/3")}) {
    const Universe universe =
        busy_universe(rule == brain ? 2 * tiny_memory : tiny_memory, 3, Method::plain);
    CHECK(pattern_of_map(universe, cells, rule).advance(400) == expected);
    CHECK(universe.usage().collections > 0);
    for (const Method method : {Method::flat, Method::automatic}) {
      for (const std::size_t memory : {std::size_t{0}, 2 * tiny_memory}) {
        CHECK(pattern_of_map(busy_universe(memory, 2, method), cells, rule).advance(400) ==
              expected);
      }
    }
  }
}

}  // namespace hashlife::testing
