// LifeWiki's .cells: a text grid after comments that start with !.
#include "base/strings.hpp"
#include "io/formats/codec.hpp"

namespace hashlife {
namespace {
namespace plaintext {

bool is_comment(std::string_view line) { return line.starts_with('!'); }

bool recognise(const Text& text) {
  const auto is_content = [](std::string_view line) {
    return is_comment(line) || (!line.empty() && !is_prose(line));
  };
  return is_comment(text.find_line(is_content));
}

void read(const Text& text, Reading& reading) {
  bool any_row = false;
  for (const std::string_view line : text) {
    if (is_comment(trim(line))) {
      reading.add_labelled_comment(trim(line).substr(1));
    } else {
      any_row = any_row || (!trim(line).empty() && (is_grid_row(line) || !is_prose(line)));
    }
  }
  if (!any_row) text.fail(text.view().data(), "there are only comments; is the file truncated?");
  // A bare ! conventionally ends the comments.
  std::vector<std::string>& comments = reading.metadata.comments;
  if (!comments.empty() && comments.back().empty()) comments.pop_back();
  read_grid_rows(text, reading, is_comment);
}

void write(const Writing& writing, Sink& out) {
  writing.check_drawable();
  writing.write_metadata(out, "!Name: ", "!Author: ", "!");
  out << "!\n";
  write_grid_rows(writing, out, ".", "O", "");
}

}  // namespace plaintext
}  // namespace

constexpr Codec plaintext_codec{Format::plaintext,    "plaintext",     ".cells",
                                plaintext::recognise, plaintext::read, plaintext::write,
                                Codec::text};

}  // namespace hashlife
