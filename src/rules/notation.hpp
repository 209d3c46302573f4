// The notations for rules and grids. Each parser throws BadRule; Rule adds the text to the cause.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "hashlife/rule.hpp"

namespace hashlife {

class BadRule : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Transitions {
  Rule::Table table;
  std::string name;  ///< Canonical.
};

/// B/S and S/B, with Hensel's letters or an H or V suffix.
[[nodiscard]] Transitions parse_birth_survival(std::string_view text);

/// What follows "MAP".
[[nodiscard]] Transitions parse_map(std::string_view base64);

/// What follows the colon. Empty if both sides are unbounded.
[[nodiscard]] std::optional<Grid> parse_grid(std::string_view text);
[[nodiscard]] std::string grid_name(const Grid& grid);

}  // namespace hashlife
