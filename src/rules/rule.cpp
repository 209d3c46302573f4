#include "hashlife/rule.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "hashlife/error.hpp"
#include "rules/notation.hpp"

namespace hashlife {
namespace {

/// A Generations rule of two states is an ordinary one: this takes the count of states off it.
std::string without_two_states(std::string_view text) {
  std::string lower = to_lower(text);
  if (lower.starts_with("g2b")) return lower.substr(2);
  const std::size_t end = lower.find_last_not_of("hv") + 1;
  const auto slashes = std::ranges::count(lower, '/');
  for (const std::string_view states : {"/2", "/c2", "/g2", "g2"}) {
    if (lower.substr(0, end).ends_with(states) && (slashes == 2 || !states.starts_with('/'))) {
      return lower.erase(end - states.size(), states.size());
    }
  }
  return std::string(text);
}

/// Base64 has slashes of its own, so only the length tells a trailing number of states.
Transitions parse_map_with_states(std::string_view text) {
  const std::size_t slash = std::min(text.rfind('/'), text.size());
  const std::size_t length = text.substr(0, slash).find_last_not_of('=') + 1;
  const std::string_view states = text.substr(std::min(slash + 1, text.size()));
  const bool whole_map_before = length == 86 || length == 22 || length == 6;
  if (!whole_map_before || text.size() == 86 || text.size() == 22 || !all_digits(states)) {
    return parse_map(text);
  }
  if (states != "2") refuse_family("Generations rules");
  return parse_map(text.substr(0, slash));
}

Transitions parse_transitions(std::string_view text) {
  if (text.empty()) throw BadRule("expected a rule such as B3/S23");
  text = trim(text.substr(0, text.size() - marks_suffix(text).size()));
  if (text.empty()) text = "Life";  // LifeViewer's bare History.
  text = rule_named(text).value_or(text);
  if (starts_with_any_case(text, "map")) {
    refuse_other_families(text);
    return parse_map_with_states(text.substr(3));
  }
  const std::string plain = without_two_states(text);
  if (plain.empty()) throw BadRule("expected a rule such as B3/S23");
  refuse_other_families(plain);
  return parse_birth_survival(plain);
}

}  // namespace

std::string_view marks_suffix(std::string_view rule) {
  const std::string name = to_lower(trim(rule.substr(0, rule.find(':'))));
  for (const std::string_view suffix : {"history", "super"}) {
    if (name.ends_with(suffix)) return suffix;
  }
  return {};
}

struct Rule::Definition {
  Transitions transitions;
  std::optional<Grid> grid;
  std::string name;
};

Rule::Rule() {
  static const Rule life("B3/S23");
  definition_ = life.definition_;
}

Rule::Rule(std::string_view text) {
  try {
    const std::size_t colon = text.find(':');
    Definition definition{parse_transitions(trim(text.substr(0, colon))), std::nullopt, {}};
    if (colon != std::string_view::npos) definition.grid = parse_grid(trim(text.substr(colon + 1)));
    definition.name = definition.transitions.name;
    if (definition.grid) definition.name += ":" + grid_name(*definition.grid);
    definition_ = std::make_shared<const Definition>(std::move(definition));
  } catch (const BadRule& bad) {
    throw InputError("rule " + quote(text) + ": " + bad.what());
  }
}

const std::string& Rule::name() const { return definition_->name; }
const Rule::Table& Rule::table() const { return definition_->transitions.table; }
const std::optional<Grid>& Rule::grid() const { return definition_->grid; }
Rule Rule::unbounded() const { return grid() ? Rule(definition_->transitions.name) : *this; }

}  // namespace hashlife
