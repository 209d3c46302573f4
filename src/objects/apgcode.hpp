// Catagolue's names for periodic objects, such as xq4_153 for the glider. Pure functions.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "geometry/cells.hpp"
#include "hashlife/geometry.hpp"
#include "hashlife/rule.hpp"

namespace hashlife {

// The body of a code is in the extended Wechsler format: strips five rows high, joined by z, with
// one base-32 digit for each column, and w, x and y for runs of empty columns.
inline constexpr std::string_view wechsler_digits = "0123456789abcdefghijklmnopqrstuvwxyz";
inline constexpr std::int64_t wechsler_strip_height = 5;

/// The symmetries under which the rule acts alike.
[[nodiscard]] std::vector<Symmetry> symmetries_of(const Rule& rule);

/// The code of a cycle: its shortest description over those symmetries and all phases. Under a
/// strobing rule only every other phase can stand for the object, so `phase_step` is then 2.
[[nodiscard]] std::string apgcode_of(const Cycle& cycle, const std::vector<Symmetry>& symmetries,
                                     std::size_t phase_step = 1, std::size_t first_phase = 0);

/// The most cells that find_apgcode() steps, over all generations.
inline constexpr std::int64_t apgcode_cell_budget = std::int64_t{1} << 23;

/// Steps the cells until they repeat, and gives that cycle's code; empty if the budget runs out
/// first. `odd` is the parity of their generation.
[[nodiscard]] std::optional<std::string> find_apgcode(const Cells& cells, const Rule& rule,
                                                      bool odd);

}  // namespace hashlife
