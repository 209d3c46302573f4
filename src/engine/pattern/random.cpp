#include "hashlife/random.hpp"

#include <cmath>
#include <random>
#include <vector>

#include "base/limits.hpp"
#include "engine/pattern/engine.hpp"
#include "engine/quadtree/builder.hpp"
#include "hashlife/error.hpp"

namespace hashlife {

Pattern random_pattern(const Universe& universe, std::int64_t width, std::int64_t height,
                       double density, std::string_view seed) {
  if (std::isnan(density) || density < 0 || density > 1) {
    throw InputError("a density must be from 0 to 1");
  }
  if (width < 1 || height < 1 || width > (std::int64_t{1} << 36) / height) {
    throw InputError("a random pattern must cover from 1 to 2^36 cells");
  }
  // The standard fixes the output of seed_seq and mt19937_64, but not of any distribution.
  const std::vector<unsigned char> bytes(seed.begin(), seed.end());
  const auto threshold = static_cast<std::uint64_t>(std::ldexp(density, 53));
  const Access access(universe);
  // Away from the extremes of density, no two leaves are alike.
  const auto leaves = static_cast<std::size_t>(width / leaf_side * (height / leaf_side));
  if (density >= 0.01 && density <= 0.99 &&
      leaves * sizeof(Leaf) > access.resources().memory_bytes) {
    access.store().fail_for_memory();
  }
  const auto make = [&] {
    std::seed_seq sequence(bytes.begin(), bytes.end());
    std::mt19937_64 generator(sequence);
    TreeBuilder builder(access.store(), {});
    for (std::int64_t y = 0; y < height; ++y) {
      for (std::int64_t x = 0; x < width; x += 64) {
        // The builder asks only as it makes leaves, of which there may be next to none.
        if (x % (1 << 20) == 0) check_stop();
        std::uint64_t cells = 0;
        for (std::int64_t i = 0; i < std::min<std::int64_t>(64, width - x); ++i) {
          cells |= static_cast<std::uint64_t>(generator() >> 11 < threshold) << i;
        }
        builder.add_bits(x, y, cells);
      }
    }
    return builder.finish();
  };
  return access.pattern(access.store().build(make), Rule());
}

}  // namespace hashlife
