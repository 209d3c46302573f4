#include "io/formats/text.hpp"

#include <algorithm>
#include <array>

#include "base/limits.hpp"
#include "base/strings.hpp"
#include "hashlife/error.hpp"
#include "io/files/unicode.hpp"

namespace hashlife {
namespace {

bool is_letter(char c) { return absl::ascii_isalpha(static_cast<unsigned char>(c)); }

/// The first opening or closing tag in a line; empty if there is none.
std::string_view find_tag(std::string_view line, bool closing) {
  constexpr auto opening_tags = std::to_array<std::string_view>({"[code", "<pre", "<code"});
  constexpr auto closing_tags = std::to_array<std::string_view>({"[/code", "</pre", "</code"});
  for (std::size_t at = line.find_first_of("[<"); at != npos;
       at = line.find_first_of("[<", at + 1)) {
    for (const std::string_view tag : closing ? closing_tags : opening_tags) {
      if (!starts_with_any_case(line.substr(at), tag)) continue;
      const std::size_t end = line.find_first_of("]>", at);
      return end == npos ? std::string_view() : line.substr(at, end + 1 - at);
    }
  }
  return {};
}

/// What opens a block in this line, up to where the code starts; empty if nothing does.
std::string_view find_opening(std::string_view line) {
  line = trim(line);
  if (line.starts_with('!') || is_hash_comment(line)) return {};
  if (line.starts_with("```") || line.starts_with("~~~")) {
    // A single word after the fence names a language.
    const std::size_t end = std::min(line.find_first_not_of(line.front()), line.size());
    return std::ranges::all_of(trim(line.substr(end)), is_letter) ? line : line.substr(0, end);
  }
  const std::string_view tag = find_tag(line, false);
  if (tag.empty()) return tag;
  const std::string_view rest = line.substr(static_cast<std::size_t>(tag.end() - line.begin()));
  const std::string_view inner = find_tag(rest, false);
  return inner.data() == rest.data() ? inner : tag;
}

std::string_view find_closing(std::string_view line) {
  const std::size_t fence = std::min(line.find("```"), line.find("~~~"));
  if (fence == npos) return find_tag(line, true);
  return line.substr(fence, line.find_first_not_of("`~", fence) - fence);
}

}  // namespace

Text::Iterator& Text::Iterator::operator++() {
  ended_ = rest_.empty();
  line_ = rest_.substr(0, rest_.find('\n'));
  constexpr std::size_t check_bytes = std::size_t{1} << 18;
  if (rest_.size() >= check_bytes && line_.size() >= rest_.size() % check_bytes) check_stop();
  rest_.remove_prefix(std::min(line_.size() + 1, rest_.size()));
  // No format starts a line with >, so it is always quoting.
  for (std::size_t mark = 0; (mark = line_.find_first_not_of(' ')) != npos && line_[mark] == '>';) {
    line_.remove_prefix(mark + (line_.substr(mark).starts_with("> ") ? 2 : 1));
  }
  return *this;
}

Text Text::after(std::string_view line) const {
  const std::string_view rest = from(line.data() + line.size()).view();
  return part(rest.substr(std::min(rest.find('\n'), rest.size() - 1) + 1));
}

std::string_view Text::find_line(const std::function<bool(std::string_view)>& test) const {
  for (const std::string_view line : *this) {
    if (test(trim(line))) return trim(line);
  }
  return {};
}

std::vector<Text> Text::code_blocks() const {
  std::vector<Text> blocks;
  // Large files are not forum posts, and should not pay for this search.
  constexpr std::size_t longest_preamble = std::size_t{1} << 20;
  const auto in_preamble = [&](std::string_view mark) {
    return part_.substr(0, longest_preamble).find(mark) != npos;
  };
  if (std::ranges::none_of(std::array{"```", "~~~", "[c", "[C", "<"}, in_preamble)) return blocks;

  const char* start = nullptr;
  for (std::string_view line : *this) {
    while (true) {
      const std::string_view mark = start == nullptr ? find_opening(line) : find_closing(line);
      if (mark.empty()) break;
      if (start != nullptr) blocks.push_back(from(start).before(mark.data()));
      line.remove_prefix(static_cast<std::size_t>(mark.end() - line.begin()));
      if (start != nullptr) {
        start = nullptr;
      } else {
        start = trim(line).empty() ? after(line).view().data() : line.data();
      }
    }
  }
  if (start != nullptr) blocks.push_back(from(start));
  return blocks;
}

std::vector<std::size_t> Text::line_index(std::string_view file) {
  std::vector<std::size_t> index;
  for (std::size_t lines = 0; file.size() >= block_bytes; file.remove_prefix(block_bytes)) {
    std::uint16_t endings = 0;  // A narrow sum takes the widest vectors.
    for (const char c : file.substr(0, block_bytes)) {
      endings = static_cast<std::uint16_t>(endings + (c == '\n' ? 1 : 0));
    }
    index.push_back(lines += endings);
  }
  return index;
}

std::string Text::locate(const char* at, const std::string& message) const {
  const std::string_view earlier(file_.data(), at);
  const std::string_view line = earlier.substr(earlier.rfind('\n') + 1);
  const auto column = 1 + std::ssize(line) - std::ranges::count_if(line, continues_character);
  const std::size_t blocks = std::min(index_.size(), earlier.size() / block_bytes);
  const std::size_t lines =
      (blocks == 0 ? 0 : index_[blocks - 1]) +
      static_cast<std::size_t>(std::ranges::count(earlier.substr(blocks * block_bytes), '\n'));
  return std::string(source_) + ": line " + std::to_string(1 + lines) + ", column " +
         std::to_string(column) + ": " + message;
}

void Text::fail(const char* at, const std::string& cause) const {
  throw InputError(locate(at, cause));
}

void Text::fail_on_character(const char* at, const std::string& expected) const {
  std::string_view rest = from(at).view();
  fail(at, "unexpected " + quote(to_utf8(take_character(rest))) + "; expected " + expected);
}

bool is_prose(std::string_view line) {
  line = trim(line);
  if (line.find_first_not_of("-=_~") == npos) return !line.empty();
  // Words have vowels or accents that no format uses for cells, and few of the signs that they do.
  const auto is_wordy = [](char c) {
    return (c & 0x80) != 0 || (c >= 'a' && c <= 'w' && c != 'b' && c != 'o');
  };
  const auto is_sign = [](char c) { return c == '$' || c == '.' || c == '*'; };
  const auto wordy = std::ranges::count_if(line, is_wordy);
  if (wordy >= 2) return wordy > std::ranges::count_if(line, is_sign) || line.find(' ') != npos;
  // Short or in capitals: it must start with two different letters.
  const bool two_letters = line.size() >= 2 && is_letter(line[0]) && is_letter(line[1]);
  return two_letters && line.find_first_of("$*.") >= line.size() - 1 && line[0] != line[1] &&
         line.substr(0, 2).find_first_of("oObB") == npos;
}

bool is_hash_comment(std::string_view line) {
  return line.starts_with('#') && (line.size() == 1 || is_letter(line[1]) || is_blank(line[1]));
}

std::optional<std::string_view> tagged(std::string_view line, std::string_view tag) {
  if (!line.starts_with(tag) || line.size() == tag.size() || !is_blank(line[tag.size()])) {
    return std::nullopt;
  }
  return trim(line.substr(tag.size()));
}

Text without_prose(const Text& text, const std::function<bool(std::string_view)>& is_data) {
  const char* start = text.view().data();
  const char* stop = nullptr;  // The first prose since the last data.
  bool any_data = false;
  for (const std::string_view line : text) {
    if (trim(line).empty()) continue;
    if (is_data(line) || !is_prose(line)) {
      any_data = true;
      stop = nullptr;
    } else if (!any_data) {
      start = text.after(line).view().data();
    } else if (stop == nullptr) {
      stop = line.data();
    }
  }
  return stop == nullptr ? text.from(start) : text.from(start).before(stop);
}

}  // namespace hashlife
