#include "analysis/inference/explosion.hpp"

#include <bit>

#include "engine/pattern/engine.hpp"
#include "engine/quadtree/fold.hpp"

namespace hashlife {

bool rises_as_square(const Integer& at_quarter, const Integer& at_half, const Integer& at_end) {
  // The start's own size holds the earlier ratio down the more.
  return 10 * at_half >= 27 * at_quarter && 10 * at_end >= 32 * at_half;
}

bool is_chaotic(const Pattern& state) {
  constexpr std::size_t side = leaf_side / 2;
  HashMap<std::uint64_t, bool> squares;
  std::int64_t distinct_cells = 0;
  const auto add_squares = [&](const Leaf& leaf) {
    for (std::size_t square = 0; square < 4; ++square) {
      std::uint64_t hash = 0;
      int cells = 0;
      for (std::size_t y = 0; y < side; ++y) {
        const auto row =
            static_cast<std::uint16_t>(leaf.rows[square / 2 * side + y] >> square % 2 * side);
        hash = mix(hash, row + (y << side));
        cells += std::popcount(row);
      }
      if (squares.try_emplace(hash, true).second) distinct_cells += cells;
    }
    return std::uint64_t{0};
  };
  const Access access(state);
  HashMap<NodeId, std::uint64_t> visited;
  fold(access.store(), access.tree(state), visited, add_squares,
       [](const std::array<std::uint64_t, 4>&, Level) { return std::uint64_t{0}; });
  return 5 * distinct_cells > 3 * state.population();
}

}  // namespace hashlife
