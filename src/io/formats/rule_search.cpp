#include "io/formats/rule_search.hpp"

#include <algorithm>
#include <cstdlib>

#include "base/strings.hpp"
#include "engine/rules/notation.hpp"
#include "engine/rules/rule_file.hpp"
#include "hashlife/error.hpp"
#include "hashlife/formats.hpp"
#include "io/formats/rle_header.hpp"

namespace hashlife {
namespace {

using Folders = std::vector<std::filesystem::path>;

Folders golly_rule_folders() {
  Folders folders;
  // NOLINTNEXTLINE(concurrency-mt-unsafe): the library never sets the environment.
  if (const char* const home = std::getenv("HOME")) {
#ifdef __APPLE__
    folders.push_back(std::filesystem::path(home) / "Library/Application Support/Golly/Rules");
#else
    folders.push_back(std::filesystem::path(home) / ".golly/Rules");
#endif
  }
  folders.insert(folders.end(), {"/usr/local/share/golly/Rules", "/usr/share/golly/Rules"});
  return folders;
}

/// Before .rule files, each section had a file of its own.
struct RuleFileKind {
  std::string_view extension;
  std::string_view heading;
};
constexpr auto rule_file_kinds =
    std::to_array<RuleFileKind>({{".rule", ""}, {".table", "@TABLE\n"}, {".tree", "@TREE\n"}});

std::optional<Rule> rule_in_bytes(Bytes bytes, const RuleFileKind& kind, std::string_view name,
                                  const std::string& source) {
  std::vector<std::string> unheeded;
  const std::string body(decode_text(std::move(bytes), source, unheeded).view());
  return parse_rule_file(std::string(kind.heading) + body, name, source, false,
                         kind.heading.empty() ? 1 : 0);
}

std::optional<Rule> rule_in_folders(std::string_view name, const Folders& folders) {
  for (const std::filesystem::path& folder : folders) {
    for (const RuleFileKind& kind : rule_file_kinds) {
      const std::string path = (folder / name).string() + std::string(kind.extension);
      if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) continue;
      if (auto rule = rule_in_bytes(read_file(path, path), kind, name, path)) return rule;
    }
  }
  return std::nullopt;
}

std::optional<Rule> rule_in_zip(std::string_view name, const Zip& zip) {
  for (const RuleFileKind& kind : rule_file_kinds) {
    const std::string wanted = "/" + std::string(name) + std::string(kind.extension);
    for (const std::string& member : zip.members()) {
      if (!("/" + member).ends_with(wanted)) continue;
      if (auto rule = rule_in_bytes(zip.read(member), kind, name, zip.source() + "/" + member)) {
        return rule;
      }
    }
  }
  return std::nullopt;
}

std::optional<Rule> rule_nearby(std::string_view name, const RulePlaces& places) {
  std::string_view heading = places.embedded.substr(0, places.embedded.find('\n'));
  std::optional<Rule> rule;
  if (take_word(heading) == "@RULE" && take_word(heading) == name) {
    rule =
        parse_rule_file(places.embedded, name, places.embedded_source, true, places.embedded_line);
  }
  if (!rule && places.zip) rule = rule_in_zip(name, *places.zip);
  return rule ? rule : rule_in_folders(name, places.folders);
}

std::string places_searched(const RulePlaces& places) {
  std::string list = places.zip ? places.zip->source() : "";
  for (const Folders& folders : {places.folders, golly_rule_folders()}) {
    for (const std::filesystem::path& folder : folders) {
      list += (list.empty() ? "" : ", ") + (folder.empty() ? "." : folder.string());
    }
  }
  return list;
}

/// `name` has no grid. A notation always means itself, but a user's own file comes before a name
/// that only we or LifeViewer know. Throws BadRule, or InputError for a faulty file.
Rule rule_by_name(std::string_view name, const RulePlaces& places) {
  const bool may_be_file = name.find_first_of("/\\") == npos;
  if (may_be_file && name != "Life" && rule_named(name)) {
    if (std::optional<Rule> rule = rule_nearby(name, places)) return *rule;
  }
  try {
    return Rule(parse_rule(name));
  } catch (const BadRule& bad) {
    if (!may_be_file) throw;
    std::optional<Rule> rule = rule_nearby(name, places);
    if (!rule) rule = rule_in_folders(name, golly_rule_folders());
    if (rule) return *rule;
    if (dynamic_cast<const UnknownName*>(&bad) == nullptr) throw;
    throw UnknownName("no built-in rule has this name, and there is no " + std::string(name) +
                      ".rule in " + places_searched(places));
  }
}

}  // namespace

Rule rule_or_unknown(std::string_view text, const RulePlaces& places, std::string_view where) {
  const std::size_t colon = text.find(':');
  const std::string_view name = trim(text.substr(0, colon));
  const std::string about = "rule " + quote(text) + ": ";
  const auto is_control = [](unsigned char c) { return absl::ascii_iscntrl(c); };
  if (std::ranges::any_of(name, is_control)) throw InputError(about + "it has a control character");
  const Rule rule = [&] {
    try {
      return rule_by_name(name, places);
    } catch (const ForeignRule& foreign) {
      return unknown_rule(name, std::string(where) + about + foreign.what());
    } catch (const BadRule& bad) {
      throw InputError(about + bad.what());
    } catch (const InputError& faulty) {
      return unknown_rule(name, faulty.what());
    }
  }();
  // Any text can name an unknown rule, but it must be read back as the same one.
  const std::string header = "x = 1, y = 1, rule = " + std::string(name);
  if (rule.family() == Rule::Family::unknown && RleHeader(header).rule != name) {
    throw InputError(about + "no rule has such a name");
  }
  return colon == npos ? rule : rule.with_grid(text.substr(colon + 1));
}

Rule find_rule(std::string_view text, const std::vector<std::filesystem::path>& folders) {
  RulePlaces places;
  places.folders = folders;
  const Rule rule = rule_or_unknown(text, places, "");
  rule.check_runs();
  return rule;
}

}  // namespace hashlife
