#include "cli/options.hpp"

#include <absl/strings/ascii.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "base/memory_account.hpp"
#include "cli/console.hpp"
#include "hashlife/error.hpp"
#include "hashlife/files.hpp"
#include "report/paths.hpp"
#include "report/wording.hpp"

namespace hashlife::cli {
namespace {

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
  if (const std::optional<std::size_t> bytes = bytes_option(arguments, "--memory")) {
    // The flag is about the whole process, of which the program itself takes a little.
    static const std::size_t program_bytes = bytes_of_program();
    resources.memory_bytes = *bytes - std::min(program_bytes, *bytes / 2);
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
