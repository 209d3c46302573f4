#include "candidates/pattern_splitter.hpp"

#include <algorithm>
#include <utility>

#include "base/strings.hpp"
#include "candidates/soup.hpp"
#include "formats/apgcode.hpp"

namespace hashlife {
namespace {

bool has_only(std::string_view text, std::string_view allowed) {
  return text.find_first_not_of(allowed) == npos;
}

/// These tests are loose, so that a damaged pattern stays in one piece.
bool starts_rle_header(std::string_view line) {
  return starts_with_any_case(line, "x") && trim(line.substr(1)).starts_with('=');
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

bool is_picture_row(std::string_view line) { return has_only(line, ".Oo*Xx0 "); }

void append_within_limit(std::string& text, std::string_view more) {
  constexpr std::size_t limit = PatternSplitter::max_bytes + 1;
  text += more.substr(0, limit - std::min(limit, text.size()));
}

}  // namespace

void PatternSplitter::add(std::string_view text) {
  while (!text.empty()) {
    if (std::exchange(after_return_, false) && text.front() == '\n') {
      text.remove_prefix(1);
      continue;
    }
    const auto length = static_cast<std::size_t>(
        std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }) - text.begin());
    append_within_limit(line_, text.substr(0, length));
    if (length == text.size()) return;
    after_return_ = text[length] == '\r';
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
                      !first.starts_with('!') && !is_picture_row(first);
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
  const bool in_rle = open_ == Open::headed_rle || open_ == Open::bare_rle;
  if (starts_rle_header(words)) {
    start(Open::headed_rle);
    return add_rle(line);
  }
  if (is_fence(words)) {
    finish();
  } else if (starts_marked_format(words)) {
    comments_.clear();
    start(Open::marked_format);
    append(line);
  } else if (open_ == Open::marked_format || words.empty()) {
    if (open_ != Open::nothing) append(line);
  } else if (words.starts_with('#') || (words.starts_with('!') && !in_rle)) {
    if (words.starts_with('!')) finish();
    append_within_limit(comments_, std::string(line) + '\n');
  } else if (in_rle || starts_bare_rle(words)) {
    if (!in_rle) start(Open::bare_rle);
    return add_rle(line);
  } else if (looks_like_apgcode(words) || is_catagolue_object(words) || names_soup(words) ||
             (last_ == Open::bare_rle && open_ == Open::nothing && comments_.empty() &&
              !is_picture_row(words))) {
    // In a list of one to a line, each line stands alone.
    comments_.clear();
    start(Open::bare_rle);
    append(words);
    finish();
  } else {
    open_ = Open::other;
    append(line);
  }
  return {};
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
