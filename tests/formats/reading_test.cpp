#include "support/catch.hpp"
#include "support/naive.hpp"

namespace hashlife::testing {
namespace {

using namespace std::string_literals;

Pattern at_origin(const Pattern& pattern) {
  const Rect box = pattern.bounding_box().value_or(Rect{});
  return pattern.shift(-box.x, -box.y);
}

std::string utf16(std::string_view ascii, bool big_endian) {
  std::string wide;
  for (const char c : ascii) wide += big_endian ? std::string{0, c} : std::string{c, 0};
  return wide;
}

Document read(std::string_view text, const ReadOptions& options = {}) {
  return parse(Universe(), text, options, "f");
}

}  // namespace

TEST_CASE("the acorn is read from every dialect and wrapping", "[formats]") {
  const std::string header = "x = 7, y = 3, rule = B3/S23";
  const std::string rle = header + "\nbo$3bo$2o2b3o!\n";
  const std::vector<std::pair<Format, std::string>> files{
      {Format::rle, rle},
      {Format::rle, "x=7,y=4\r\nbo5b$3bo3b$\r\n2o2b3o$7b!"},
      {Format::rle, "#C old Mac\r" + header + "\rbo$3bo$\r2o2b3o!\r\x1A"},
      {Format::rle, "\xEF\xBB\xBF" + rle},
      {Format::rle, "\xFF\xFE" + utf16(rle, false)},
      {Format::rle, "\xFE\xFF" + utf16(rle, true)},
      {Format::rle, utf16(rle, false)},
      {Format::rle, "#C \xFF caf\xE9!\n" + rle},
      {Format::rle,
       "x\xC2\xA0=\xC2\xA0"
       "7,\xC2\xA0y = 3\n\xC2\xA0"
       "bo$3bo$2o2b3o!"},
      {Format::rle, "\n    #C note\n    " + header + "\n\tbo$3bo$\n    2o2b3o!\n"},
      {Format::rle, "Look at this:\n[code]" + header + "\nbo$3bo$2o2b3o![/code]\nNice, no?"},
      {Format::rle, "# Title\nText.\n```rle\n" + rle + "```\nMore text.\n"},
      {Format::rle, "<html><pre><code>" + rle + "</code></pre></html>"},
      {Format::rle, "On Monday you wrote:\n> > " + header + "\n> > bo$3bo$2o2b3o!\n\nThanks"},
      {Format::rle, "Here it is: " + rle},
      {Format::rle, "#C it is at x = 5, y = 9\n" + rle},
      {Format::rle, header + " bo$3bo$2o2b3o! #C [[ ZOOM 8 ]]"},
      {Format::rle, "#N acorn #C flattened " + header + " bo$3bo$ 2o2b3o!"},
      {Format::rle, "X = 7, Y = 3, RULE = B3/S23\nBO$3BO$2O2B3O!\n"},
      {Format::rle, header + "\nbo$3\nbo$02o2b3\no!ooo$ooo!"},
      {Format::rle, "bo$3bo$2o2b3o!"},
      {Format::rle, "Try `bo$3bo$2o2b3o!` and see."},
      {Format::rle, "#P -3 -1\n#r 23/3\nx = 7, y = 3\nbo$3bo$2o2b3o!\n"},
      {Format::rle, "x = 7, y = 4, rule = LifeHistory\n.A2B$2.BC$AE2.3A$3D!\n"},
      {Format::rle, "x = 7, y = 3, rule = LifeSuper\n.M.J$3.pA$2O2.3I!\n"},
      {Format::macrocell,
       "[M2] (test)\r\n$$$$$$.....*$.......*$\r\n....**$\r\n***$\r\n4 1 0 2 3\r\n"},
      {Format::macrocell, "[M2]\n.*$...*$**..***$\n"},
      {Format::plaintext, "!Name: acorn\n!\n.O\n...O\nOO..OOO\n"},
      {Format::plaintext, "Here you are:\n  !Name: acorn\n  .*\n  ...*\n  **..***\nBye now\n"},
      {Format::life_105, "#Life 1.05\n#N\n#P -1 -1\n.*\n...*\n**\n#P 3 1\n***\n"},
      {Format::life_105, "#P 0 0\n.*\n...*\n**..***\n"},
      {Format::life_106, "#Life 1.06\n-4 10\n -2 11\n-5 12\n-4\t12\n-1 12\n0 12\n+1 12\n"},
      {Format::mcell, "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#D acorn\n#L .A$3.A$\n#L AA..3A\n"},
      {Format::dblife, "! acorn\n5k10h@!\n.O\n3.O\n2O2.3O\n"},
      {Format::apgcode, "xp1_4502444\n"},
      {Format::grid, ".1\n0 .O\noO  *#1\n"},
      {Format::grid, " #\n   #\n##  ###\n"},
      {Format::grid, "My pattern:\n\n\t.o\n\t...o\n\too..ooo\n-- \nSent from home\n"},
      {Format::grid, "```\n o\n   o\noo  ooo\n```"},
      {Format::csv, "0,1,0,0,0,0,0\n0,0,0,1,0,0,0\n1,1,0,0,1,1,1\n"},
      {Format::csv, "sep=;\r\n0;1;0;0;0;0;0\r\n0;0;0;1;0;0;0\r\n1;1;0;0;1;1;1\r\n;;;;;;\r\n"},
      {Format::csv, "0\t1\t0\t0\t0\t0\t0\n0\t0\t0\t1\t0\t0\t0\n1\t1\t0\t0\t1\t1\t1\n"},
      {Format::csv, ",1,,,,,\n,,,1,,,\n1,1,,,1,1,1\n"},
      {Format::csv,
       "Seed,,\n\n0, 1.0, 0E+00, 0, 0, 0, 0,\n0,0,FALSE,TRUE,0,0,0,\n1,1,0,0,1,1,\"1\",\n"},
      {Format::csv, ",0,1,2,3,4,5,6\n0,0,1,0,0,0,0,0\n1,0,0,0,1,0,0,0\n2,1,1,0,0,1,1,1\n"},
      {Format::csv, "0,1,2,3,4,5,6\n0,1,0,0,0,0,0\n0,0,0,1,0,0,0\n1,1,0,0,1,1,1\n"},
      {Format::csv, "0,0,1,0,0,0,0,0\n1,0,0,0,1,0,0,0\n2,1,1,0,0,1,1,1\n"},
      {Format::csv, R"("","V1","V2","V3","V4","V5","V6","V7")"
                    "\n\"1\",0,1,0,0,0,0,0\n\"2\",0,0,0,1,0,0,0\n\"3\",1,1,0,0,1,1,1\n"},
      {Format::csv, R"("V1" "V2" "V3" "V4" "V5" "V6" "V7")"
                    "\n\"1\" 0 1 0 0 0 0 0\n\"2\" 0 0 0 1 0 0 0\n\"3\" 1 1 0 0 1 1 1\n"},
  };
  const CellSet acorn{{1, 0}, {3, 1}, {0, 2}, {1, 2}, {4, 2}, {5, 2}, {6, 2}};
  for (const auto& [format, text] : files) {
    CAPTURE(text);
    const Document document = read(text);
    CHECK(format_name(document.format) == format_name(format));
    CHECK(cell_set(at_origin(document.pattern)) == acorn);
    CHECK(document.pattern.rule() == Rule());
  }
}

TEST_CASE("cells land where Golly puts them", "[formats]") {
  const auto [text, cells] = GENERATE(table<std::string, CellSet>({
      {"[M2]\n*$\n4 0 0 0 1\n", {{0, 1}}},
      {"[M2]\n*$\n4 1 0 0 0\n", {{-8, -7}}},
      {"[M2]\n#R LifeHistory\n1 1 2 4 5\n2 0 0 0 1\n3 2 0 0 0\n", {{-2, -1}, {-1, 0}}},
      {"#CXRLE Pos=-3,-1 Gen=5\nx = 2, y = 1\nbo!", {{-2, -1}}},
      {"x = 3, y = 3, rule = B3/S23:T10,10\no!", {{-1, -1}}},
      {"x = 0, y = 0, rule = B3/S23:T10,7\no!", {{-5, -3}}},
      {"x = 1, y = 1\no5000000000bo!", {{0, 0}, {5'000'000'001, 0}}},
      {"#MCell 4\n#BOARD 20x20\n#WRAP 1\n#L 3A\n", {{-1, 0}, {0, 0}, {1, 0}}},
      {"\n11\n\n.O\n", {{0, 1}, {1, 1}, {1, 3}}},
      {"10o\n1 1\n", {{0, 0}, {2, 0}, {0, 1}, {2, 1}}},
      {"0,1\n1,0\n", {{1, 0}, {0, 1}}},
      {",0,1\n0,0,1\n1,1,0\n", {{1, 0}, {0, 1}}},
      {"x = 0, y = 0\n!", {}},
  }));
  CAPTURE(text);
  CHECK(cell_set(read(text).pattern) == cells);
}

TEST_CASE("what is no pattern, or not all of one, is refused with place and cause", "[formats]") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"", "f: the file is empty"},
      {"<!DOCTYPE html>\n<html>404 Not Found</html>\n", "line 1, column 1: this is a web page"},
      {"Dear all,\n...\nnothing here\n", "no pattern"},
      {"\x89PNG\r\n\x1A\n\0\0\0\rIHDR"s, "binary"},
      {"PK\3\4xyz", "zip"},
      {"\x1F\x8B\x08\0\0\0\0\0\2\3\xAB\x50"s, "truncated"},
      {"x = 7, y = 3\nbo$3b?$2o2b3o!", "f: line 2, column 6: unexpected '?'"},
      {"x = 7, y = 3\nbo$3bo$2o2b3", "inside a run"},
      {"x = 7, y = 3\nbo$3bo", "truncated"},
      {"x = 7, y = 3\n", "truncated"},
      {"x = 1, y = 1\n9999999999999999999999999o!", "longer than 2^62"},
      {"x = 1, y = 1\n0o!", "length 0"},
      {"x = 1, y = 1\nAC!", "no state 3"},
      {"x = 1, y = 1, rule = B3/S239\no!", "line 1, column 22: rule 'B3/S239'"},
      {"x = 1, y = 1, rule = 345/2/4\nABD!", "no state 4"},
      {"x = 9, y = 1, rule = B3/S23:T4,4\n9o!", "does not fit"},
      {"#CXRLE Pos=a,b\nx = 1, y = 1\no!", "whole number"},
      {"bo$3b?$2o\n3o$2o!", "line 1, column 6"},
      {"[M2]\n**$**$\n4 1 0 0 0\n5 2 1 0 0\n",
       "line 4, column 5: a node of level 5 has a child of level 3"},
      {"[M2]\n*$\n4 1 2 0 0\n", "not defined"},
      {"[M2]\n*$\n4 1 0 0 0\n**$\n", "truncated"},
      {"[M2]\n*$\n4 1 0\n", "four node numbers"},
      {"[M2]\n*********$\n", "at most 8"},
      {"[M2]\n99999999 0 0 0 0\n", "a level must be"},
      {"#Life 1.06\n1 2\n3\n", "line 3"},
      {"#Life 1.05\n#P 0 0\n.*x\n", "line 3, column 3"},
      {"!Name: cut short\n", "truncated"},
      {".O.\n.?.\nOOO\n", "line 2, column 2"},
      {".O.\nand then some words\nOOO\n", "line 2, column 1"},
      {"0,1,0\n0,2,0\n", "line 2, column 3: '2' is not a cell value"},
      {"0,1,0\n0,1\n", "this row has 2 fields"},
      {"0,1,0\n0,,1\n", "not a cell value"},
      {"0,1,0\n\n0,1,1\n", "ambiguous"},
      {"xs5_33", "truncated"},
      {"yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "only xs, xp and xq"},
  }));
  const std::string got = message_of([&input = text] { std::ignore = read(input); });
  CAPTURE(text, got);
  CHECK(has(got, message));
}

