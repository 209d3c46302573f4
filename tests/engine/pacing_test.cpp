// The policies that choose how to work, told made-up times.
#include <cmath>

#include "engine/jumping/helper_policy.hpp"
#include "engine/jumping/method_policy.hpp"
#include "engine/jumping/step_length_policy.hpp"
#include "support/catch.hpp"

namespace hashlife::testing {
namespace {

using std::chrono::milliseconds;

struct Paced {
  double longest_seconds = 0;
  int last_log2 = 0;
};

/// Takes steps for a week, or until they are absurdly long.
Paced paced(const std::function<double(int log2, double elapsed)>& seconds_for) {
  StepLengthPolicy policy(8);
  Paced result;
  const auto duration = [](double seconds) { return milliseconds(std::llround(1000 * seconds)); };
  for (double elapsed = 0; elapsed < 7 * 86'400 && policy.log2() < 200;) {
    const double seconds = seconds_for(policy.log2(), elapsed);
    elapsed += seconds;
    policy.after_step(duration(seconds), duration(elapsed), 1000);
    result = {std::max(result.longest_seconds, seconds), policy.log2()};
  }
  return result;
}

/// The share of ten seconds for which the helpers are wanted, if they multiply the rate by `gain`.
double share_with_helpers(HelperPolicy& helper_policy, double gain) {
  int helped = 0;
  for (int i = 0; i < 10'000; ++i) {
    const bool wanted = helper_policy.wants_helpers();
    helped += wanted ? 1 : 0;
    helper_policy.record(milliseconds(1), static_cast<std::uint64_t>(wanted ? 1000 * gain : 1000));
  }
  return helped / 1e4;
}

}  // namespace

TEST_CASE("in a week of ever more chaos, no step takes over a few minutes", "[engine]") {
  const Paced chaos =
      paced([](int log2, double elapsed) { return std::ldexp(1e-4 + elapsed / 1e8, log2); });
  CHECK(chaos.longest_seconds > 30);
  CHECK(chaos.longest_seconds < 240);
}

TEST_CASE("slow steps keep doubling while that costs little more", "[engine]") {
  CHECK(paced([](int log2, double /*elapsed*/) { return 60.0 + 10 * log2; }).last_log2 == 200);
}

TEST_CASE("a step stays aligned, and keeps away from one that was crowded", "[engine]") {
  StepLengthPolicy policy(8);
  policy.after_step(milliseconds(1), milliseconds(1), 8);
  CHECK(policy.log2() == 8);
  policy.after_crowding(8);
  for (int i = 0; i < 60; ++i) policy.after_step(milliseconds(1), milliseconds(1), 99);
  CHECK(policy.log2() == 7);
  for (int i = 0; i < 9; ++i) policy.after_step(milliseconds(1), milliseconds(1), 99);
  CHECK(policy.log2() > 8);
}

TEST_CASE("helpers are used while they pay, and not otherwise", "[engine]") {
  HelperPolicy helper_policy;
  CHECK(share_with_helpers(helper_policy, 1.6) > 0.9);
  CHECK(share_with_helpers(helper_policy, 0.7) < 0.1);
  CHECK(share_with_helpers(helper_policy, 1.3) > 0.9);
}

TEST_CASE("layers are taken when they would pay, and left when they do not", "[engine]") {
  constexpr std::size_t nodes = 10'000;
  constexpr std::size_t plain_cost = std::size_t{8} << 20;
  const auto step = [](MethodPolicy& policy, double remaining, double share, std::size_t cost,
                       std::uint64_t passings = 1) {
    policy.before_step(1024, remaining);
    policy.after_attempt(cost, passings);
    policy.after_step();
    if (policy.unread_cost() != 0) policy.after_reading(share, nodes);
    return policy.wants_layers();
  };
  MethodPolicy policy(Method::automatic);
  for (int i = 0; i < 50; ++i) CHECK(!step(policy, 1e9, 0.3, plain_cost));
  while (policy.unread_cost() == 0) policy.after_attempt(plain_cost, 0);
  CHECK(policy.unread_cost() == 4 * plain_cost);  // Readings have grown rare.
  policy.after_reading(0.51, nodes);
  CHECK(!step(policy, 2048, 0.8, plain_cost));  // Too near the end.
  CHECK(step(policy, 1e9, 0.8, plain_cost));
  for (int i = 0; i < 50; ++i) CHECK(step(policy, 1e9, 0.8, plain_cost / 4));

  SECTION("dearer than plain steps") { CHECK(!step(policy, 1e9, 0.8, 8 * plain_cost)); }
  SECTION("nothing passes any more") { CHECK(!step(policy, 1e9, 0.8, 3 * plain_cost, 0)); }
  CHECK(!step(policy, 1e9, 0.8, plain_cost));  // It has grown cautious.

  // Where only half the cost is spared, and the rest costs double, nothing is gained.
  MethodPolicy even(Method::automatic);
  for (int i = 0; i < 50; ++i) CHECK(!step(even, 1e9, i % 2 == 0 ? 0.56 : 0.44, plain_cost));

  // Steps that double at no more cost leave nothing to gain.
  MethodPolicy winning(Method::automatic);
  for (int log2 = 8; log2 < 40; ++log2) {
    winning.before_step(std::ldexp(1, log2), 1e12);
    winning.after_attempt(plain_cost, 0);
    winning.after_step();
    winning.after_reading(log2 < 10 ? 0 : 1, nodes);
    CHECK(!winning.wants_layers());
  }

  MethodPolicy plain(Method::plain);
  MethodPolicy streams(Method::streams);
  for (int i = 0; i < 9; ++i) {
    CHECK(!step(plain, 1e9, 1, plain_cost));
    CHECK(step(streams, 1e9, 0, 9 * plain_cost, 0));
  }
}

}  // namespace hashlife::testing
