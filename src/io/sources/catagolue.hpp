// The soups of Catagolue's square symmetries and strips. Pure functions.
#pragma once

#include <string_view>

#include "engine/geometry/cells.hpp"

namespace hashlife {

/// Such as C1, D4_+2 or 8x32. G and H, which mark searches on graphics cards, stand for C and D.
[[nodiscard]] bool is_catagolue_symmetry(std::string_view name);

/// The width and height of a soup. Throws InputError for an unknown name, as does the next.
[[nodiscard]] Cell catagolue_size(std::string_view symmetry, std::string_view id);

/// The soup as Catagolue shows it, counted from (0, 0).
[[nodiscard]] Cells catagolue_soup(std::string_view symmetry, std::string_view id);

}  // namespace hashlife