TEST_CASE("what is odd but readable gets a warning", "[formats]") {
  const auto [text, warning] = GENERATE(table<std::string, std::string>({
      {"x = 3, y = 1\n3o", "no !"},
      {"x = 3, y = 1\n3o!\nx = 2, y = 2\n2o$2o!", "another pattern"},
      {"Some words\n.O\nOO\n", "passed over"},
      {"#CXRLE Pos=90,90\nx = 3, y = 1, rule = B3/S23:T9,9\n3o!", "moved"},
  }));
  const std::vector<std::string> warnings = read(text).warnings;
  REQUIRE(warnings.size() == 1);
  CHECK(has(warnings[0], warning));
}

TEST_CASE("options override the format, the rule and the grid", "[formats]") {
  CHECK(read("10o\n", {Format::rle}).pattern.population() == 10);
  CHECK(read("x = 1, y = 1, rule = Unknown\no!", {{}, Rule("HighLife")}).pattern.rule().name() ==
        "B36/S23");
  const Pattern on_torus = read("1,0,0\n0,0,0\n0,0,1\n", {{}, {}, "T3,3"}).pattern;
  CHECK(on_torus.rule().name() == "B3/S23:T3,3");
  CHECK(cell_set(on_torus) == CellSet{{-1, -1}, {1, 1}});
}

