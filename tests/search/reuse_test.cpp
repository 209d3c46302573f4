// A search keeps its recogniser from one pattern to the next, and no result may show that.
#include "analysis/objects/recogniser.hpp"
#include "support/catch.hpp"
#include "support/naive.hpp"

namespace hashlife::testing {

TEST_CASE("a recogniser that starts afresh answers and spends as a new one does", "[search]") {
  const Rule life;
  ObjectRecogniser kept(life, false);
  Dice dice(5);
  std::vector<Cells> ashes;
  for (int i = 0; i < 8; ++i) {
    Cells& cells = ashes.emplace_back();
    for (const auto& [x, y] : naive_advance(dice.soup(0, 0, 12, 12, 40), life, 60)) {
      cells.push_back({x, y});
    }
    std::ranges::sort(cells);
  }
  std::size_t objects = 0;
  for (int round = 0; round < 200; ++round) {
    ObjectRecogniser fresh(life, false);
    kept.start_afresh();
    for (int look = 0; look < 3; ++look) {
      const Cells& cells = ashes[static_cast<std::size_t>(dice.between(0, 7))];
      const Effort effort{dice.between(1, 5), std::int64_t{1} << dice.between(2, 11), 4};
      const Separation expected = fresh.separate(cells, 0, effort, true);
      const Separation found = kept.separate(cells, 0, effort, true);
      REQUIRE(found.leftovers == expected.leftovers);
      REQUIRE(found.objects.size() == expected.objects.size());
      REQUIRE(found.cells_stepped == expected.cells_stepped);
      objects += found.objects.size();
    }
  }
  CHECK(objects > 100);
}

}  // namespace hashlife::testing
