// From a source's name to its patterns: a file, a folder, a built-in pattern, a soup or plain text.
#include <algorithm>
#include <memory>

#include "base/strings.hpp"
#include "formats/apgcode.hpp"
#include "formats/codec.hpp"
#include "formats/read.hpp"
#include "hashlife/error.hpp"
#include "loading/builtin.hpp"
#include "search/soup.hpp"

namespace hashlife {
namespace {

namespace fs = std::filesystem;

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

DecodedFile open_source(const std::string& source) {
  std::error_code error;
  const bool exists = fs::exists(source, error);
  const EmbeddedFile* const builtin = find_builtin(source);
  const bool is_file = exists && !(builtin != nullptr && fs::is_directory(source, error));
  if (source == "-" || is_file || error == std::errc::permission_denied) {
    return decoded_file(source);
  }
  if (builtin != nullptr) return decoded(builtin->second, source);
  if (source.starts_with(soup_prefix)) return decoded(soup_rle(source), source);
  if ((looks_like_apgcode(source) && source.find('.') == std::string::npos) ||
      is_catagolue_object(source)) {
    return decoded(source, source);
  }
  if (source.find_first_of("$!\n") != std::string::npos) {
    return decoded(source, source.size() <= 40 && source.find('\n') == std::string::npos
                               ? source
                               : quote(source));
  }
  throw InputError(source + ": no such file or built-in pattern" + advice_on(source));
}

Source failing_source(const std::string& name) {
  return {name,
          [failure = std::current_exception()](const Universe&, const ReadOptions&) -> Document {
            std::rethrow_exception(failure);
          }};
}

void list_file(const std::string& source, std::vector<Source>& sources) {
  std::shared_ptr<const DecodedFile> file;
  try {
    file = std::make_shared<const DecodedFile>(open_source(source));
  } catch (const Error&) {
    sources.push_back(failing_source(source));
    return;
  }
  std::vector<Text> pieces;
  for (const Text& part : pattern_parts(file->text())) {
    std::ranges::copy(split_patterns(part), std::back_inserter(pieces));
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
      return file->read(universe, piece, options);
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

Document load(const Universe& universe, const std::string& source, const ReadOptions& options) {
  const DecodedFile file = open_source(source);
  return file.read(universe, file.text(), options);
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

}  // namespace hashlife
