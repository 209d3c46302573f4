#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>

#include <algorithm>
#include <array>

#include "hashlife/formats.hpp"
#include "manual/manual.hpp"

namespace hashlife::manual {
namespace {

using cli::Command;
using cli::Option;

constexpr Option help_option{"-h,--help", "", "Describe the command"};

std::vector<Option> options_of(const Command& command) {
  std::vector<Option> options = command.options;
  options.push_back(help_option);
  return options;
}

/// An option's names, with this between them.
std::string joined(const Option& option, const std::string& separator) {
  return absl::StrReplaceAll(std::string(option.names), {{",", separator}});
}

std::string joined(const Command& command, const std::string& separator) {
  return std::string(command.name) +
         (command.alias.empty() ? "" : separator + std::string(command.alias));
}

bool takes_patterns(const Command& command) {
  return command.operand && command.operand->name != "WxH";
}

bool takes_path(const Option& option) {
  constexpr auto values =
      std::to_array<std::string_view>({"FILE", "FOLDER", "PATTERN", "A", "WITH"});
  return std::ranges::find(values, option.value) != values.end();
}

std::string pattern_names() { return absl::StrJoin(builtin_names(), " "); }

/// For any of the three shells.
std::string shell_quoted(std::string_view text) {
  return "'" + absl::StrReplaceAll(std::string(text), {{"'", "'\\''"}}) + "'";
}

std::string bash_case(const Command& command) {
  std::string options;
  std::string values;
  for (const Option& option : options_of(command)) {
    options += (options.empty() ? "" : " ") + joined(option, " ");
    if (option.value.empty()) continue;
    values += absl::StrFormat("      %s) words=%s files=%s ;;\n", joined(option, " | "),
                              shell_quoted(option.choices), takes_path(option) ? "yes" : "no");
  }
  const bool patterns = takes_patterns(command);
  return absl::StrFormat(R"(  %s)
    case $previous in
%s      *) if [[ $word == -* ]]; then words='%s'; else words=%s files=%s; fi ;;
    esac ;;
)",
                         joined(command, " | "), values, options, patterns ? "$patterns" : "''",
                         patterns ? "yes" : "no");
}

std::string zsh_case(const Command& command) {
  std::string text = "  " + joined(command, "|") + ") _arguments";
  for (const Option& option : options_of(command)) {
    std::string action = takes_path(option) ? "_files" : " ";
    if (!option.choices.empty()) action = "(" + std::string(option.choices) + ")";
    const std::string value =
        option.value.empty() ? "" : ":" + std::string(option.value) + ":" + action;
    const std::string names = "{" + std::string(option.names) + "}";
    text += " \\\n    " + (option.names == option.key() ? std::string(option.names) : names) +
            shell_quoted("[" + std::string(option.help) + "]" + value);
  }
  return text + (takes_patterns(command) ? " \\\n    '*:pattern:_hashlife_patterns'" : "") +
         " ;;\n";
}

std::string fish_lines(const Command& command) {
  const std::string start =
      "complete -c hashlife -n '__fish_seen_subcommand_from " + joined(command, " ") + "'";
  std::string text = absl::StrFormat("complete -c hashlife -n __fish_use_subcommand -a %s -d %s\n",
                                     std::string(command.name), shell_quoted(command.summary));
  if (takes_patterns(command)) text += start + " -F -a '" + pattern_names() + "'\n";
  for (const Option& option : options_of(command)) {
    text += start;
    if (option.names != option.key()) text += " -s " + std::string(option.names.substr(1, 1));
    text += " -l " + std::string(option.key().substr(2));
    if (!option.value.empty()) text += takes_path(option) ? " -rF" : " -x";
    if (!option.choices.empty()) text += " -a " + shell_quoted(option.choices);
    text += " -d " + shell_quoted(option.help) + '\n';
  }
  return text;
}

}  // namespace

std::string bash_completion(Commands commands) {
  std::string names;
  std::string cases;
  for (const Command& command : commands) {
    names += std::string(command.name) + ' ';
    cases += bash_case(command);
  }
  return absl::StrFormat(R"bash(# shellcheck shell=bash
_hashlife() {
  local word=$2 previous=$3 words='' files=no patterns='%s'
  case ${COMP_WORDS[1]} in
%s  esac
  if ((COMP_CWORD == 1)); then words='%s--help --version' files=no; fi
  mapfile -t COMPREPLY < <(
    compgen -W "$words" -- "$word"
    if [[ $files == yes ]]; then compgen -f -- "$word"; fi
  )
}
complete -o filenames -F _hashlife hashlife
)bash",
                         pattern_names(), cases, names);
}

std::string zsh_completion(Commands commands) {
  std::string names;
  std::string cases;
  for (const Command& command : commands) {
    names +=
        "\n    " + shell_quoted(std::string(command.name) + ":" + std::string(command.summary));
    cases += zsh_case(command);
  }
  return absl::StrFormat(R"zsh(#compdef hashlife
_hashlife_patterns() { _alternative 'files:file:_files' 'built-ins:built-in pattern:(%s)'; }
if ((CURRENT == 2)); then
  local -a subcommands=(%s)
  _describe command subcommands
  return
fi
shift words
((CURRENT--))
case $words[1] in
%sesac
)zsh",
                         pattern_names(), names, cases);
}

std::string fish_completion(Commands commands) {
  std::string text = "complete -c hashlife -f\n";
  for (const Command& command : commands) text += fish_lines(command);
  return text;
}

}  // namespace hashlife::manual
