#include "support/catch.hpp"

namespace hashlife::testing {

TEST_CASE("a count may have a fraction if its exponent makes it whole", "[formats]") {
  CHECK(parse_count("1.5e6") == 1'500'000);
  CHECK(parse_count("1.05E+06") == 1'050'000);
  CHECK(parse_count("0.2500e2") == 25);
  CHECK(parse_count("2.5e40") == 25 * parse_count("10^39"));
  for (const char* const text :
       {"1.5", "1.000", "1.55e1", "1.5^2", "10e-1", "1.5.0e3", "1.5,000e9", ".e3", "1.5e"}) {
    CAPTURE(text);
    CHECK(has(message_of([&] { std::ignore = parse_count(text); }), "whole number"));
  }
}

}  // namespace hashlife::testing
