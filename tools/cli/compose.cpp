#include "hashlife/compose.hpp"

#include <absl/strings/str_join.h>

#include <algorithm>
#include <filesystem>

#include "base/strings.hpp"
#include "cli/console.hpp"
#include "cli/listing.hpp"
#include "cli/options.hpp"
#include "cli/summary.hpp"
#include "hashlife/error.hpp"
#include "hashlife/objects.hpp"
#include "report/objects_text.hpp"
#include "report/paths.hpp"

namespace hashlife::cli {
namespace {

constexpr auto joining_words = std::to_array<std::string_view>({"plus", "minus", "and", "xor"});
constexpr auto part_settings =
    std::to_array<std::string_view>({"only", "crop", "turn", "at", "shift", "gen"});

/// What was typed for one part. Its settings are kept as options, for their parsers.
struct TypedPart {
  std::string joining;
  std::string source;
  Arguments settings;
};

/// Whether it is a few letters, an equals sign and a value, and neither a file nor RLE's header.
bool looks_like_setting(const std::string& key, const std::string& word) {
  std::error_code ignored;
  return key != word && key.size() > 1 &&
         key.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == npos &&
         !std::filesystem::exists(word, ignored);
}

std::vector<TypedPart> typed_parts(const std::vector<std::string>& words) {
  std::vector<TypedPart> parts;
  std::string joining;
  for (const std::string& word : words) {
    const std::string key = word.substr(0, word.find('='));
    const bool is_setting = key != word && std::ranges::count(part_settings, key) != 0;
    if (!is_setting && looks_like_setting(key, word)) {
      const std::vector<std::string> names(part_settings.begin(), part_settings.end());
      throw InputError(quote(key) + " is no setting; they are " + absl::StrJoin(names, ", "));
    }
    if (!is_setting && std::ranges::count(joining_words, word) == 0) {
      parts.push_back({std::exchange(joining, ""), word, {}});
    } else if (parts.empty() || !joining.empty()) {
      throw InputError(quote(word) + " must follow a pattern");
    } else if (!is_setting) {
      joining = word;
    } else if (parts.back().settings.has(key)) {
      refuse_option(key, "it is given twice for " + quote(parts.back().source));
    } else {
      parts.back().settings.options.emplace(key, word.substr(key.size() + 1));
    }
  }
  if (!joining.empty()) throw InputError(quote(joining) + " must be followed by a pattern");
  return parts;
}

Placement placement_of(const Arguments& settings) {
  Placement placement;
  placement.turn = report::symmetry_named(settings.get("turn").value_or("identity"));
  if (const auto at = list_option(settings, "at", 2); !at.empty()) placement.at = {at[0], at[1]};
  if (const auto by = list_option(settings, "shift", 2); !by.empty()) {
    placement.shift = {by[0], by[1]};
  }
  placement.generations = signed_option(settings, "gen").value_or(0);
  return placement;
}

/// Empty if the control stops it.
std::optional<Pattern> placed_part(Pattern pattern, const TypedPart& part,
                                   const Control& control) try {
  const Placement placement = placement_of(part.settings);
  if (const auto area = rect_option(part.settings, "crop")) pattern = pattern.crop(*area);
  if (const auto only = part.settings.get("only")) {
    const Listing listing = list_objects(
        pattern, {.only = *only, .keep_cells = true}, [](const ListedObject&) { return true; },
        control);
    if (!listing.cells) return std::nullopt;
    pattern = *listing.cells;
  }
  return place(pattern, placement, control);
} catch (const InputError& error) {
  throw InputError(quote(part.source) + ": " + error.what());
}

Pattern joined_with(const Pattern& whole, const std::string& joining, const Pattern& part) {
  if (joining == "minus") return whole - part;
  if (joining == "and") return whole & part;
  return joining == "xor" ? whole ^ part : whole | part;
}

Exit run_compose(const Arguments& arguments) {
  const std::vector<TypedPart> parts = typed_parts(arguments.operands);
  const bool json = arguments.has("--json");
  const std::optional<std::string> output =
      json || arguments.has("--output") ? arguments.get("--output") : "-";
  check_applies(arguments, {"--format"}, output.has_value(), "-o FILE, or no --json");
  if (output) check_can_save(*output, write_options_of(arguments));
  Control control = control_of(arguments);
  const Document first = load_pattern(arguments, parts.front().source);
  const Pattern& model = first.pattern;
  // Standard input can be read only once.
  std::map<std::string, Pattern> loaded{{parts.front().source, model}};
  for (const TypedPart& part : parts) {
    if (loaded.contains(part.source)) continue;
    const Pattern piece = load_piece(arguments, model.universe(), part.source, model.rule());
    loaded.emplace(part.source, piece.with_generation(model.generation()));
  }
  control.interrupt = &catch_interrupts();
  Document result{model, {}, write_options_of(arguments).format.value_or(first.format), {}};
  for (const TypedPart& part : parts) {
    const std::optional<Pattern> placed = placed_part(loaded.at(part.source), part, control);
    if (!placed) return note_cut_short(arguments, control);
    result.pattern =
        &part == parts.data() ? *placed : joined_with(result.pattern, part.joining, *placed);
  }
  if (output) save_output(arguments, result.pattern, result);
  if (!report::is_standard_output(output)) {
    print(json ? summary(result, true) : summary(result.pattern, false));
  }
  return Exit::done;
}

}  // namespace

Command compose_command() {
  return {"compose",
          "Build a pattern from parts, each moved, turned or advanced",
          Operand{"PART",
                  "A PATTERN, then any of crop=X,Y,W,H only=KIND turn=SYMMETRY at=X,Y shift=DX,DY "
                  "gen=N, which apply in that order. A word between two parts joins them: plus "
                  "(default), minus, and, xor",
                  Operand::Count::many},
          with_input_options({{"-o,--output", "FILE", "Save the result (default: standard output)"},
                              format_option,
                              timeout_option,
                              json_option}),
          R"(
  hashlife compose snark snark only=ships gen=-43 -o two.rle
  hashlife compose block glider turn=flip_x at=10,-9 | hashlife analyse -
  hashlife compose pulsar xor pulsar gen=3 --json)",
          run_compose};
}

}  // namespace hashlife::cli
