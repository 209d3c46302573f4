#include "io/formats/apgcode.hpp"

#include "analysis/objects/apgcode.hpp"
#include "base/numbers.hpp"
#include "base/strings.hpp"
#include "engine/pattern/listed_cells.hpp"
#include "engine/quadtree/cell_lists.hpp"
#include "engine/quadtree/tree.hpp"
#include "hashlife/error.hpp"
#include "io/formats/codec.hpp"
#include "io/formats/rule_choice.hpp"

namespace hashlife {
namespace {
namespace apgcode {

constexpr std::string_view object_path = "/object/";

/// A line from its code on; empty if it has none. Catagolue's tables put codes in quotes.
std::string_view from_code(std::string_view line) {
  if (is_catagolue_object(line)) return line.substr(line.find(object_path) + object_path.size());
  if (line.starts_with('"')) line.remove_prefix(1);
  return looks_like_apgcode(line) ? line : std::string_view();
}

bool has_code(std::string_view line) { return !from_code(line).empty(); }

bool is_other_data(std::string_view line) {
  return !line.empty() && !has_code(line) && !is_prose(line) && !is_hash_comment(line);
}

bool recognise(const Text& text) {
  const std::string_view line =
      text.find_line([](std::string_view any) { return has_code(any) || is_other_data(any); });
  // An address may be only the caption of a picture.
  return has_code(line) && (!is_catagolue_object(line) || text.find_line(is_other_data).empty());
}

void read(const Text& text, Reading& reading) {
  const std::string_view line = text.find_line(has_code);
  if (line.empty()) text.fail(text.view().data(), "expected an apgcode such as xq4_153");
  if (const std::string_view more = text.after(line).find_line(has_code); !more.empty()) {
    reading.warnings.push_back(
        text.locate(more.data(), "another pattern starts here; only the first was read"));
  }
  std::string_view rest = from_code(line);
  const std::string_view code = rest.substr(0, rest.find_first_of(" \t\",/?#"));
  rest.remove_prefix(code.size());
  if (rest.starts_with('/')) {
    rest.remove_prefix(1);
    reading.set_rule(text, rest.substr(0, rest.find_first_of(" \t\",/?#")));
  }
  try {
    const Cells cells = cells_of_apgcode(code, reading.rules.chosen(reading));
    reading.set_cells(planes_of(reading.store, cells, {}));
  } catch (const BadApgcode& fault) {
    const char* const place = code.data() + fault.offset;
    if (fault.offset > 0 && fault.offset < code.size()) {
      text.fail_on_character(place, "0 to 9 or a to z");
    }
    text.fail(place, fault.what());
  }
  reading.frame = {0, 0};
}

void write(const Writing& writing, Sink& out) {
  writing.check_drawable();
  if (writing.tree.empty()) {
    out << "xs0_0\n";
    return;
  }
  std::optional<std::string> code;
  if (population(writing.store, writing.tree) * (writing.pattern.rule().states() - 1) <=
      apgcode_cell_budget) {
    code = find_apgcode(states_of(writing.pattern, {writing.box.x, writing.box.y}),
                        writing.pattern.rule(), writing.pattern.generation() % 2 != 0);
  }
  if (!code) {
    throw InputError(
        "only a still life, oscillator or spaceship has an apgcode, and this pattern "
        "was not seen to repeat");
  }
  out << *code << '\n';
}

}  // namespace apgcode
}  // namespace

bool is_catagolue_object(std::string_view text) {
  for (const std::string_view scheme : {"https://", "http://", "www."}) {
    if (text.starts_with(scheme)) text.remove_prefix(scheme.size());
  }
  if (!text.starts_with("catagolue.") && !text.starts_with("gol.hatsya.")) return false;
  text.remove_prefix(std::min(text.find('/'), text.size()));
  return text.starts_with(apgcode::object_path) &&
         looks_like_apgcode(text.substr(apgcode::object_path.size()));
}

std::vector<Text> split_apgcodes(const Text& text) {
  std::vector<Text> pieces;
  for (const std::string_view line : text) {
    // A line that is no code is a piece too, so that its fault is reported.
    if (apgcode::has_code(trim(line)) || apgcode::is_other_data(trim(line))) {
      pieces.push_back(text.from(line.data()).before(line.data() + line.size()));
    }
  }
  return pieces;
}

constexpr Codec apgcode_codec{Format::apgcode,    "apgcode",     ".apg .apgcode",
                              apgcode::recognise, apgcode::read, apgcode::write};

}  // namespace hashlife
