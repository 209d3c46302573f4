// The options that commands share, and what they stand for. Bad values throw InputError.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "cli/option_values.hpp"
#include "hashlife/control.hpp"
#include "hashlife/formats.hpp"

namespace hashlife::cli {

inline constexpr Operand pattern_operand{
    "PATTERN",
    "A file, a name from 'hashlife patterns', an apgcode, RLE text, or - for standard input"};

inline constexpr Option rule_option{
    "--rule", "RULE", "Use this rule, such as B36/S23, 345/2/4, WireWorld or B3/S23:T64,64",
    "Life HighLife Seeds Morley tlife"};
inline constexpr Option rules_option{"--rules", "FOLDER",
                                     "Look for rule files in this folder too; may be repeated"};
inline constexpr Option torus_option{"--torus", "WxH",
                                     "Run on a grid of this size whose edges wrap round"};
inline constexpr Option input_format_option{
    "--input-format", "FORMAT", "Read as this format, whatever the content suggests",
    "rle macrocell plaintext life105 life106 apgcode csv mcell dblife grid"};
inline constexpr Option lenient_option{"--lenient", "",
                                       "Read a file that seems cut short, as Golly does"};
inline constexpr Option format_option{
    "--format", "FORMAT",
    "Write rle, macrocell, mcell, plaintext, life105, life106, apgcode or csv",
    "rle macrocell mcell plaintext life105 life106 apgcode csv"};
inline constexpr Option threads_option{"--threads", "N",
                                       "Threads to use (default: one for each core)"};
inline constexpr Option memory_option{
    "--memory", "SIZE", "Memory to use, such as 512M or 8G (default: half the machine's)"};
inline constexpr Option method_option{
    "--method", "METHOD",
    "How to run: auto (default), plain, streams or flat. Only the speed differs",
    "auto plain streams flat"};
inline constexpr Option timeout_option{"--timeout", "SECONDS",
                                       "Stop after this long, with exit code 3"};
inline constexpr Option json_option{"--json", "", "Print JSON, one result to a line"};
inline constexpr Option quiet_option{"-q,--quiet", "", "Print no progress and no warnings"};

/// `own`, followed by the options of every command that reads a pattern.
[[nodiscard]] std::vector<Option> with_input_options(std::initializer_list<Option> own);

/// The file of an option that adds to what a command prints, once it is known that writing it
/// is possible, and destroys neither the first PATTERN nor another such file.
[[nodiscard]] std::optional<std::string> side_file_option(const Arguments& arguments,
                                                          std::string_view key);
/// The file of --plot, once it is known that SVG can go there.
[[nodiscard]] std::optional<std::string> plot_option(const Arguments& arguments);

[[nodiscard]] Resources resources_of(const Arguments& arguments);
/// Holds the whole process to --memory, or to its default.
void limit_memory(const Arguments& arguments);
[[nodiscard]] ReadOptions read_options_of(const Arguments& arguments);
/// For a command that reads no pattern: Life, unless --rule or --torus says otherwise.
[[nodiscard]] Rule rule_of(const Arguments& arguments);
[[nodiscard]] WriteOptions write_options_of(const Arguments& arguments);

/// A Control with the deadline of --timeout, counted from now, and no interrupt.
[[nodiscard]] Control control_of(const Arguments& arguments);
/// The exit code of work that this Control has cut short.
[[nodiscard]] Exit exit_for_stop(const Control& control);

/// Says on standard error why and where it stopped.
void note_stop(const Control& control, const Integer& reached, const Integer& target);

/// What to call a pattern in a picture or a page.
[[nodiscard]] inline std::string title_of(const Document& document, const std::string& source) {
  return document.metadata.name.empty() ? source : document.metadata.name;
}

/// Loads a pattern into a new universe, as the options say, and shows any warnings.
[[nodiscard]] Document load_pattern(const Arguments& arguments, const std::string& source);

}  // namespace hashlife::cli
