// What stands behind a Rule.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/rules/neighbourhood.hpp"
#include "hashlife/rule.hpp"

namespace hashlife {

struct RangedRule;
struct RuleFile;
class TransitionFunction;

inline constexpr int max_states = 256;
/// Under a rule with marks, a cell in this state never changes, and kills its live neighbours.
inline constexpr int wall_state = 6;
/// Under a rule of walls only, a cell in this state is not born, and goes to state 0.
inline constexpr int barred_state = 2;

struct Rule::Definition {
  Family family = Family::two_state;
  int states = 2;
  std::string stem;  ///< The name, without marks or grid.
  Table table;
  unsigned neighbours = moore_mask;
  // A rule with either of these is stepped by it. Any other is stepped by its table.
  std::shared_ptr<const RangedRule> ranged;
  std::shared_ptr<const TransitionFunction> function;
  std::shared_ptr<const RuleFile> file;
  std::vector<Colour> colours;  ///< For each state, if a file gives them.
  bool fills_space = false;     ///< Its function brings empty space to life.
  /// A Super rule may keep only live cells, walls and barred cells: see without_idle_marks().
  bool walls_only = false;
  std::string refusal;  ///< Why an unknown rule cannot be run, or one that fills the plane.
  std::optional<Grid> grid;

  // The Rule fills these in.
  std::string name;
  std::string full_name;
  std::string obstacle;  ///< Why it cannot be run, on its grid. Empty if it can.
};

/// Whether the two take every state to the same next one, whatever their grids.
[[nodiscard]] bool same_transitions(const Rule& a, const Rule& b);

/// Whether the rule tells cells where x + y is odd from the others, so that only a move by an even
/// dx + dy keeps a pattern what it is.
[[nodiscard]] bool is_triangular(const Rule& rule);

/// These are the only grids on which a rule with a range, or one that fills space, can run.
[[nodiscard]] bool is_plane_or_unshifted_torus(const Grid& grid);

/// The two-state rule of `rule`, on its grid, as one of the first three families.
[[nodiscard]] Rule with_marks(const Rule& rule, Rule::Family family, bool walls_only = false);

/// A rule that can only be named. `name` has no grid.
[[nodiscard]] Rule unknown_rule(std::string_view name, std::string refusal);

}  // namespace hashlife
