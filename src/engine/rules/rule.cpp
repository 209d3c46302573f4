#include "hashlife/rule.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "engine/rules/notation.hpp"
#include "engine/rules/ranged_rule.hpp"
#include "engine/rules/rule_file.hpp"
#include "engine/rules/super.hpp"
#include "hashlife/error.hpp"

namespace hashlife {
namespace {

Rule::Definition parse_with_grid(std::string_view text) try {
  const std::size_t colon = text.find(':');
  Rule::Definition definition = parse_rule(trim(text.substr(0, colon)));
  if (colon != npos) definition.grid = parse_grid(trim(text.substr(colon + 1)));
  return definition;
} catch (const BadRule& bad) {
  throw InputError("rule " + quote(text) + ": " + bad.what());
}

/// As in Golly, a side grows until no cell is its own neighbour.
void widen_for_range(Grid& grid, int range) {
  for (std::int64_t* const side : {&grid.width, &grid.height}) {
    if (*side != 0) *side = std::max(*side, 2 * std::int64_t{range});
  }
}

/// Why the rule's kernel cannot serve its grid, if it cannot.
std::string grid_obstacle(const Rule::Definition& rule) {
  if (!(rule.ranged || rule.fills_space) || !rule.grid) return "";
  const Grid& grid = *rule.grid;
  if (!is_plane_or_unshifted_torus(grid)) {
    return "the grid of such a rule must be a plane or an unshifted torus";
  }
  // On any other, the triangles do not meet at the seam, or programs differ on which way they
  // point.
  const bool seam_fits = grid.shape == Grid::Shape::plane || (grid.width | grid.height) % 2 == 0;
  if (rule.ranged && rule.ranged->stencils.size() > 1 &&
      (!seam_fits || (grid.width / 2 + grid.height / 2) % 2 != 0)) {
    return "a triangular neighbourhood needs a grid whose sides are even, and add up to a "
           "multiple of 4";
  }
  return "";
}

}  // namespace

Rule::Rule() {
  static const Rule life("B3/S23");
  definition_ = life.definition_;
}

Rule::Rule(std::string_view text) : Rule(parse_with_grid(text)) {}

Rule::Rule(Definition definition) {
  if (definition.ranged && definition.grid) {
    widen_for_range(*definition.grid, definition.ranged->range);
  }
  const std::string grid = definition.grid ? ":" + grid_name(*definition.grid) : "";
  definition.full_name = definition.name = definition.stem + grid;
  if (definition.family == Family::history || definition.family == Family::super) {
    const bool history = definition.family == Family::history;
    definition.states = history ? 7 : 26;
    definition.full_name = (definition.stem == "B3/S23" ? "Life" : definition.stem) +
                           (history ? "History" : "Super") + grid;
    if (!history && !definition.walls_only && !strobes(definition.table)) {
      definition.function = super_function(definition.table, definition.neighbours);
    }
  }
  const std::string obstacle = grid_obstacle(definition);
  const bool is_contained = definition.fills_space && definition.grid &&
                            definition.grid->width != 0 && definition.grid->height != 0;
  definition.obstacle = is_contained ? "" : definition.refusal;
  if (!obstacle.empty()) {
    definition.obstacle = "rule " + quote(definition.full_name) + ": " + obstacle;
  }
  definition_ = std::make_shared<const Definition>(std::move(definition));
}

const std::string& Rule::name() const { return definition_->name; }
const std::string& Rule::full_name() const { return definition_->full_name; }
Rule::Family Rule::family() const { return definition_->family; }
int Rule::states() const { return definition_->states; }
int Rule::range() const { return definition_->ranged ? definition_->ranged->range : 1; }
const Rule::Table& Rule::table() const { return definition_->table; }
const std::optional<Grid>& Rule::grid() const { return definition_->grid; }

std::string_view Rule::file_text() const {
  return definition_->file ? std::string_view(definition_->file->text) : std::string_view();
}

Rule Rule::unbounded() const {
  if (!grid()) return *this;
  Definition changed = *definition_;
  changed.grid.reset();
  return Rule(std::move(changed));
}

Rule Rule::with_grid(std::string_view grid) const try {
  Definition changed = *definition_;
  changed.grid = parse_grid(trim(grid));
  return Rule(std::move(changed));
} catch (const BadRule& bad) {
  throw InputError("rule " + quote(definition_->stem + ":" + std::string(grid)) + ": " +
                   bad.what());
}

void Rule::check_runs() const {
  if (!definition_->obstacle.empty()) throw InputError(definition_->obstacle);
}

bool Rule::acts_like(const Rule& other) const {
  const auto is_two_state = [](const Rule& rule) { return rule.has_marks() || rule.is_plain(); };
  return grid() == other.grid() &&
         (is_two_state(*this) && is_two_state(other) ? table() == other.table()
                                                     : same_transitions(*this, other));
}

bool same_transitions(const Rule& a, const Rule& b) {
  const Rule::Definition& first = a.definition();
  const Rule::Definition& second = b.definition();
  if (first.family != second.family || first.states != second.states) return false;
  switch (first.family) {
    case Rule::Family::two_state:
    case Rule::Family::generations: return first.table == second.table;
    case Rule::Family::history:
    case Rule::Family::super:
      return first.table == second.table && first.neighbours == second.neighbours &&
             first.walls_only == second.walls_only;
    case Rule::Family::rule_file:
      return first.file == second.file || a.file_text() == b.file_text();
    case Rule::Family::larger_than_life:
      return first.ranged == second.ranged ||
             (first.table == second.table && *first.ranged == *second.ranged);
    case Rule::Family::von_neumann:
    case Rule::Family::unknown: break;
  }
  return first.stem == second.stem;
}

bool is_triangular(const Rule& rule) {
  return rule.definition().ranged && rule.definition().ranged->stencils.size() > 1;
}

bool is_plane_or_unshifted_torus(const Grid& grid) {
  return grid.shape == Grid::Shape::plane ||
         grid == Grid{Grid::Shape::torus, grid.width, grid.height};
}

Rule with_marks(const Rule& rule, Rule::Family family, bool walls_only) {
  Rule::Definition changed = rule.definition();
  changed.family = family;
  changed.states = 2;
  changed.function.reset();
  changed.walls_only = walls_only;
  return Rule(std::move(changed));
}

Rule unknown_rule(std::string_view name, std::string refusal) {
  Rule::Definition definition;
  definition.family = Rule::Family::unknown;
  definition.states = max_states;
  definition.stem = name;
  definition.refusal = std::move(refusal);
  return Rule(std::move(definition));
}

}  // namespace hashlife
