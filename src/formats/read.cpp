// From a source's name to a Document.
#include <algorithm>
#include <memory>

#include "base/embedded.hpp"
#include "base/numbers.hpp"
#include "base/strings.hpp"
#include "engine/engine.hpp"
#include "formats/apgcode.hpp"
#include "formats/bytes.hpp"
#include "formats/codec.hpp"
#include "formats/soup.hpp"
#include "hashlife/error.hpp"
#include "quadtree/tree.hpp"
#include "stepping/topology.hpp"

namespace hashlife {
namespace {

namespace fs = std::filesystem;

/// A source's decoded text.
struct File {
  std::string name;
  Bytes bytes;

  [[nodiscard]] Text text() const { return {bytes.view(), name}; }
};

File decoded(std::string_view contents, std::string name) {
  Bytes bytes;
  bytes.append(contents);
  bytes = decode_text(std::move(bytes), name);
  return {std::move(name), std::move(bytes)};
}

std::string_view builtin_name(const EmbeddedFile& file) {
  return file.first.substr(0, file.first.rfind('.'));
}

const EmbeddedFile* find_builtin(std::string_view name) {
  const std::span<const EmbeddedFile> files = builtin_pattern_files();
  const auto found = std::ranges::find(files, to_lower(name), builtin_name);
  return found == files.end() ? nullptr : &*found;
}

/// What to try instead of a source that names nothing; it may be empty.
std::string advice_on(const std::string& source) {
  if (source.find("://") != std::string::npos) return "; download the file first";
  const auto letters = [](std::string_view name) {
    std::string kept = to_lower(name);
    std::erase_if(kept, [](char c) { return c == '-' || c == '_' || c == ' '; });
    return kept;
  };
  const std::string wanted = letters(source);
  std::string names;
  for (const EmbeddedFile& file : builtin_pattern_files()) {
    if (wanted.size() >= 3 && letters(builtin_name(file)).find(wanted) != std::string::npos) {
      names += (names.empty() ? "" : " or ") + std::string(builtin_name(file));
    }
  }
  return names.empty() ? "" : "; did you mean " + names + "?";
}

File open_source(const std::string& source) {
  std::error_code error;
  const bool exists = fs::exists(source, error);
  const EmbeddedFile* const builtin = find_builtin(source);
  const bool is_file = exists && !(builtin != nullptr && fs::is_directory(source, error));
  if (source == "-" || is_file || error == std::errc::permission_denied) {
    const std::string name = source == "-" ? "standard input" : source;
    return {name, decode_text(read_file(source, name), name)};
  }
  if (builtin != nullptr) return decoded(builtin->second, source);
  if (source.starts_with(soup_prefix)) return decoded(soup_rle(source), source);
  if (looks_like_apgcode(source) && source.find('.') == std::string::npos) {
    return decoded(source, source);
  }
  if (source.find_first_of("$!\n") != std::string::npos) {
    return decoded(source, source.size() <= 40 && source.find('\n') == std::string::npos
                               ? source
                               : quote(source));
  }
  throw InputError(source + ": no such file or built-in pattern" + advice_on(source));
}

Rule rule_of(const Reading& reading, const Text& text, const ReadOptions& options) {
  Rule rule = options.rule.value_or(Rule());
  try {
    if (!options.rule && !reading.rule.empty()) rule = Rule(reading.two_state_rule());
    if (!options.rule && !reading.grid.empty()) {
      rule = Rule(rule.unbounded().name() + ":" + reading.grid);
    }
  } catch (const InputError& error) {
    text.fail(reading.rule.empty() ? text.view().data() : reading.rule.data(), error.what());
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
  const std::optional<Rect> box = bounding_box(store, reading.tree);
  if (!box || clearance(grid, *box) >= 0) return;
  const Rect centred{-(box->width / 2), -(box->height / 2), box->width, box->height};
  const std::string source(text.source());
  if (clearance(grid, centred) < 0) {
    throw InputError(source + ": the pattern is " + box->width.str() + " x " + box->height.str() +
                     " cells, which does not fit the grid of " + rule.name());
  }
  reading.tree = shift(store, reading.tree, centred.x - box->x, centred.y - box->y);
  reading.warnings.push_back(source +
                             ": the pattern lay outside the grid, and was moved to its middle");
}

/// The parts of a text that hold patterns: its code blocks, or failing that the whole of it.
std::vector<Text> pattern_parts(const Text& text) {
  std::vector<Text> parts = text.code_blocks();
  std::erase_if(parts, [](const Text& block) { return recognise(block) == nullptr; });
  if (parts.empty()) parts.push_back(text);
  return parts;
}

[[noreturn]] void refuse_unrecognised(const Text& text) {
  const std::string_view first =
      text.find_line([](std::string_view line) { return !line.empty(); });
  if (first.empty()) throw InputError(std::string(text.source()) + ": the file is empty");
  const bool html =
      starts_with_any_case(first, "<!doctype") || starts_with_any_case(first, "<html");
  text.fail(first.data(), html ? "this is a web page, not a pattern"
                               : "no pattern in a known format starts with " + quote(first));
}

Document read_text(const Universe& universe, const Text& whole, const ReadOptions& options) {
  const std::vector<Text> parts = pattern_parts(whole);
  const Text& text = parts.front();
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

Source failing_source(const std::string& name) {
  return {name,
          [failure = std::current_exception()](const Universe&, const ReadOptions&) -> Document {
            std::rethrow_exception(failure);
          }};
}

void list_file(const std::string& source, std::vector<Source>& sources) {
  std::shared_ptr<const File> file;
  try {
    file = std::make_shared<const File>(open_source(source));
  } catch (const InputError&) {
    sources.push_back(failing_source(source));
    return;
  }
  std::vector<Text> pieces;
  for (const Text& part : pattern_parts(file->text())) {
    std::ranges::copy(split_rle(part), std::back_inserter(pieces));
  }
  // A file that can be read again need not stay in memory while the rest of a folder is listed.
  if (std::error_code ignored; pieces.size() == 1 && fs::is_regular_file(source, ignored)) {
    sources.push_back({source, [source](const Universe& universe, const ReadOptions& options) {
                         return load(universe, source, options);
                       }});
    return;
  }
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const auto read = [file, piece = pieces[i]](const Universe& universe,
                                                const ReadOptions& options) {
      return read_text(universe, piece, options);
    };
    sources.push_back({pieces.size() == 1 ? source : source + "#" + std::to_string(i + 1), read});
  }
}

void list_folder(const fs::path& folder, std::vector<Source>& sources) {
  std::vector<fs::directory_entry> entries;
  try {
    std::error_code error;
    entries.assign(fs::directory_iterator(folder, error), {});
    if (error) throw InputError(folder.string() + ": " + error.message());
  } catch (const std::runtime_error&) {
    sources.push_back(failing_source(folder.string()));
  }
  std::ranges::sort(entries, {}, &fs::directory_entry::path);
  for (const fs::directory_entry& entry : entries) {
    std::error_code ignored;
    if (entry.path().filename().string().starts_with('.') || entry.is_other(ignored)) continue;
    if (!entry.is_directory(ignored)) {
      list_file(entry.path().string(), sources);
    } else if (!entry.is_symlink(ignored)) {  // Links to folders could go round in circles.
      list_folder(entry, sources);
    }
  }
}

}  // namespace

Document parse(const Universe& universe, std::string_view contents, const ReadOptions& options,
               std::string_view source) {
  return read_text(universe, decoded(contents, std::string(source)).text(), options);
}

Document load(const Universe& universe, const std::string& source, const ReadOptions& options) {
  return read_text(universe, open_source(source).text(), options);
}

std::vector<Source> sources_in(const std::string& source) {
  std::vector<Source> sources;
  if (std::error_code ignored; fs::is_directory(source, ignored)) {
    list_folder(source, sources);
  } else {
    list_file(source, sources);
  }
  return sources;
}

Document builtin(const Universe& universe, std::string_view name) {
  const EmbeddedFile* const file = find_builtin(name);
  if (file == nullptr) throw InputError("no built-in pattern is called " + quote(name));
  return parse(universe, file->second, {}, name);
}

std::vector<std::string> builtin_names() {
  std::vector<std::string> names;
  for (const EmbeddedFile& file : builtin_pattern_files()) names.emplace_back(builtin_name(file));
  return names;
}

}  // namespace hashlife
