#include "base/unicode.hpp"

#include <algorithm>
#include <bit>

namespace hashlife {

std::string to_utf8(char32_t code) {
  if (code < 0x80) return {static_cast<char>(code)};
  if (code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) code = 0xFFFD;
  std::string bytes(
      2 + static_cast<std::size_t>(code >= 0x800) + static_cast<std::size_t>(code >= 0x10000), 0);
  for (std::size_t i = bytes.size() - 1; i > 0; --i, code >>= 6) {
    bytes[i] = static_cast<char>(0x80 | (code & 0x3F));
  }
  bytes[0] = static_cast<char>(0xFF00U >> bytes.size() | code);
  return bytes;
}

char32_t take_character(std::string_view& text) {
  const auto first = static_cast<unsigned char>(text.front());
  const auto length = static_cast<std::size_t>(std::countl_one(first));
  if (length >= 2 && length <= std::min<std::size_t>(4, text.size())) {
    char32_t code = first & (0x7FU >> length);
    for (const char byte : text.substr(1, length - 1)) code = code << 6 | (byte & 0x3F);
    // Encoding it again shows up stray bytes, overlong forms and surrogates alike.
    if (to_utf8(code) == text.substr(0, length)) {
      text.remove_prefix(length);
      return code;
    }
  }
  text.remove_prefix(1);
  constexpr std::u16string_view windows_1252 =
      u"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
  static_assert(windows_1252.size() == 0x20);
  return first >= 0x80 && first < 0xA0 ? char32_t{windows_1252[first - 0x80U]} : char32_t{first};
}

}  // namespace hashlife
