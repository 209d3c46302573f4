// Cells as bytes, off the tree: the kernels, and when a run takes to them.
#include "engine/kernels/window_kernel.hpp"
#include "support/catch.hpp"
#include "support/naive.hpp"
#include "support/states.hpp"

namespace hashlife::testing {

TEST_CASE("Langton's ant builds its highway off the tree, and on it for ever", "[engine]") {
  // The ant is in state 2 + 4 * colour + heading, and the headings go clockwise from north.
  std::string table = "@TABLE\nn_states:10\nneighborhood:vonNeumann\nsymmetries:none\n";
  for (const char name : std::string("abcd")) table += "var " + std::string(1, name) + "={0,1}\n";
  for (int colour = 0; colour < 2; ++colour) {
    for (int heading = 0; heading < 4; ++heading) {
      const std::string ant = std::to_string(2 + 4 * colour + heading);
      table += ant + ",a,b,c,d," + std::to_string(1 - colour) + "\n";
      const int turned = (heading + 1 + 2 * colour) % 4;
      std::array<std::string, 4> around{"a", "b", "c", "d"};
      around.at(static_cast<std::size_t>((turned + 2) % 4)) = ant;
      for (int under = 0; under < 2; ++under) {
        table += std::to_string(under);
        for (const std::string& state : around) table += "," + state;
        table += "," + std::to_string(2 + 4 * under + turned) + "\n";
      }
    }
  }
  const auto after = [&](Method method, const Integer& generations) {
    return pattern_of_map(Universe({0, 1, method}), {{{0, 0}, 2}}, rule_of_file(table))
        .advance(generations);
  };
  const Pattern flat = after(Method::flat, 60'000);
  CHECK(flat == after(Method::plain, 60'000));
  const Integer periods("1000000000000");
  CHECK(after(Method::automatic, 60'000 + 104 * periods).population() ==
        flat.population() + 12 * periods);
}

TEST_CASE("Generations on bytes follows its table, in every instruction set", "[engine]") {
  Dice dice(25);
  constexpr std::size_t width = 131;
  const std::size_t stride = Window::stride_for(width + 2);
  for (int set = 0; set <= static_cast<int>(best_instruction_set()); ++set) {
    const Rule rule(rule_without_b0(dice).name() + "/3");
    std::vector<std::uint8_t> cells(3 * stride + Window::slack);
    for (std::uint8_t& cell : cells) cell = static_cast<std::uint8_t>(dice.between(0, 2));
    std::vector<std::uint8_t> next(cells.size());
    generations_kernel(rule, static_cast<InstructionSet>(set))
        ->step({cells.data(), next.data(), stride, width, 1, false, false});
    for (std::size_t x = 0; x < width; ++x) {
      std::size_t index = 0;
      for (std::size_t i = 0; i < 9; ++i) {
        index = 2 * index + (cells[i / 3 * stride + x + i % 3] == 1 ? 1 : 0);
      }
      const int state = cells[stride + x + 1];
      const bool stays = state < 2 && rule.table()[index] == (state == 1);
      CHECK(next[x] == (stays ? state : (state + 1) % 3));
    }
  }
}

TEST_CASE("a field on a grid is kept for as long as it suits", "[engine]") {
  // Each new field reports its first generation, and so few cells are not worth another report.
  std::vector<Integer> reports;
  Control control;
  control.progress = [&](const Integer& done) { reports.push_back(done); };
  const Pattern glider = pattern("bo$2bo$3o!", Universe({0, 1, Method::flat}))
                             .with_rule(Rule("R1,C2,S2-3,B3:T100000,100000"));
  CHECK(glider.advance(2000, control) == glider.shift(500, 500));
  CHECK(reports == std::vector<Integer>{1});
}

TEST_CASE("a narrow grid whose plots would not fit stays on the tree", "[engine]") {
  const auto later = [](std::size_t memory_bytes) {
    return random_pattern(Universe({memory_bytes}), 40'000, 4, 0.5, "narrow")
        .shift(-20'000, -2)
        .with_rule(Rule("345/2/4:T40000,4"))
        .advance(3);
  };
  CHECK(later(std::size_t{8} << 20) == later(0));
}

TEST_CASE("an analysis on a grid needs only the plots that it uses", "[engine]") {
  const Pattern ship =
      pattern("x = 0, y = 0, rule = /2/3:T1000,1000\n2A$2B!", Universe({std::size_t{8} << 20}));
  const Analysis fate = analyse_untimed(ship);
  CHECK(fate.proven);
  CHECK(fate.cycle_length == 1000);
}

}  // namespace hashlife::testing
