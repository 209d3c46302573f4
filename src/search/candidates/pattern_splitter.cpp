#include "search/candidates/pattern_splitter.hpp"

#include <algorithm>
#include <utility>

#include "analysis/objects/apgcode.hpp"
#include "base/strings.hpp"
#include "io/formats/apgcode.hpp"
#include "io/formats/codec.hpp"
#include "io/formats/rle_header.hpp"
#include "io/sources/soup.hpp"

namespace hashlife {
namespace {

bool has_only(std::string_view text, std::string_view allowed) {
  return text.find_first_not_of(allowed) == npos;
}

/// These tests are loose, so that a damaged pattern stays in one piece.
bool starts_rle_header(std::string_view line) {
  if (starts_with_any_case(line, "x") && trim(line.substr(1)).starts_with('=')) return true;
  return line.find('=') != npos && RleHeader(line).sized;
}

/// Whether the line is a whole pattern, wherever it stands.
bool names_pattern(std::string_view line) {
  return looks_like_apgcode(line.substr(line.starts_with('"') ? 1 : 0)) ||
         is_catagolue_object(line) || names_soup(line);
}

/// A rule on a line of its own, or the heading of Catagolue's CSV.
bool is_heading(std::string_view line) {
  return (starts_with_any_case(line, "rule") && !RleHeader(line).rule.empty()) ||
         line.starts_with("\"apgcode\"");
}

bool starts_bare_rle(std::string_view line) {
  const std::string_view data = line.substr(0, line.find('!'));
  if (has_only(data, "0123456789bo$ ") && data.find_first_of("bo$") != npos) {
    return !has_only(line, "o0 ");  // That would be a row of a picture.
  }
  return data.find(' ') == npos && data.find('$') != npos;
}

bool starts_marked_format(std::string_view line) {
  return line.starts_with("[M2]") || starts_with_any_case(line, "#life 1") ||
         starts_with_any_case(line, "#mcell");
}

bool is_fence(std::string_view line) {
  return line.starts_with("```") || line == "[code]" || line == "[/code]";
}

void append_within_limit(std::string& text, std::string_view more) {
  constexpr std::size_t limit = PatternSplitter::max_bytes + 1;
  text += more.substr(0, limit - std::min(limit, text.size()));
}

}  // namespace

void PatternSplitter::add(std::string_view text) {
  while (!text.empty()) {
    // CR, CR LF and CR CR LF each end one line, so a second CR waits for what follows.
    if (const int returns = std::exchange(returns_, 0); returns > 0) {
      if (text.front() == '\n' || (text.front() == '\r' && returns == 1)) {
        returns_ = text.front() == '\r' ? 2 : 0;
        text.remove_prefix(1);
      } else if (returns == 2) {
        end_line();
        returns_ = 1;
      }
      continue;
    }
    const auto length = static_cast<std::size_t>(
        std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }) - text.begin());
    append_within_limit(line_, text.substr(0, length));
    if (length == text.size()) return;
    returns_ = text[length] == '\r' ? 1 : 0;
    text.remove_prefix(length + 1);
    end_line();
  }
}

void PatternSplitter::end() {
  // DOS ended text files with Ctrl-Z.
  line_.erase(line_.find_last_not_of(std::string_view("\x1A\0", 2)) + 1);
  if (!line_.empty()) end_line();
  const std::string_view first = std::string_view(pattern_).substr(0, pattern_.find('\n'));
  const bool remark = open_ == Open::other && last_ == Open::headed_rle &&
                      !first.starts_with('!') && !is_grid_row(first);
  if (!remark) finish();
}

void PatternSplitter::end_line() {
  // A line that was cut off may have lost the end of its pattern.
  if (line_.size() > max_bytes) line_.back() = '!';
  std::string_view rest = line_;
  if (rest.starts_with("\xEF\xBB\xBF")) rest.remove_prefix(3);
  do {
    rest = add_line(rest);
  } while (!rest.empty());
  line_.clear();
}

std::string_view PatternSplitter::add_line(std::string_view line) {
  const std::string_view words = trim(line);
  if (starts_rle_header(words)) {
    start(Open::headed_rle);
    return add_rle(line);
  }
  // In a list of one to a line, each line stands alone.
  const bool is_listed = last_ == Open::bare_rle && open_ == Open::nothing && comments_.empty() &&
                         !is_grid_row(words) && !is_comment(words) && !starts_bare_rle(words);
  if (is_fence(words)) {
    finish();
  } else if (starts_marked_format(words)) {
    comments_.clear();
    start(Open::marked_format);
    append(line);
  } else if (names_pattern(words) || is_listed) {
    comments_.clear();
    start(Open::bare_rle);
    append(words);
    finish();
  } else if ((open_ == Open::marked_format && !ends_bare_rle(words)) || words.empty()) {
    if (open_ != Open::nothing) append(line);
  } else if (is_comment(words)) {
    if (words.starts_with('!')) finish();
    append_within_limit(comments_, std::string(line) + '\n');
  } else if (in_rle() || starts_bare_rle(words)) {
    if (!in_rle()) start(Open::bare_rle);
    return add_rle(line);
  } else {
    open_ = Open::other;
    append(line);
  }
  return {};
}

bool PatternSplitter::is_comment(std::string_view line) const {
  if (in_rle()) return line.starts_with('#');
  if (!line.starts_with('#')) return line.starts_with('!') || is_heading(line);
  // A text grid may draw its cells with #, but a ruled line may stand before any pattern.
  const bool in_grid = open_ == Open::other && !pattern_.starts_with('!');
  return !is_grid_row(line) || !(in_grid || (!is_hash_comment(line) && line.find('.') != npos));
}

std::string_view PatternSplitter::add_rle(std::string_view line) {
  const std::size_t mark = line.find('!');
  append(mark == npos ? line : line.substr(0, mark + 1));
  if (mark == npos) return {};
  finish();
  // Files that lack a last line feed run together.
  const std::string_view rest = trim(line.substr(mark + 1));
  const bool goes_on = rest.starts_with('#') || starts_rle_header(rest) ||
                       starts_marked_format(rest) || starts_bare_rle(rest);
  return goes_on ? rest : std::string_view();
}

void PatternSplitter::start(Open kind) {
  finish();
  open_ = kind;
}

void PatternSplitter::append(std::string_view line) {
  append_within_limit(pattern_, std::exchange(comments_, ""));
  append_within_limit(pattern_, line);
  append_within_limit(pattern_, "\n");
}

void PatternSplitter::finish() {
  if (open_ == Open::nothing) return;
  ready_.push_back(std::exchange(pattern_, ""));
  last_ = std::exchange(open_, Open::nothing);
}

}  // namespace hashlife
