#include "engine/rules/rule_file.hpp"

#include <algorithm>
#include <map>

#include "base/strings.hpp"
#include "engine/rules/colours.hpp"
#include "engine/rules/definition.hpp"
#include "hashlife/error.hpp"

namespace hashlife {
namespace {

using Sections = std::map<std::string_view, std::vector<RuleLine>>;

/// Only the first section of each name counts, and @TABLE and @TREE count as one name.
Sections sections_of(std::string_view text, std::string_view source, std::size_t line_number) {
  Sections sections;
  std::vector<RuleLine>* open = nullptr;
  for (const std::string_view whole : split(text, '\n')) {
    const RuleLine line{trim(whole.substr(0, whole.find('#'))), source, line_number++};
    if (line.text.starts_with('@')) {
      const std::string_view name = line.words().front();
      const bool wanted = name == "@TABLE" || name == "@TREE" || name == "@COLORS";
      const auto [section, added] = sections.try_emplace(name == "@TREE" ? "@TABLE" : name);
      open = wanted && added ? &section->second : nullptr;
    }
    if (open != nullptr && !line.text.empty()) open->push_back(line);
  }
  return sections;
}

/// A line gives a state and its colour, or the two ends of a gradient. Any other is passed over.
void read_colours(std::span<const RuleLine> lines, RuleFile& file) {
  for (int state = 0; state < file.states; ++state) {
    file.colours.push_back(default_colour(state, file.states));
  }
  for (const RuleLine& line : lines) {
    std::vector<std::uint8_t> numbers;
    for (const std::string_view word : line.words(",")) {
      const std::int64_t number = parse_int64(word).value_or(-1);
      if (number < 0 || number > 255) break;
      numbers.push_back(static_cast<std::uint8_t>(number));
    }
    if (numbers.size() >= 6) {
      for (int state = 1; state < file.states; ++state) {
        file.colours[static_cast<std::size_t>(state)] =
            gradient({numbers[0], numbers[1], numbers[2]}, {numbers[3], numbers[4], numbers[5]},
                     state, file.states);
      }
    } else if (numbers.size() >= 4 && numbers[0] < file.states) {
      file.colours[numbers[0]] = {numbers[1], numbers[2], numbers[3]};
    }
  }
}

}  // namespace

void RuleLine::fail(const std::string& cause) const {
  throw InputError(std::string(source) + ":" + std::to_string(line_number) + ": " + cause);
}

std::vector<std::string_view> RuleLine::words(std::string_view separators) const {
  const std::string breaks = " \t" + std::string(separators);
  std::vector<std::string_view> found;
  for (std::size_t end = 0, start = 0; (start = text.find_first_not_of(breaks, end)) != npos;) {
    end = text.find_first_of(breaks, start);
    found.push_back(text.substr(start, end - start));
  }
  return found;
}

int RuleLine::number(std::string_view word, std::string_view what, int least, int most) const {
  const std::optional<std::int64_t> value = parse_int64(word);
  if (!value || *value < least || *value > most) {
    fail("expected " + std::string(what) + " from " + std::to_string(least) + " to " +
         std::to_string(most) + ", not " + quote(word));
  }
  return static_cast<int>(*value);
}

std::optional<Rule> parse_rule_file(std::string_view text, std::string_view name,
                                    std::string_view source, bool embedded,
                                    std::size_t first_line) {
  Sections sections = sections_of(text, source, first_line);
  const std::vector<RuleLine>& lines = sections["@TABLE"];
  if (lines.empty()) return std::nullopt;
  auto file = std::make_shared<RuleFile>();
  (lines.front().text.starts_with("@TABLE") ? read_table_section : read_tree_section)(lines, *file);
  if (file->function->next({}) != 0) {
    lines.front().fail("empty space comes alive in this rule, which is not supported");
  }
  read_colours(sections["@COLORS"], *file);
  file->text = text;
  file->embedded = embedded;

  Rule::Definition definition;
  definition.family = Rule::Family::rule_file;
  definition.states = file->states;
  definition.stem = name;
  definition.neighbours = file->neighbours;
  definition.file = std::move(file);
  return Rule(std::move(definition));
}

}  // namespace hashlife