TEST_CASE("a run of billions of live cells is read at once", "[formats]") {
  const Pattern row = read("x = 0, y = 0\n3b5000000000o$o!").pattern;
  CHECK(row.population() == 5'000'000'001);
  CHECK(row.bounding_box() == Rect{0, 0, 5'000'000'003, 2});
}

TEST_CASE("what is no character in UTF-16 or UTF-32 is replaced", "[formats]") {
  using namespace std::string_literals;
  const auto name_in = [](const std::string& bytes) {
    return parse(Universe(), bytes).metadata.name;
  };
  const auto named = [](const std::string& units) {
    return "\xFE\xFF" + utf16("#N ", true) + units + utf16("z\no!", true);
  };
  CHECK(name_in(named("\xD8\x3D\xDE\x01")) == "\U0001F601z");
  CHECK(name_in(named("\xD8\x3D")) == "\uFFFDz");
  CHECK(name_in("\0\0\xFE\xFF"s + utf16(utf16("#N ", true), true) + "\x7F\0\0\0"s +
                utf16(utf16("z\no!", true), true)) == "\uFFFDz");
}

TEST_CASE("comments are decoded from Windows-1252", "[formats]") {
  const Metadata metadata = read("#N caf\xE9\n#O \x93me\x94\n#C \xE2\x82\xAC\no!").metadata;
  CHECK(metadata == Metadata{"café", "“me”", {"€"}});
}

TEST_CASE("a name is not taken for another code page", "[formats]") {
  CHECK(read("#O Mu\xF1oz, Bj\xF8rn \x81\nx = 1, y = 1\no!").metadata.author ==
        "Muñoz, Bjørn \uFFFD");
}

TEST_CASE("wide text is converted whole, whatever its characters", "[formats]") {
  const auto bytes_of = [](const auto& text) {
    return std::string(reinterpret_cast<const char*>(text.data()), text.size() * sizeof(text[0]));
  };
  std::u16string utf_16 = u"\uFEFF";
  std::u32string utf_32 = U"\uFEFF";
  const std::vector<std::string> comments(2000, "é日😀");
  for (std::size_t i = 0; i < comments.size(); ++i) {
    utf_16 += u"#C é日😀\n";
    utf_32 += U"#C é日😀\n";
  }
  CHECK(read(bytes_of(utf_16 + u"o!")).metadata.comments == comments);
  CHECK(read(bytes_of(utf_32 + U"o!")).metadata.comments == comments);
}

TEST_CASE("every built-in pattern reads cleanly and says what it is", "[formats]") {
  REQUIRE(builtin_names().size() >= 10);
  for (const std::string& name : builtin_names()) {
    const Document document = load(Universe(), name);
    CHECK(document.warnings.empty());
    CHECK_FALSE(document.pattern.empty());
    CHECK_FALSE(document.metadata.comments.empty());
  }
}

TEST_CASE("contents in memory are listed as a file's are", "[formats]") {
  const std::vector<Source> sources =
      sources_in_contents(std::string("x = 3, y = 1\n3o!\nx = 2, y = 2\n2o$2o!\n"), "two.rle");
  REQUIRE(sources.size() == 2);
  CHECK(sources[1].name == "two.rle#2");
  CHECK(sources[1].read(Universe(), {}).pattern == pattern("2o$2o!"));
  CHECK(has(message_of([] { std::ignore = sources_in_contents("PK\3\4xyz", "a.zip"); }), "a.zip"));
}

}  // namespace hashlife::testing
