#include "hashlife/rule.hpp"

#include <algorithm>
#include <array>

#include "base/strings.hpp"
#include "hashlife/error.hpp"
#include "rules/notation.hpp"

namespace hashlife {
namespace {

/// Keys are in lower case, without spaces or punctuation.
constexpr auto named_rules = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"life", "B3/S23"},
    {"conway", "B3/S23"},
    {"conwayslife", "B3/S23"},
    {"2x2", "B36/S125"},
    {"34life", "B34/S34"},
    {"amoeba", "B357/S1358"},
    {"anneal", "B4678/S35678"},
    {"antilife", "B0123478/S01234678"},
    {"coral", "B3/S45678"},
    {"dayandnight", "B3678/S34678"},
    {"daynight", "B3678/S34678"},
    {"diamoeba", "B35678/S5678"},
    {"drylife", "B37/S23"},
    {"eightlife", "B3/S238"},
    {"gnarl", "B1/S1"},
    {"highlife", "B36/S23"},
    {"honeylife", "B38/S238"},
    {"justfriends", "B2-a/S12"},
    {"lifewithoutdeath", "B3/S012345678"},
    {"longlife", "B345/S5"},
    {"maze", "B3/S12345"},
    {"mazectric", "B3/S1234"},
    {"morley", "B368/S245"},
    {"move", "B368/S245"},
    {"pedestrianlife", "B38/S23"},
    {"replicator", "B1357/S1357"},
    {"seeds", "B2/S"},
    {"serviettes", "B234/S"},
    {"tlife", "B3/S2-i34q"},
});

std::string name_key(std::string_view text) {
  std::string key = to_lower(text);
  std::erase_if(key, [](char c) { return std::string_view(" -_'&").find(c) != std::string::npos; });
  return key;
}

bool letter_then_digit(std::string_view text, char letter) {
  return text.size() > 1 && text[0] == letter && is_digit(text[1]);
}

[[noreturn]] void refuse_family(const std::string& family) {
  throw BadRule(family + " are not supported, only two-state rules on the 3x3 neighbourhood");
}

/// Names the family of a rule that we know of and cannot run.
void refuse_other_families(std::string_view text) {
  const std::string lower = to_lower(text);
  const auto commas = std::ranges::count(lower, ',');
  if (commas >= 2 && (letter_then_digit(lower, 'r') || is_digit(lower[0]))) {
    refuse_family("Larger than Life rules");
  }
  if (std::ranges::count(lower, '/') == 2 || letter_then_digit(lower, 'g')) {
    refuse_family("Generations rules");
  }
  if (letter_then_digit(lower, 'w')) refuse_family("Wolfram's one-dimensional rules");
  if (letter_then_digit(lower, 'm') && commas > 0) refuse_family("Margolus rules");
  const bool marked = lower[0] == 'b' || lower[0] == 's';
  const bool is_word = lower.size() > 1 &&
                       absl::ascii_isalpha(static_cast<unsigned char>(lower[0])) &&
                       lower.find('/') == std::string::npos &&
                       !(marked && lower.find_first_of("0123456789bs_ ", 1) == 1);
  if (is_word) refuse_family("no built-in rule has this name, and rule tables");
}

Transitions parse_transitions(std::string_view text) {
  if (text.empty()) throw BadRule("expected a rule such as B3/S23");
  const std::string key = name_key(text);
  for (const auto& [name, notation] : named_rules) {
    if (key == name) return parse_birth_survival(notation);
  }
  if (starts_with_any_case(text, "map")) {
    // Base64 has slashes of its own, so only the length tells a trailing number of states.
    const std::size_t slash = text.rfind('/');
    const bool whole_map_before = slash == 3 + 86 || slash == 3 + 22 || slash == 3 + 6;
    const bool whole_map = text.size() == 3 + 86 || text.size() == 3 + 22;
    if (whole_map_before && !whole_map && all_digits(text.substr(slash + 1))) {
      refuse_family("Generations rules");
    }
    return parse_map(text.substr(3));
  }
  refuse_other_families(text);
  return parse_birth_survival(text);
}

}  // namespace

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
