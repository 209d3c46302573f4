#include <CLI/CLI.hpp>
#include <algorithm>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "hashlife/error.hpp"

namespace hashlife::cli {
namespace {

constexpr std::string_view overview = R"(
A PATTERN is a file, - for standard input, a built-in name (see 'hashlife patterns'),
an apgcode such as xq4_153, soup:ID from a search, or RLE text such as 'b2o$2o$bo!'.
Counts have any size: 1000000, 1,000,000, 1e6, 10^6 or 2^20.

Examples:
  hashlife run gosper-glider-gun -g 1e9
  hashlife analyse r-pentomino
  hashlife convert pattern.rle pattern.mc.gz

'hashlife COMMAND --help' describes each command.)";

void declare(CLI::App& app, const Command& command, std::vector<std::string>& operands) {
  CLI::App* const parser =
      app.add_subcommand(std::string(command.name), std::string(command.summary));
  if (!command.alias.empty()) parser->alias(std::string(command.alias));
  parser->footer("Examples:" + std::string(command.examples));
  if (const std::optional<Operand>& operand = command.operand) {
    parser->add_option(std::string(operand->name))
        ->description(std::string(operand->help))
        ->type_name("")
        ->expected(1, operand->count == Operand::Count::many ? -1 : 1)
        ->allow_extra_args(operand->count == Operand::Count::many)
        ->required(operand->count != Operand::Count::optional)
        ->each([&operands](const std::string& word) { operands.push_back(word); });
  }
  for (const Option& option : command.options) {
    const std::string names(option.names);
    const std::string help(option.help);
    if (option.value.empty()) {
      parser->add_flag(names, help)->disable_flag_override();
    } else {
      parser->add_option(names, help)->type_name(std::string(option.value))->take_last();
    }
  }
}

}  // namespace

Exit dispatch(const std::vector<Command>& commands, int argc, const char* const* argv) {
  CLI::App app("Runs, analyses and converts patterns of Conway's Game of Life.", "hashlife");
  app.set_version_flag("--version", "hashlife " HASHLIFE_VERSION);
  app.footer(std::string(overview.substr(1)));
  app.require_subcommand(0, 1);
  app.get_formatter()->column_width(32);
  Arguments arguments;
  for (const Command& command : commands) declare(app, command, arguments.operands);

  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForVersion& version) {
    print(std::string(version.what()) + "\n");
    return Exit::done;
  } catch (const CLI::Success&) {
    print(app.help());
    return Exit::done;
  } catch (const CLI::ParseError& error) {
    const std::string name =
        app.get_subcommands().empty() ? "" : app.get_subcommands()[0]->get_name() + " ";
    throw InputError(std::string(error.what()) + "; see 'hashlife " + name + "--help'");
  }
  if (app.get_subcommands().empty()) {
    print_note(app.help());
    return Exit::bad_input;
  }

  const CLI::App& parser = *app.get_subcommands().front();
  const Command& command = *std::ranges::find(commands, parser.get_name(), &Command::name);
  for (const Option& option : command.options) {
    const CLI::Option& parsed = *parser.get_option(std::string(option.key()));
    if (parsed.count() > 0) arguments.options.emplace(option.key(), parsed.results().back());
  }
  return command.run(arguments);
}

}  // namespace hashlife::cli
