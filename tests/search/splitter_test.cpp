#include "search/candidates/pattern_splitter.hpp"
#include "support/catch.hpp"

namespace hashlife::testing {
namespace {

std::deque<std::string> split_in_pieces(std::string_view text, std::size_t piece) {
  PatternSplitter splitter;
  for (std::size_t at = 0; at < text.size(); at += piece) splitter.add(text.substr(at, piece));
  splitter.end();
  return splitter.ready();
}

}  // namespace

TEST_CASE("a text is cut into its patterns, however it arrives", "[search]") {
  using Texts = std::deque<std::string>;
  const auto [text, patterns] = GENERATE(table<std::string, Texts>({
      {"#N a\r\nx = 1, y = 2\r\no$\r\no!\r\n\r\n2o!", {"#N a\nx = 1, y = 2\no$\no!\n", "2o!\n"}},
      {"x = 1, y = 1\no!x = 2, y = 1\n2o!", {"x = 1, y = 1\no!\n", "x = 2, y = 1\n2o!\n"}},
      {"x = 1, y = 1\no\nx = 2, y = 1\n2o!", {"x = 1, y = 1\no\n", "x = 2, y = 1\n2o!\n"}},
      {"x = 1, y = 1\no!\nFound in 1970.\n", {"x = 1, y = 1\no!\n"}},
      {"xs4_33\noops\nsoup:a\n", {"xs4_33\n", "oops\n", "soup:a\n"}},
      {"!a\nO.\n\n.O\n!b\nOO\n", {"!a\nO.\n\n.O\n", "!b\nOO\n"}},
      {"#Life 1.06\n0 0\n#Life 1.06\n1 1\n", {"#Life 1.06\n0 0\n", "#Life 1.06\n1 1\n"}},
      {"#Life 1.06\n0 0\nxs4_33\n[M2]\n$*$\n3o!",
       {"#Life 1.06\n0 0\n", "xs4_33\n", "[M2]\n$*$\n", "3o!\n"}},
      {".O\r\r\nO.\r\rOO\r\r\r\nO", {".O\nO.\n\nOO\n\nO\n"}},
      {"#.#\n.##\n#..\n#", {"#.#\n.##\n#..\n#\n"}},
      {"####\nx = 1, y = 1\no!\n010\n001", {"####\nx = 1, y = 1\no!\n", "010\n001\n"}},
      {"y = 1, x = 1\no!\nrule = B2/S\n2o!", {"y = 1, x = 1\no!\n", "rule = B2/S\n2o!\n"}},
      {"\"apgcode\",\"n\"\n\"xp2_7\",\"9\"\n\"xs4_33\"", {"\"xp2_7\",\"9\"\n", "\"xs4_33\"\n"}},
  }));
  CHECK(split_in_pieces(text, GENERATE(1U, 3U, 1000U)) == patterns);
}

TEST_CASE("an overlong pattern is cut off, and the next is whole", "[search]") {
  const auto patterns = split_in_pieces(
      "x = 1, y = 1\n" + std::string(2 * PatternSplitter::max_bytes, 'o') + "!\n2o!\n", 65536);
  REQUIRE(patterns.size() == 2);
  CHECK(patterns[0].size() == PatternSplitter::max_bytes + 1);
  CHECK(patterns[1] == "2o!\n");
}

}  // namespace hashlife::testing
