#include "engine/kernels/branch_finder.hpp"

#include "engine/quadtree/store.hpp"
#include "support/catch.hpp"
#include "support/naive.hpp"

namespace hashlife::testing {

TEST_CASE("vectors find nearly every branch that the table holds, and never a wrong one",
          "[engine]") {
  Dice dice(70);
  Store store(std::size_t{64} << 20);
  const auto any_child = [&] { return branch_id(static_cast<std::uint32_t>(dice.between(0, 40))); };
  const auto any_quad = [&] { return Quad{any_child(), any_child(), any_child(), any_child()}; };
  std::vector<Quad> held(20'000);
  for (Quad& quad : held) std::ignore = store.join(quad = any_quad());

  for (int set = 0; set <= static_cast<int>(best_instruction_set()); ++set) {
    BranchFinder* const find = branch_finder(static_cast<InstructionSet>(set));
    if (find == nullptr) continue;
    std::size_t sought = 0;
    std::size_t lost = 0;
    // These lengths end at every place in a vector.
    for (const std::size_t length : {1U, 2U, 3U, 4U, 5U, 6U, 7U, 201U, 1152U}) {
      CAPTURE(set, length);
      std::vector<Quad> quads(length);
      for (std::size_t i = 0; i < length; ++i) quads[i] = i % 3 == 1 ? any_quad() : held[sought++];
      std::vector<NodeId> out(length, NodeId::unknown);
      std::vector<std::uint32_t> missed(length + spare_misses);
      missed.resize(find(store.table<BranchEntry>(), quads, out.data(), missed.data()));
      for (std::size_t i = 0; i < length; ++i) {
        if (std::ranges::count(missed, i) == 0) {
          CHECK(store.children(out[i]) == quads[i]);
        } else if (i % 3 != 1) {
          ++lost;
        }
      }
    }
    // Were the vectors' hash not the table's, jumps would be right, but slow.
    CHECK(lost * 10 < sought);
  }
}

}  // namespace hashlife::testing
