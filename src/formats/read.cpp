#include "formats/read.hpp"

#include <algorithm>
#include <array>

#include "base/process_memory.hpp"
#include "base/strings.hpp"
#include "engine/engine.hpp"
#include "engine/placing.hpp"
#include "formats/codec.hpp"
#include "formats/rle_header.hpp"
#include "hashlife/error.hpp"
#include "quadtree/tree.hpp"

namespace hashlife {
namespace {

Rule rule_of(const Reading& reading, const Text& text, const ReadOptions& options) {
  Rule rule = options.rule.value_or(Rule());
  try {
    if (!options.rule && !reading.rule.empty()) rule = Rule(reading.rule);
    if (!options.rule && !reading.grid.empty()) {
      rule = Rule(rule.unbounded().name() + ":" + reading.grid);
    }
  } catch (const InputError& error) {
    text.fail(reading.rule_at != nullptr ? reading.rule_at : text.view().data(), error.what());
  }
  return options.grid ? Rule(rule.unbounded().name() + ":" + *options.grid) : rule;
}

/// Puts a pattern on its bounded grid: where Golly would, and else in the middle if it fits there.
void place_on_grid(Reading& reading, const Text& text, const Rule& rule, const Grid& grid) {
  Store& store = reading.store;
  if (reading.frame) {
    auto [width, height] = *reading.frame;
    const auto fits = [](std::int64_t size, std::int64_t side) {
      return size > 0 && (side == 0 || size <= side);
    };
    if (!fits(width, grid.width) || !fits(height, grid.height)) {
      width = grid.width;
      height = grid.height;
    }
    reading.tree = shift(store, reading.tree, -(width / 2), -(height / 2));
  }
  const std::string source(text.source());
  std::optional<Point> move;
  try {
    move = shift_onto_grid(bounding_box(store, reading.tree), rule);
  } catch (const InputError& error) {
    throw InputError(source + ": " + error.what());
  }
  if (!move) return;
  reading.tree = shift(store, reading.tree, move->x, move->y);
  reading.warnings.push_back(source +
                             ": the pattern lay outside the grid, and was moved to its middle");
}

/// The line that shows a text to be one of Golly's scripts; a null view if none does. A script has
/// runs in its strings, but they are only the parts of what it builds.
std::string_view script_line(const Text& text) {
  constexpr auto openings =
      std::to_array<std::string_view>({"importgolly", "fromgollyimport", "importglife", "fromglife",
                                       "importlifelib", "usestrict;"});
  constexpr auto calls = std::to_array<std::string_view>(
      {"=golly()", "require\"gplus", "require(\"gplus", "g.parse(", ".putcells(", "g_putcells(",
       "=pattern(", "g.setrule(", "g.new("});
  constexpr std::size_t searched = std::size_t{1} << 16;
  const Text start = text.before(text.view().data() + std::min(text.view().size(), searched));
  for (const std::string_view untrimmed : start) {
    const std::string_view line = trim(untrimmed);
    if (line.starts_with("[M2]") || is_rle_header(start, line)) break;
    if (line.starts_with('#') || line.starts_with('!')) continue;
    std::string code(line);
    std::erase_if(code, is_blank);
    if (std::ranges::any_of(openings, [&](auto mark) { return code.starts_with(mark); }) ||
        std::ranges::any_of(calls, [&](auto mark) { return code.find(mark) != npos; })) {
      return line;
    }
  }
  return {};
}

[[noreturn]] void refuse_unrecognised(const Text& text) {
  const std::string_view first =
      text.find_line([](std::string_view line) { return !line.empty(); });
  if (first.empty()) throw InputError(std::string(text.source()) + ": the file is empty");
  if (first.starts_with("@RULE")) text.fail(first.data(), "this is a rule file, not a pattern");
  const bool html =
      starts_with_any_case(first, "<!doctype") || starts_with_any_case(first, "<html");
  text.fail(first.data(), html ? "this is a web page, not a pattern"
                               : "no pattern in a known format starts with " + quote(first));
}

}  // namespace

DecodedFile::DecodedFile(Bytes raw, std::string its_name)
    : name(std::move(its_name)),
      bytes(decode_text(std::move(raw), name, warnings)),
      line_index(Text::line_index(bytes.view())) {}

Document DecodedFile::read(const Universe& universe, const Text& part,
                           const ReadOptions& options) const {
  Document document = read_text(universe, part, options);
  document.warnings.insert(document.warnings.begin(), warnings.begin(), warnings.end());
  return document;
}

DecodedFile decoded(std::string_view contents, std::string name) {
  Bytes bytes;
  bytes.append(contents);
  return {std::move(bytes), std::move(name)};
}

DecodedFile decoded_file(const std::string& path) {
  const std::string name = path == "-" ? "standard input" : path;
  try {
    return {read_file(path, name), name};
  } catch (const OverLimit&) {
    throw MemoryError(name + ": its text does not fit in the memory limit");
  }
}

std::vector<Text> pattern_parts(const Text& text) {
  std::vector<Text> parts = text.code_blocks();
  std::erase_if(parts, [](const Text& block) {
    return recognise(block) == nullptr || !script_line(block).empty();
  });
  if (parts.empty()) parts.push_back(text);
  return parts;
}

std::vector<Text> split_patterns(const Text& text) {
  if (!script_line(text).empty()) return {text};
  return apgcode_codec.recognise(text) && !has_rle_header(text) ? split_apgcodes(text)
                                                                : split_rle(text);
}

Document read_text(const Universe& universe, const Text& whole, const ReadOptions& options) {
  const std::vector<Text> parts = pattern_parts(whole);
  const Text& text = parts.front();
  if (const std::string_view line = script_line(text); !line.empty() && !options.format) {
    text.fail(line.data(),
              "this is a script, not a pattern; run it in Golly, and save what it makes");
  }
  const Codec* const codec = options.format ? &codec_for(*options.format) : recognise(text);
  if (codec == nullptr || trim(text.view()).empty()) refuse_unrecognised(text);

  const Access access(universe);
  return access.store().build([&] {
    Reading reading(access.store());
    try {
      codec->read(text, reading);
    } catch (const InputError&) {
      // Strange states are better explained by a rule that we do not support.
      std::ignore = rule_of(reading, text, options);
      throw;
    }
    const Rule rule = rule_of(reading, text, options);
    if (const std::optional<Grid>& grid = rule.grid()) place_on_grid(reading, text, rule, *grid);
    if (parts.size() > 1) {
      reading.warnings.push_back(text.locate(
          parts[1].view().data(), "another pattern starts here; only the first was read"));
    }
    return Document{access.pattern(reading.tree, rule, reading.generation),
                    std::move(reading.metadata), codec->format, std::move(reading.warnings)};
  });
}

Document parse(const Universe& universe, std::string_view contents, const ReadOptions& options,
               std::string_view source) {
  const DecodedFile file = decoded(contents, std::string(source));
  return file.read(universe, file.text(), options);
}

}  // namespace hashlife
