#include "support/catch.hpp"

namespace hashlife::testing {

TEST_CASE("each spelling of a rule has one canonical name", "[engine]") {
  const auto [text, name] = GENERATE(table<std::string, std::string>({
      {"b3s23", "B3/S23"},
      {"S23/B3", "B3/S23"},
      {"s32b33", "B3/S23"},
      {"23/3", "B3/S23"},
      {" B3 / S23 ", "B3/S23"},
      {"life", "B3/S23"},
      {"HighLife", "B36/S23"},
      {"Day & Night", "B3678/S34678"},
      {"Seeds", "B2/S"},
      {"Conway's Game of Life", "B3/S23"},
      {"Conway--", "B3/S2-ei3"},
      {"Vote 4/5", "B4678/S35678"},
      {"leaplife", "B2n3/S23-q"},
      {"History", "B3/S23"},
      {"w030", "W30"},
      {"jvn-29", "JvN29"},
      {"modJvN-32:T9", "Hutton32:T9,9"},
      {"5,34,45,34,58", "R5,C0,M1,S34..58,B34..45,NM"},
      {"r5b34t45s34t58:T4,40", "R5,C0,M1,S34..58,B34..45,NM:T10,40"},
      {"r2, c2, s9-12,4-8, b, nm", "R2,C0,S4-12,B"},
      {"R2,C3,M1,S4,6,B3,N#", "R2,C3,S3,5,B3,N#"},
      {"R1,C3,S1,B2,NW1234091a3,021l", "R1,C3,S1,B2,NW1234091A3,021L"},
      {"LifeSuper", "B3/S23"},
      {"B36/S23History:T9", "B36/S23:T9,9"},
      {"23/3/2", "B3/S23"},
      {"B3/S23/C2", "B3/S23"},
      {"g2b3s23", "B3/S23"},
      {"34/2/2H", "B2/S34H"},
      {"23/2", "B2/S23"},
      {"MAPARYXfg/2", "MAPARYXfg"},
      {"/2", "B2/S"},
      {"B3", "B3/S"},
      {"B2ceikn/S12", "B2-a/S12"},
      {"B3_S23-a4ei6", "B3/S23-a4ei6"},
      {"B2aceikn/S", "B2/S"},
      {"b2/s34h", "B2/S34H"},
      {"012/13V", "B13/S012V"},
      {"MAPARYXfg==", "MAPARYXfg"},
      {"B3/S23:t30", "B3/S23:T30,30"},
      {"B3/S23:T30-37,20", "B3/S23:T30-7,20"},
      {"B3/S23:K21,20", "B3/S23:K21,20*"},
      {"B3/S23:K20*+3,20", "B3/S23:K20*+1,20"},
      {"B3/S23:K20*+20,19", "B3/S23:K20*,19"},
      {"B3/S23:K20,18*-36", "B3/S23:K20,18*"},
      {"B3/S23:K21*+1,19", "B3/S23:K21*,19"},
      {"B3/S23:T20+20,18+1", "B3/S23:T20,18+1"},
      {"B3/S23:T,20", "B3/S23:T0,20"},
      {"B3/S23:T20,", "B3/S23:T20,20"},
      {"Life:S30", "B3/S23:S30"},
      {"B3/S23:T0,0", "B3/S23"},
  }));
  CHECK(Rule(text).name() == name);
  CHECK(Rule(name) == Rule(text));
}

TEST_CASE("a bad rule is refused with its cause", "[engine]") {
  const auto [text, cause] = GENERATE(table<std::string, std::string>({
      {"", "expected a rule"},
      {"B3/S239", "9 neighbours"},
      {"B5/S2V", "5 neighbours"},
      {"B2z/S", "no shape 'z'"},
      {"B2-/S", "minus"},
      {"B2a/S3H", "hexagonal"},
      {"R501,C2,S1,B2", "a range from 1 to 500"},
      {"R251,C2,S1,B2,NL", "at most 250"},
      {"R2,C257,S1,B2", "count of states"},
      {"R2,C2,B2,S1", "expected S"},
      {"R2,C2,S5-3,B2", "a count from 5"},
      {"R2,C2,S1,B2,NQ", "no neighbourhood"},
      {"R2,C2,S1,B2,N@12", "6 hexadecimal digits"},
      {"R1,C3,S1,B2,NW111111111,01", "each of 3 states"},
      {"R2,C3,S1,B0-2", "B0"},
      {"R2,C2,S1,B2History", "cannot follow"},
      {"r2b1cs3e", "such spellings"},
      {"B45/S34L", "triangular"},
      {"B2/S12LV", "triangular"},
      {"B4X/S3YL", "triangular"},
      {"12/4/3LE", "triangular"},
      {"B3/S23|B36/S23", "alternating"},
      {"B3/S23Investigator", "Investigator rules"},
      {"StateInvestigator", "Investigator rules"},
      {"B2/S12HT", "tripod"},
      {"B3/S23Symbiosis", "suffix 'Symbiosis'"},
      {"2PCA4,0,2,4,12,8,5,9,7,1,6,10,11,3,13,14,15", "partitioned"},
      {"WireWorld", "no built-in rule"},
      {"Banks-IV", "no built-in rule"},
      {"W111", "odd rules"},
      {"MAPabc", "86, 22 or 6"},
      {"B3/S23:X10", "P, T, K, C or S"},
      {"B3/S23:T10+1,10+1", "one side"},
      {"B3/S23:K0,10", "unbounded"},
      {"B3/S23:K12*,10+1", "twisted side"},
      {"B3/S23:S10,12", "equal"},
      {"B3/S23:T3000000000,5", "at most"},
  }));
  const std::string message = message_of([&input = text] { std::ignore = Rule(input); });
  CAPTURE(text, message);
  CHECK(has(message, cause));
}

TEST_CASE("Life's MAP string is Life", "[engine]") {
  CHECK(Rule("MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAA"
             "AAAA") == Rule());
}

TEST_CASE("Hensel's letters divide each count's neighbourhoods among them", "[engine]") {
  const std::array<std::string, 4> letters{"ce", "aceikn", "aceijknqry", "aceijknqrtwyz"};
  for (std::size_t count = 1; count <= 7; ++count) {
    const std::string digit = "B" + std::to_string(count);
    Rule::Table seen;
    for (const char letter : letters[std::min(count, 8 - count) - 1]) {
      const Rule rule(digit + letter + "/S");
      CHECK(rule.table().any());
      CHECK((seen & rule.table()).none());
      seen |= rule.table();
    }
    CHECK(seen == Rule(digit + "/S").table());
  }
}

TEST_CASE("a message never holds a part of a character", "[engine]") {
  const auto cause = [](const char* text) { return message_of([&] { std::ignore = Rule(text); }); };
  CHECK(cause("B2–a/S12").ends_with("have no shape '–'"));
  CHECK(cause("Bé/S23").ends_with("count at 'é'"));
  CHECK(cause("R1,C2,S2,B3,N@é").ends_with("not '\\xc3'"));
}

}  // namespace hashlife::testing
