#include "analysis/ash/convoys.hpp"
#include "analysis/ash/far_release.hpp"
#include "support/catch.hpp"

namespace hashlife::testing {
namespace {

struct WatchCost {
  int comparisons = 0;
  Integer widest;
};

/// Watches the first glider of each of a row of guns. All their gliders are the company.
WatchCost cost_of_watching(int guns) {
  const Universe universe;
  const auto in_a_row = [&](const Pattern& one) {
    Pattern all(universe);
    for (int i = 0; i < guns; ++i) all = all | one.shift(101 * i, 0);
    return all;
  };
  const Pattern gun = builtin(universe, "gosper-glider-gun").pattern;
  constexpr int end = 3000;
  const Pattern stream = gun.advance(end).crop({0, 20, end, end});
  const Rect box = given(stream.bounding_box());
  const Pattern leader = stream.crop({box.x, box.y + box.height - 3, box.width, 3});
  REQUIRE(leader.population() == 5);

  const Snapshots snapshots(in_a_row(gun));
  ObjectRecogniser recogniser(Rule(), false);
  const Convoy leaders(in_a_row(leader), end, {4, 1, 1}, recogniser, snapshots);
  const Convoy streams(in_a_row(stream), end, {4, 1, 1}, recogniser, snapshots);
  WatchCost cost;
  const auto company = [&](const Integer& time, const Rect& area) {
    ++cost.comparisons;
    cost.widest = std::max(cost.widest, area.width);
    return streams.at(time).crop(area);
  };
  const std::vector<FarRelease> releases =
      far_releases(leaders.objects(), end, company, recogniser.stepper(), snapshots);
  const Integer first = given(analyse_untimed(gun).growth).streams.at(0).first_release;
  CHECK(std::ranges::count(releases, first, &FarRelease::time) == guns);
  CHECK(std::ranges::all_of(releases, &FarRelease::exact));
  return cost;
}

}  // namespace

TEST_CASE("the ships of very many guns are compared with their company together", "[analysis]") {
  const WatchCost one = cost_of_watching(1);
  const WatchCost many = cost_of_watching(100);
  CHECK(one.comparisons > 0);
  CHECK(many.comparisons <= 2 * one.comparisons);
  // A lone ship needs only its own surroundings, however long its company is.
  CHECK(one.widest < 3000);
}

}  // namespace hashlife::testing
