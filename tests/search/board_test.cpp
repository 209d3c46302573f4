#include "support/catch.hpp"

namespace hashlife::testing {

TEST_CASE("a search on a small grid agrees with analysing each soup", "[search]") {
  SearchSettings settings;
  settings.rule = Rule(GENERATE("B3/S23:T16,16", "B3/S23:T62,9", "B3/S23:T63,8", "B3/S23:T130,8",
                                "B3/S23:T12+3,10", "B3/S23:P13,9", "B3/S23:K12*,9", "B3/S23:C10,11",
                                "B3/S23:S12", "B017/S1:T8,8", "B3/S2-i34q:T12,12"));
  CAPTURE(settings.rule.name());
  settings.width = settings.height = 8;
  settings.soups = settings.top = 25;
  SearchLedger ledger(settings);
  CHECK(search(ledger, Resources{0, 1}));
  const SearchResults& results = ledger.results();
  REQUIRE(results.longest.size() > 20);
  for (const Find& find : results.longest) {
    const Analysis fate =
        analyse_untimed(load(Universe(), settings.source_of(find.id), {{}, settings.rule}).pattern);
    CHECK(fate.lifespan == find.value);
    CHECK(fate.peak.value_or(Peak{}).population ==
          std::ranges::find(results.highest_peaks, find.id, &Find::id)->value);
    CHECK((fate.verdict == Verdict::dies) ==
          (std::ranges::count(results.diehards, find.id, &Find::id) == 1));
  }
}

}  // namespace hashlife::testing
