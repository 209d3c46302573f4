#include <absl/strings/escaping.h>

#include "engine/rules/neighbourhood.hpp"
#include "engine/rules/notation.hpp"

namespace hashlife {

Transitions parse_map(std::string_view base64) {
  while (base64.ends_with('=')) base64.remove_suffix(1);
  unsigned mask = centre_bit;
  switch (base64.size()) {
    case 86: mask |= moore_mask; break;
    case 22: mask |= hexagonal_mask; break;
    case 6: mask |= von_neumann_mask; break;
    default:
      throw BadRule("MAP needs 86, 22 or 6 base64 characters, not " +
                    std::to_string(base64.size()));
  }
  std::string bits;
  const std::size_t byte_count = (std::size_t{1} << std::popcount(mask)) / 8;
  if (!absl::Base64Unescape({base64.data(), base64.size()}, &bits) || bits.size() != byte_count) {
    throw BadRule("what follows MAP is not base64");
  }
  const auto alive = [&](unsigned cells) {
    // The index is the cells that count, in reading order; except that Golly takes a hexagonal
    // neighbourhood's rows from the bottom up.
    const Symmetry order = base64.size() == 22 ? Symmetry::flip_y : Symmetry::identity;
    const unsigned counted = transform_neighbourhood(mask, order);
    cells = transform_neighbourhood(cells, order);
    unsigned index = 0;
    for (unsigned cell = cell_bit(-1, -1); cell != 0; cell >>= 1) {
      if ((counted & cell) != 0) index = 2 * index + ((cells & cell) != 0 ? 1 : 0);
    }
    return (static_cast<unsigned char>(bits[index / 8]) >> (7 - index % 8) & 1) != 0;
  };
  return {tabulate(alive), "MAP" + absl::Base64Escape(bits).substr(0, base64.size()),
          mask & ~centre_bit};
}

}  // namespace hashlife
