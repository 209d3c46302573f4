#include "io/files/unicode.hpp"

#include <iconv.h>

#include <array>
#include <boost/locale/utf.hpp>
#include <cerrno>
#include <cstdint>
#include <iterator>
#include <memory>
#include <type_traits>

#include "hashlife/error.hpp"

namespace hashlife {
namespace {

using Utf8 = boost::locale::utf::utf_traits<char>;

constexpr char32_t replacement_character = 0xFFFD;

/// Converting each stray byte of a large file would be slow.
const std::array<char32_t, 256>& windows_1252() {
  static const auto table = [] {
    std::array<char32_t, 256> codes{};
    for (std::size_t i = 0; i < codes.size(); ++i) {
      convert_to_utf8(std::string(1, static_cast<char>(i)), {"WINDOWS-1252", 1},
                      [&](std::string_view text) {
                        if (!text.empty()) codes[i] = take_character(text);
                      });
    }
    return codes;
  }();
  return table;
}

}  // namespace

std::string to_utf8(char32_t code) {
  std::string bytes;
  Utf8::encode(boost::locale::utf::is_valid_codepoint(code) ? code : replacement_character,
               std::back_inserter(bytes));
  return bytes;
}

char32_t take_character(std::string_view& text) {
  const auto first = static_cast<unsigned char>(text.front());
  const char* next = text.data();
  const char32_t code = Utf8::decode(next, text.data() + text.size());
  const bool valid = boost::locale::utf::is_valid_codepoint(code);
  text.remove_prefix(valid ? static_cast<std::size_t>(next - text.data()) : 1);
  return valid ? code : windows_1252()[first];
}

std::optional<Encoding> wide_encoding_of(std::string_view bytes) {
  using namespace std::string_view_literals;
  if (bytes.starts_with("\xFF\xFE\0\0"sv)) return Encoding{"UTF-32LE", 4};
  if (bytes.starts_with("\0\0\xFE\xFF"sv)) return Encoding{"UTF-32BE", 4};
  if (bytes.starts_with("\xFF\xFE")) return Encoding{"UTF-16LE", 2};
  if (bytes.starts_with("\xFE\xFF")) return Encoding{"UTF-16BE", 2};
  const auto zero = [&](std::size_t at) { return bytes[at] == 0; };
  if (bytes.size() < 4 || zero(0) == zero(1) || zero(0) != zero(2) || zero(1) != zero(3)) {
    return std::nullopt;
  }
  return Encoding{zero(0) ? "UTF-16BE" : "UTF-16LE", 2};
}

std::size_t convert_to_utf8(std::string_view bytes, const Encoding& encoding,
                            const std::function<void(std::string_view)>& put) {
  iconv_t opened = iconv_open("UTF-8", encoding.name);
  if (reinterpret_cast<std::intptr_t>(opened) == -1) {
    throw Error(std::string("the C library cannot convert text from ") + encoding.name);
  }
  const std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> converter(opened,
                                                                                    iconv_close);
  char* next = const_cast<char*>(bytes.data());  // iconv only reads it.
  std::size_t left = bytes.size();
  std::array<char, 4096> piece{};
  for (int fault = 0; left > 0 && fault != EINVAL;) {
    char* end = piece.data();
    std::size_t room = piece.size();
    fault = iconv(converter.get(), &next, &left, &end, &room) == SIZE_MAX ? errno : 0;
    put({piece.data(), end});
    if (fault != EILSEQ) continue;
    put(to_utf8(replacement_character));
    next += encoding.unit_bytes;
    left -= encoding.unit_bytes;
  }
  return bytes.size() - left;
}

}  // namespace hashlife
