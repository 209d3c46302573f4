#include "support/catch.hpp"
#include "support/naive.hpp"

namespace hashlife::testing {

TEST_CASE("Catagolue's soups have their symmetries and no others", "[search]") {
  const auto [name, width, height, order] =
      GENERATE(table<std::string, int, int, int>({{"C1", 16, 16, 1},
                                                  {"C2_1", 31, 31, 2},
                                                  {"C2_2", 31, 32, 2},
                                                  {"C2_4", 32, 32, 2},
                                                  {"C4_1", 31, 31, 4},
                                                  {"C4_4", 32, 32, 4},
                                                  {"D2_+1", 16, 31, 2},
                                                  {"D2_+2", 16, 32, 2},
                                                  {"D2_x", 16, 16, 2},
                                                  {"D4_+1", 31, 31, 4},
                                                  {"D4_+2", 32, 31, 4},
                                                  {"D4_+4", 32, 32, 4},
                                                  {"D4_x1", 31, 31, 4},
                                                  {"D4_x4", 32, 32, 4},
                                                  {"D8_1", 31, 31, 8},
                                                  {"D8_4", 32, 32, 8}}));
  CAPTURE(name);
  const auto at_origin = [](const Pattern& cells) {
    const Rect box = cells.bounding_box().value_or(Rect{});
    return cells.shift(-box.x, -box.y);
  };
  const Pattern soup = load(Universe(), "soup:" + name + ":example0").pattern;
  CHECK(soup.bounding_box() == Rect{0, 0, width, height});
  CHECK(std::ranges::count_if(all_symmetries, [&](Symmetry symmetry) {
          return at_origin(soup.transform(symmetry)) == soup;
        }) == order);
}

TEST_CASE("a strip has the cells of the square soup, in reading order", "[search]") {
  const int height = GENERATE(1, 2, 4, 8);
  const int width = 256 / height;
  CellSet expected;
  for (const auto& [x, y] : cell_set(load(Universe(), "soup:example0").pattern)) {
    expected.emplace((16 * y + x) % width, (16 * y + x) / width);
  }
  const std::string name = std::to_string(height) + "x" + std::to_string(width);
  CHECK(cell_set(load(Universe(), "soup:" + name + ":example0").pattern) == expected);
}

TEST_CASE("a soup's halves lie as they do in Catagolue", "[search]") {
  const auto soup = [](const std::string& name) { return load(Universe(), name).pattern; };
  CHECK(soup("soup:C2_4:a").crop({16, 16, 16, 16}) == soup("soup:a").shift(16, 16));
  CHECK(soup("soup:G2_4:a") == soup("soup:C2_4:a"));
  CHECK(soup("soup:C2_2:a").crop({15, 16, 16, 16}) == soup("soup:a").shift(15, 16));
  CHECK(soup("soup:C2_2:l_a").crop({16, 15, 16, 16}) == soup("soup:l_a").shift(16, 15));
}

}  // namespace hashlife::testing
