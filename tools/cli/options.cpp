#include "cli/options.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>

#include "base/memory_account.hpp"
#include "cli/console.hpp"
#include "hashlife/error.hpp"
#include "hashlife/files.hpp"
#include "report/paths.hpp"
#include "report/wording.hpp"

namespace hashlife::cli {
namespace {

Integer count_in(std::string_view key, std::string_view text) {
  try {
    return parse_count(text);
  } catch (const InputError& error) {
    refuse_option(key, error.what());
  }
}

std::optional<double> parse_number(const std::string& text) {
  double value = 0;
  const bool plain = text.find_first_not_of("0123456789.eE+-") == std::string::npos;
  if (!plain || !absl::SimpleAtod(text, &value) || !std::isfinite(value) || value < 0) {
    return std::nullopt;
  }
  return value;
}

std::size_t parse_memory(const std::string& text) {
  const std::string lower = absl::AsciiStrToLower(text);
  const std::size_t end = std::min(lower.find_first_not_of("0123456789."), lower.size());
  const std::string unit(absl::StripAsciiWhitespace(lower.substr(end)));
  const std::optional<double> number = parse_number(lower.substr(0, end));
  const std::size_t power =
      unit.empty() ? std::string::npos : std::string_view("bkmgt").find(unit[0]);
  const bool known =
      power != std::string::npos &&
      (unit.size() == 1 || (power > 0 && (unit.substr(1) == "b" || unit.substr(1) == "ib")));
  if (!number || *number == 0 || !known) {
    refuse_option("--memory", "'" + text + "' is not a size with a unit, such as 512M or 8G");
  }
  const double most = std::min(0x1p60, static_cast<double>(SIZE_MAX));
  return static_cast<std::size_t>(
      std::clamp(std::ldexp(*number, 10 * static_cast<int>(power)), 2.0, most));
}

/// What its code and libraries will come to take, which is more if those are shared.
std::size_t bytes_of_program() {
  constexpr std::size_t mebibyte = std::size_t{1} << 20;
  std::size_t mapped_pages = 0;
  std::size_t resident_pages = 0;
  std::ifstream("/proc/self/statm") >> mapped_pages >> resident_pages;
  const std::size_t so_far = resident_pages * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  return std::clamp(so_far + 2 * mebibyte, 8 * mebibyte, 14 * mebibyte);
}

}  // namespace

std::vector<Option> with_input_options(std::initializer_list<Option> own) {
  std::vector<Option> options(own);
  for (const Option& shared :
       {rule_option, rules_option, torus_option, input_format_option, lenient_option,
        threads_option, memory_option, method_option, quiet_option}) {
    options.emplace_back(shared).heading = "Options shared with other commands";
  }
  return options;
}

void refuse_option(std::string_view key, const std::string& cause) {
  throw InputError(std::string(key) + ": " + cause);
}

void check_applies(const Arguments& arguments, std::initializer_list<std::string_view> keys,
                   bool applies, std::string_view goes_with) {
  for (const std::string_view key : keys) {
    if (!applies && arguments.has(key)) {
      refuse_option(key, "it goes only with " + std::string(goes_with));
    }
  }
}

std::optional<Integer> count_option(const Arguments& arguments, std::string_view key) {
  const std::optional<std::string> text = arguments.get(key);
  return text ? std::optional(count_in(key, *text)) : std::nullopt;
}

std::optional<Integer> signed_option(const Arguments& arguments, std::string_view key) {
  const std::optional<std::string> text = arguments.get(key);
  if (text && text->starts_with('-')) return -count_in(key, text->substr(1));
  return count_option(arguments, key);
}

std::optional<std::int64_t> bounded_option(const Arguments& arguments, std::string_view key,
                                           std::int64_t least, std::int64_t most) {
  const std::optional<Integer> count = count_option(arguments, key);
  if (!count) return std::nullopt;
  if (*count < least || *count > most) {
    refuse_option(
        key, "expected a number from " + std::to_string(least) + " to " + std::to_string(most));
  }
  return count->convert_to<std::int64_t>();
}

std::optional<double> number_option(const Arguments& arguments, std::string_view key) {
  const std::optional<std::string> text = arguments.get(key);
  if (!text) return std::nullopt;
  const bool percent = text->ends_with('%');
  const std::optional<double> value =
      parse_number(text->substr(0, text->size() - (percent ? 1 : 0)));
  if (!value) refuse_option(key, "'" + *text + "' is not a number such as 2 or 0.5");
  return percent ? *value / 100 : *value;
}

std::vector<Integer> list_option(const Arguments& arguments, std::string_view key,
                                 std::size_t count) {
  const std::optional<std::string> text = arguments.get(key);
  if (!text) return {};
  std::vector<Integer> values;
  for (const absl::string_view piece : absl::StrSplit(*text, ',')) {
    const std::string word(absl::StripAsciiWhitespace(piece));
    values.push_back(word.starts_with('-') ? -count_in(key, word.substr(1)) : count_in(key, word));
  }
  if (values.size() != count) {
    refuse_option(key, "expected " + std::to_string(count) + " numbers between commas");
  }
  return values;
}

std::optional<Rect> rect_option(const Arguments& arguments, std::string_view key) {
  const std::vector<Integer> values = list_option(arguments, key, 4);
  if (values.empty()) return std::nullopt;
  if (values[2] <= 0 || values[3] <= 0) refuse_option(key, "the width and height must be positive");
  return Rect{values[0], values[1], values[2], values[3]};
}

std::array<std::int64_t, 2> parse_size(std::string_view text, std::string_view what) {
  const std::size_t cross = text.find_first_of("xX");
  const auto side = [&](std::string_view part) {
    const Integer value = count_in(what, part);
    if (value > std::numeric_limits<std::int64_t>::max()) {
      refuse_option(what, "the size is too large");
    }
    return value.convert_to<std::int64_t>();
  };
  return {side(text.substr(0, cross)), side(text.substr(cross + 1))};
}

std::optional<std::pair<int, int>> pixels_option(const Arguments& arguments, std::string_view key) {
  const std::optional<std::string> text = arguments.get(key);
  if (!text) return std::nullopt;
  const auto [width, height] = parse_size(*text, key);
  if (std::min(width, height) < 2 || std::max(width, height) > 16384) {
    refuse_option(key, "each side is from 2 to 16384 pixels");
  }
  return std::pair(static_cast<int>(width), static_cast<int>(height));
}

std::optional<std::string> side_file_option(const Arguments& arguments, std::string_view key) {
  std::optional<std::string> path = arguments.get(key);
  if (path == "-") refuse_option(key, "standard output is taken by the results; name a file");
  if (!path) return path;
  if (report::is_read_from(arguments.operands.front(), *path)) {
    refuse_option(key, "it cannot be the pattern's own file");
  }
  std::error_code ignored;
  for (const std::string_view other : {"--plot", "--report", "--certificate"}) {
    if (other == key) break;
    const std::optional<std::string> taken = arguments.get(other);
    if (taken && report::is_same_file(*taken, *path) &&
        !std::filesystem::is_other(*path, ignored)) {
      refuse_option(key, "it cannot be the file of " + std::string(other));
    }
  }
  check_can_write(*path);
  return path;
}

std::optional<std::string> plot_option(const Arguments& arguments) {
  const std::string name = absl::AsciiStrToLower(arguments.get("--plot").value_or(""));
  for (const char* const extension : {".png", ".gif", ".jpg", ".jpeg", ".pdf"}) {
    if (name.ends_with(extension)) refuse_option("--plot", "a plot is SVG; name a .svg file");
  }
  return side_file_option(arguments, "--plot");
}

Resources resources_of(const Arguments& arguments) {
  Resources resources;
  resources.threads =
      static_cast<unsigned>(bounded_option(arguments, "--threads", 1, 1024).value_or(0));
  if (const std::optional<std::string> text = arguments.get("--memory")) {
    // The flag is about the whole process, of which the program itself takes a little.
    static const std::size_t program_bytes = bytes_of_program();
    const std::size_t bytes = parse_memory(*text);
    resources.memory_bytes = bytes - std::min(program_bytes, bytes / 2);
  }
  if (const auto name = arguments.get("--method")) resources.method = parse_method(*name);
  return resources;
}

void limit_memory(const Arguments& arguments) {
  constexpr std::size_t mebibyte = std::size_t{1} << 20;
  const std::size_t soft =
      Resources{resources_of(arguments).memory_bytes, 1}.resolved().memory_bytes + mebibyte;
  process_memory().set_limit(soft, soft + std::max(soft / 16, 2 * mebibyte));
}

ReadOptions read_options_of(const Arguments& arguments) {
  ReadOptions options;
  options.lenient = arguments.has("--lenient");
  if (const auto format = arguments.get("--input-format")) options.format = parse_format(*format);
  for (const std::string& folder : arguments.all("--rules")) {
    if (std::error_code ignored; !std::filesystem::is_directory(folder, ignored)) {
      refuse_option("--rules", "there is no folder " + folder);
    }
    options.rule_folders.emplace_back(folder);
  }
  if (const auto rule = arguments.get("--rule")) {
    // Beside the first pattern, which for 'find' is only the needle, and then the second.
    const std::vector<std::string>& operands = arguments.operands;
    std::error_code ignored;
    const std::filesystem::path first = operands.empty() ? "" : operands[0];
    std::vector folders{std::filesystem::exists(first, ignored) ? first.parent_path() : ""};
    if (operands.size() > 1 && std::filesystem::is_regular_file(operands[1], ignored)) {
      folders.push_back(std::filesystem::path(operands[1]).parent_path());
    }
    folders.insert(folders.end(), options.rule_folders.begin(), options.rule_folders.end());
    options.rule = find_rule(*rule, folders);
  }
  if (const auto torus = arguments.get("--torus")) {
    const auto [width, height] = parse_size(*torus, "--torus");
    if (width == 0 && height == 0) refuse_option("--torus", "at least one side must be bounded");
    options.grid = "T" + std::to_string(width) + "," + std::to_string(height);
  }
  return options;
}

Rule rule_of(const Arguments& arguments) {
  const ReadOptions reading = read_options_of(arguments);
  const Rule rule = reading.rule.value_or(Rule());
  return reading.grid ? rule.with_grid(*reading.grid) : rule;
}

WriteOptions write_options_of(const Arguments& arguments) {
  WriteOptions options;
  if (const auto format = arguments.get("--format")) options.format = parse_format(*format);
  return options;
}

Control control_of(const Arguments& arguments) {
  Control control;
  if (const std::optional<double> seconds = number_option(arguments, "--timeout")) {
    if (*seconds == 0) refuse_option("--timeout", "expected a positive number of seconds");
    constexpr double a_century = 3e9;  // Much more would overflow the clock.
    const std::chrono::duration<double> wait(std::min(*seconds, a_century));
    control.deadline = std::chrono::steady_clock::now() +
                       std::chrono::duration_cast<std::chrono::steady_clock::duration>(wait);
  }
  return control;
}

Exit exit_for_stop(const Control& control) {
  return control.interrupted() ? Exit::interrupted : Exit::limited;
}

void note_stop(const Control& control, const Integer& reached, const Integer& target) {
  print_note(std::string("hashlife: ") + (control.interrupted() ? "interrupted" : "out of time") +
             " at generation " + report::brief(reached) + " of " + report::abbreviated(target) +
             "\n");
}

Document load_pattern(const Arguments& arguments, const std::string& source) {
  Document document = load(Universe(resources_of(arguments)), source, read_options_of(arguments));
  warn(arguments, document.warnings);
  return document;
}

}  // namespace hashlife::cli
