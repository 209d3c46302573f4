#include "hashlife/rule.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "engine/rules/notation.hpp"
#include "engine/rules/rule_file.hpp"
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

/// Larger than Life says how many it has, where C0 and C1 mean two.
int states_named_in(std::string_view name) {
  const std::string lower = to_lower(name);
  const std::vector<std::string_view> fields = split(lower, ',');
  if (fields.size() < 3 || !fields[0].starts_with('r') || !fields[1].starts_with('c')) {
    return max_states;
  }
  return static_cast<int>(std::clamp<std::int64_t>(
      parse_int64(fields[1].substr(1)).value_or(max_states), 2, max_states));
}

}  // namespace

Rule::Rule() {
  static const Rule life("B3/S23");
  definition_ = life.definition_;
}

Rule::Rule(std::string_view text) : Rule(parse_with_grid(text)) {}

Rule::Rule(Definition definition) {
  const std::string grid = definition.grid ? ":" + grid_name(*definition.grid) : "";
  definition.full_name = definition.name = definition.stem + grid;
  if (definition.family == Family::history || definition.family == Family::super) {
    const bool history = definition.family == Family::history;
    definition.states = history ? 7 : 26;
    definition.full_name = (definition.stem == "B3/S23" ? "Life" : definition.stem) +
                           (history ? "History" : "Super") + grid;
  }
  definition_ = std::make_shared<const Definition>(std::move(definition));
}

const std::string& Rule::name() const { return definition_->name; }
const std::string& Rule::full_name() const { return definition_->full_name; }
Rule::Family Rule::family() const { return definition_->family; }
int Rule::states() const { return definition_->states; }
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
  if (family() == Family::unknown) throw InputError(definition_->refusal);
}

bool Rule::acts_like(const Rule& other) const {
  const auto is_two_state = [](const Rule& rule) {
    return rule.has_marks() || rule.family() == Family::two_state;
  };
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
      return first.table == second.table && first.neighbours == second.neighbours;
    case Rule::Family::rule_file:
      return first.file == second.file || a.file_text() == b.file_text();
    case Rule::Family::unknown: break;
  }
  return first.stem == second.stem;
}

Rule with_marks(const Rule& rule, Rule::Family family) {
  Rule::Definition changed = rule.definition();
  changed.family = family;
  changed.states = 2;
  return Rule(std::move(changed));
}

Rule unknown_rule(std::string_view name, std::string refusal) {
  Rule::Definition definition;
  definition.family = Rule::Family::unknown;
  definition.states = states_named_in(name);
  definition.stem = name;
  definition.refusal = std::move(refusal);
  return Rule(std::move(definition));
}

}  // namespace hashlife
