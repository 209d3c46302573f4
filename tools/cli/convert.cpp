#include <algorithm>
#include <filesystem>
#include <set>

#include "cli/console.hpp"
#include "cli/options.hpp"
#include "hashlife/error.hpp"
#include "report/paths.hpp"

namespace hashlife::cli {
namespace {

namespace fs = std::filesystem;
using report::real_path;

/// The changes that the options ask for, in the order in which they are made.
class Edits {
 public:
  explicit Edits(const Arguments& arguments)
      : crop_(rect_option(arguments, "--crop")),
        rotation_(choice(arguments, "--rotate", "90, 180 or 270",
                         {{"0", Symmetry::identity},
                          {"90", Symmetry::rotate_90},
                          {"180", Symmetry::rotate_180},
                          {"270", Symmetry::rotate_270},
                          {"-90", Symmetry::rotate_270}})),
        flip_(choice(arguments, "--flip", "x or y",
                     {{"x", Symmetry::flip_x}, {"y", Symmetry::flip_y}})),
        to_origin_(arguments.has("--origin")),
        shift_(list_option(arguments, "--shift", 2)) {}

  [[nodiscard]] Pattern apply(Pattern pattern) const {
    if (crop_) pattern = pattern.crop(*crop_);
    for (const Symmetry symmetry : {rotation_, flip_}) {
      if (symmetry != Symmetry::identity) pattern = pattern.transform(symmetry);
    }
    if (to_origin_) {
      const Rect box = pattern.extent().value_or(Rect{});
      pattern = pattern.shift(-box.x, -box.y);
    }
    return shift_.empty() ? pattern : pattern.shift(shift_[0], shift_[1]);
  }

 private:
  static Symmetry choice(const Arguments& arguments, std::string_view key,
                         const std::string& expected,
                         const std::map<std::string, Symmetry>& choices) {
    const std::optional<std::string> text = arguments.get(key);
    if (!text) return Symmetry::identity;
    if (!choices.contains(*text)) refuse_option(key, "expected " + expected);
    return choices.at(*text);
  }

