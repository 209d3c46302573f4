// From a source's name to its patterns: a file, a folder, a built-in pattern, a soup or plain text.
#include <algorithm>
#include <memory>

#include "analysis/objects/apgcode.hpp"
#include "base/limits.hpp"
#include "base/memory_account.hpp"
#include "base/strings.hpp"
#include "hashlife/error.hpp"
#include "hashlife/search.hpp"
#include "io/formats/apgcode.hpp"
#include "io/formats/codec.hpp"
#include "io/formats/read.hpp"
#include "io/sources/builtin.hpp"
#include "io/sources/soup.hpp"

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

bool is_zip_file(const std::string& path) {
  std::error_code ignored;
  return to_lower(path).ends_with(".zip") && fs::is_regular_file(path, ignored);
}

/// Null if it is only named as one.
std::shared_ptr<const Zip> open_zip(const std::string& path) try {
  Bytes bytes = read_file(path, path);
  return Zip::is_one(bytes.view()) ? std::make_shared<const Zip>(std::move(bytes), path) : nullptr;
} catch (const MemoryError&) {
  throw MemoryError(path + ": the zip does not fit in the memory limit");
}

DecodedFile open_member(const std::shared_ptr<const Zip>& zip, const std::string& member) {
  DecodedFile file(zip, member);
  file.rule_places.folders.push_back(fs::path(zip->source()).parent_path());
  return file;
}

/// For FILE.zip/MEMBER, where : or # may stand for the slash.
std::optional<DecodedFile> find_member(const std::string& source) {
  for (std::size_t end = 0; (end = source.find_first_of("/:#", end + 1)) != npos;) {
    const std::string path = source.substr(0, end);
    const std::shared_ptr<const Zip> zip = is_zip_file(path) ? open_zip(path) : nullptr;
    if (zip) return open_member(zip, source.substr(end + 1));
  }
  return std::nullopt;
}

/// The file and the number of FILE#n, unless a file has that very name.
std::optional<std::pair<std::string, std::string>> numbered_source(const std::string& source) {
  const std::size_t mark = source.rfind('#');
  std::error_code ignored;
  if (mark == npos || !all_digits(source.substr(mark + 1)) || fs::exists(source, ignored)) {
    return std::nullopt;
  }
  const std::string file = source.substr(0, mark);
  const bool is_file = fs::is_regular_file(file, ignored) || to_lower(file).find(".zip/") != npos;
  return is_file ? std::optional(std::pair(file, source.substr(mark + 1))) : std::nullopt;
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
  if (std::optional<DecodedFile> member = find_member(source)) return std::move(*member);
  if (names_soup(source)) return decoded(soup_rle(source), source);
  if ((looks_like_apgcode(source) && source.find('.') == std::string::npos) ||
      is_catagolue_object(source)) {
    return decoded(source, source);
  }
  if (source.find_first_of("$!\n") != std::string::npos) {
    return decoded(source, source.size() <= 40 && source.find('\n') == std::string::npos
                               ? source
                               : quote(source));
  }
  if (const std::string code = apgcode_named(source); !code.empty()) return decoded(code, source);
  throw InputError(source + ": no such file or built-in pattern" + advice_on(source));
}

Source failing_source(const std::string& name) {
  return {name,
          [failure = std::current_exception()](const Universe&, const ReadOptions&) -> Document {
            std::rethrow_exception(failure);
          }};
}

/// `open` may be kept, and called again from any thread if `can_reopen`.
void list_patterns(const std::string& source, const std::function<DecodedFile()>& open,
                   bool can_reopen, std::vector<Source>& sources) {
  std::shared_ptr<const DecodedFile> file;
  try {
    file = std::make_shared<const DecodedFile>(open());
  } catch (const Error&) {
    check_stop();
    sources.push_back(failing_source(source));
    return;
  }
  std::vector<Text> pieces;
  for (const Text& part : pattern_parts(file->text())) {
    std::ranges::copy(split_patterns(part), std::back_inserter(pieces));
  }
  // A file that can be read again need not stay in memory while the rest of a folder is listed.
  if (pieces.size() == 1 && can_reopen) {
    sources.push_back({source, [open](const Universe& universe, const ReadOptions& options) {
                         const DecodedFile again = open();
                         return again.read(universe, again.text(), options);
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

void list_file(const std::string& source, std::vector<Source>& sources) {
  std::shared_ptr<const Zip> zip;
  try {
    if (is_zip_file(source)) zip = open_zip(source);
  } catch (const Error&) {
    check_stop();
    sources.push_back(failing_source(source));
    return;
  }
  const std::vector<std::string> members = zip ? zip->patterns() : std::vector<std::string>();
  for (const std::string& member : members) {
    list_patterns((source + "/").append(member), [zip, member] { return open_member(zip, member); },
                  true, sources);
  }
  if (!members.empty()) return;
  std::error_code ignored;
  list_patterns(
      source, [source] { return open_source(source); }, fs::is_regular_file(source, ignored),
      sources);
}

/// Throws InputError if the file has no such pattern.
Source nth_source(const std::string& file, const std::string& number) {
  std::vector<Source> sources;
  list_file(file, sources);
  const std::int64_t n = parse_int64(number).value_or(0);
  if (n < 1 || n > std::ssize(sources)) {
    throw InputError(file + ": there is no pattern " + number + ", only 1 to " +
                     std::to_string(sources.size()));
  }
  return sources[static_cast<std::size_t>(n - 1)];
}

bool is_rule_file(const fs::path& path) {
  return path.extension() == ".rule" || path.extension() == ".table" || path.extension() == ".tree";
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
      if (!is_rule_file(entry)) list_file(entry.path().string(), sources);
    } else if (!entry.is_symlink(ignored)) {  // Links to folders could go round in circles.
      list_folder(entry, sources);
    }
  }
}

}  // namespace

Document load(const Universe& universe, const std::string& source, const ReadOptions& options) {
  if (const auto numbered = numbered_source(source)) {
    return std::apply(nth_source, *numbered).read(universe, options);
  }
  const DecodedFile file = open_source(source);
  return file.read(universe, file.text(), options);
}

std::vector<Source> sources_in(const std::string& source) {
  std::vector<Source> sources;
  if (std::error_code ignored; fs::is_directory(source, ignored)) {
    list_folder(source, sources);
  } else if (numbered_source(source)) {
    sources.push_back({source, [source](const Universe& universe, const ReadOptions& options) {
                         return load(universe, source, options);
                       }});
  } else {
    list_file(source, sources);
  }
  return sources;
}

std::vector<Source> sources_in_contents(std::string_view contents, const std::string& source) {
  std::vector<Source> sources;
  if (Zip::is_one(contents)) {
    Bytes bytes;
    bytes.append(contents);
    const auto zip = std::make_shared<const Zip>(std::move(bytes), source);
    for (const std::string& member : zip->patterns()) {
      list_patterns((source + "/").append(member),
                    [zip, member] { return DecodedFile(zip, member); }, true, sources);
    }
  }
  if (sources.empty()) {
    list_patterns(source, [&] { return decoded(contents, source); }, false, sources);
  }
  return sources;
}

}  // namespace hashlife
