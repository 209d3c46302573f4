#include "base/strings.hpp"

#include <absl/strings/escaping.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>

#include <algorithm>

namespace hashlife {
namespace {

absl::string_view to_absl(std::string_view text) { return {text.data(), text.size()}; }
std::string_view to_std(absl::string_view text) { return {text.data(), text.size()}; }

}  // namespace

bool all_digits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

std::optional<std::int64_t> parse_int64(std::string_view text) {
  std::int64_t value = 0;
  if (!absl::SimpleAtoi(to_absl(text), &value)) return std::nullopt;
  return value;
}

std::string_view trim(std::string_view text) {
  return to_std(absl::StripAsciiWhitespace(to_absl(text)));
}

std::string to_lower(std::string_view text) { return absl::AsciiStrToLower(to_absl(text)); }

bool starts_with_any_case(std::string_view text, std::string_view prefix) {
  return std::ranges::equal(text.substr(0, prefix.size()), prefix,
                            [](char a, char b) { return to_lower(a) == b; });
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (const absl::string_view piece : absl::StrSplit(to_absl(text), separator)) {
    pieces.push_back(to_std(piece));
  }
  if (pieces.empty()) pieces.emplace_back();  // Abseil yields nothing for a null view.
  return pieces;
}

std::string_view take_word(std::string_view& text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  std::size_t length = 0;
  while (length < text.size() && !is_blank(text[length])) ++length;
  const std::string_view word = text.substr(0, length);
  text.remove_prefix(length);
  return word;
}

std::string quote(std::string_view text) {
  // One byte of a longer character would leave the message in no encoding.
  if (text.size() == 1) return "'" + absl::CHexEscape(to_absl(text)) + "'";
  constexpr std::size_t longest = 60;
  std::size_t length = std::min(text.size(), longest);
  // Do not cut through a UTF-8 sequence.
  while (length > 0 && length < text.size() && continues_character(text[length])) --length;
  return "'" + absl::Utf8SafeCHexEscape(to_absl(text.substr(0, length))) +
         (length < text.size() ? "...'" : "'");
}

}  // namespace hashlife