  std::optional<Rect> crop_;
  Symmetry rotation_;
  Symmetry flip_;
  bool to_origin_;
  std::vector<Integer> shift_;
};

void convert_one(const Arguments& arguments, const Edits& edits, const Document& document,
                 const fs::path& output) {
  WriteOptions options = write_options_of(arguments);
  options.metadata = document.metadata;
  std::vector<std::string> warnings = save(edits.apply(document.pattern), output, options);
  for (std::string& warning : warnings) {
    warning.insert(0, output == "-" ? "" : output.string() + ": ");
  }
  warn(arguments, warnings);
}

/// A source's name without the number that tells one pattern in a file from the next.
std::string file_of(const std::string& source) {
  std::error_code ignored;
  const std::size_t mark = source.find_last_not_of("0123456789");
  const bool numbered = mark < source.size() - 1 && source[mark] == '#';
  return numbered && !fs::exists(source, ignored) ? source.substr(0, mark) : source;
}

/// "dir/gun.rle.gz" gives "gun", and the second pattern in it "gun-2".
std::string stem_of(const std::string& source) {
  const std::string file = file_of(source);
  fs::path name = fs::path(file).filename();
  if (name.extension() == ".gz") name = name.stem();
  return (name == "-" ? "pattern" : name.stem().string()) +
         (file == source ? "" : "-" + source.substr(file.size() + 1));
}

/// Where a source lies within the folder or zip that it was found in. A zip's member may call
/// itself anything, but cannot lead out of the output.
fs::path subfolder_of(const Source& source, const std::string& input) {
  fs::path inside;
  if (!source.name.starts_with(input)) return inside;
  for (const fs::path& part :
       fs::path(source.name.substr(input.size())).parent_path().relative_path()) {
    if (part != ".." && part != ".") inside /= part;
  }
  return inside;
}

void make_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw OutputError(folder.string() + ": " + error.message());
}

Exit convert_into_folder(const Arguments& arguments, const Edits& edits,
                         const std::vector<std::string>& inputs, const fs::path& folder) {
  const Format format = write_options_of(arguments).format.value_or(Format::rle);
  const ReadOptions reading = read_options_of(arguments);
  const Resources resources = resources_of(arguments);
  make_folder(folder);

  // No output may land on another, or on an input other than its own.
  std::vector<std::pair<Source, fs::path>> sources;  // Each with its output.
  std::set<fs::path> input_files;
  for (const std::string& input : inputs) {
    std::vector<Source> found = sources_in(input);
    if (found.empty()) warn(arguments, {input + ": the folder has no patterns"});
    for (Source& source : found) {
      input_files.insert(real_path(file_of(source.name)));
      const fs::path home =
          arguments.has("--keep-folders") ? folder / subfolder_of(source, input) : folder;
      fs::path output = home / (stem_of(source.name) + std::string(format_extension(format)));
      sources.emplace_back(std::move(source), std::move(output));
    }
  }
  std::set<fs::path> written;
  Exit worst = Exit::done;
  const auto convert_source = [&](const Source& source, const fs::path& output) {
    const fs::path target = real_path(output.string());
    const bool own_input = target == real_path(source.name);
    if (written.contains(target) || (input_files.contains(target) && !own_input)) {
      throw InputError(source.name + ": not converted, since " + output.string() +
                       " holds another of the patterns");
    }
    const Document document = source.read(Universe(resources), reading);
    warn(arguments, document.warnings);
    make_folder(output.parent_path());
    convert_one(arguments, edits, document, output);
    written.insert(target);
    return Exit::done;
  };
  for (const auto& job : sources) {
    worst = std::max(worst, reporting_errors([&] { return std::apply(convert_source, job); }));
  }
  return worst;
}

Exit convert(const Arguments& arguments) {
  if (arguments.operands.size() < 2) throw InputError("convert needs an input and an output");
  const Edits edits(arguments);
  const std::vector<std::string> inputs(arguments.operands.begin(), arguments.operands.end() - 1);
  const std::string& output = arguments.operands.back();
  std::error_code ignored;
  const bool into_folder = output.ends_with('/') || fs::is_directory(output, ignored);
  check_applies(arguments, {"--keep-folders"}, into_folder, "a folder/ as the output");
  if (into_folder) return convert_into_folder(arguments, edits, inputs, output);
  if (inputs.size() > 1) {
    throw InputError(output + ": several inputs need a folder to go into; end its name with /");
  }
  check_can_save(output, write_options_of(arguments));
  convert_one(arguments, edits, load_pattern(arguments, inputs[0]), output);
  return Exit::done;
}

}  // namespace

Command convert_command() {
  return {"convert",
          "Change a pattern's format, and crop, turn or move it",
          Operand{"FILES",
                  "An input and an output; or many inputs, and then a folder whose name ends in /",
                  Operand::Count::many},
          with_input_options(
              {format_option,
               {"--keep-folders", "", "Give the output folder the subfolders of the input"},
               {"--crop", "X,Y,W,H", "First, keep only this rectangle"},
               {"--rotate", "DEGREES", "Then turn clockwise about (0, 0): 90, 180 or 270",
                "90 180 270"},
               {"--flip", "x|y", "Then mirror it: x swaps left and right, y top and bottom", "x y"},
               {"--origin", "", "Then move the top-left corner to (0, 0)"},
               {"--shift", "DX,DY", "Last, move by this much"}}),
          R"(
  hashlife convert gun.rle gun.mc.gz
  hashlife convert post.txt - --format plaintext
  hashlife convert gun.rle turned.rle --rotate 90 --origin
  hashlife convert old/*.lif new/ --format rle
  hashlife convert collection/ converted/ --format mc --keep-folders)",
          convert};
}

}  // namespace hashlife::cli
