#include "io/files/unicode.hpp"

#include <unicode/ucnv.h>
#include <unicode/utf8.h>

#include <array>
#include <cstdint>
#include <new>

#include "hashlife/error.hpp"

namespace hashlife {
namespace {

constexpr char32_t replacement_character = 0xFFFD;

void check_icu(UErrorCode status) {
  if (status == U_MEMORY_ALLOCATION_ERROR) throw std::bad_alloc();
  if (U_FAILURE(status) != 0) {
    throw Error(std::string("ICU cannot convert text: ") + u_errorName(status));
  }
}

icu::LocalUConverterPointer converter_for(const char* encoding) {
  UErrorCode status = U_ZERO_ERROR;
  icu::LocalUConverterPointer converter(ucnv_open(encoding, &status));
  check_icu(status);
  return converter;
}

char32_t from_windows_1252(char byte) {
  const char* next = &byte;
  UErrorCode status = U_ZERO_ERROR;
  const UChar32 code =
      ucnv_getNextUChar(converter_for("windows-1252").getAlias(), &next, next + 1, &status);
  check_icu(status);
  // ICU reads the five unassigned bytes as control codes, which a terminal might obey.
  return code >= 0x80 && code < 0xA0 ? replacement_character : static_cast<char32_t>(code);
}

/// Opening a converter for each stray byte of a large file would be slow.
const std::array<char32_t, 256>& windows_1252() {
  static const auto table = [] {
    std::array<char32_t, 256> codes{};
    for (std::size_t i = 0; i < codes.size(); ++i) {
      codes[i] = from_windows_1252(static_cast<char>(i));
    }
    return codes;
  }();
  return table;
}

}  // namespace

// ICU's macros mix signed and unsigned types.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"

std::string to_utf8(char32_t code) {
  if (code > 0x10FFFF || U_IS_SURROGATE(code)) code = replacement_character;
  std::array<char, U8_MAX_LENGTH> bytes{};
  std::size_t length = 0;
  U8_APPEND_UNSAFE(bytes, length, code);
  return {bytes.data(), length};
}

char32_t take_character(std::string_view& text) {
  const auto first = static_cast<unsigned char>(text.front());
  std::size_t length = 0;
  UChar32 code = 0;
  U8_NEXT(text, length, text.size(), code);  // NOLINT(bugprone-inc-dec-in-conditions)
  text.remove_prefix(code < 0 ? 1 : length);
  return code < 0 ? windows_1252()[first] : static_cast<char32_t>(code);
}

#pragma GCC diagnostic pop

std::optional<WideEncoding> wide_encoding_of(std::string_view bytes) {
  if (bytes.size() < 2) return std::nullopt;
  const std::string_view start = bytes.substr(0, 4);
  UErrorCode status = U_ZERO_ERROR;
  if (const char* const marked = ucnv_detectUnicodeSignature(
          start.data(), static_cast<std::int32_t>(start.size()), nullptr, &status)) {
    // The marks of the other encodings that ICU knows can start ordinary text.
    if (std::string_view(marked).starts_with("UTF-16")) return WideEncoding{marked, 2};
    if (std::string_view(marked).starts_with("UTF-32")) return WideEncoding{marked, 4};
  }
  const auto zero = [&](std::size_t at) { return start[at] == 0; };
  if (start.size() < 4 || zero(0) == zero(1) || zero(0) != zero(2) || zero(1) != zero(3)) {
    return std::nullopt;
  }
  return WideEncoding{zero(0) ? "UTF-16BE" : "UTF-16LE", 2};
}

void convert_to_utf8(std::string_view bytes, const WideEncoding& encoding,
                     const std::function<void(std::string_view)>& put) {
  const icu::LocalUConverterPointer from = converter_for(encoding.name);
  const icu::LocalUConverterPointer to = converter_for("UTF-8");
  std::array<char, 4096> piece{};
  std::array<UChar, 1024> pivot{};
  UChar* pivot_read = pivot.data();
  UChar* pivot_written = pivot.data();
  const char* next = bytes.data();
  while (!bytes.empty()) {
    // ICU takes no more than 2 GiB in one call.
    const std::string_view part = bytes.substr(0, std::size_t{1} << 30);
    const bool last = part.size() == bytes.size();
    bytes.remove_prefix(part.size());
    UErrorCode status = U_BUFFER_OVERFLOW_ERROR;
    while (status == U_BUFFER_OVERFLOW_ERROR) {
      status = U_ZERO_ERROR;
      char* end = piece.data();
      ucnv_convertEx(to.getAlias(), from.getAlias(), &end, end + piece.size(), &next,
                     part.data() + part.size(), pivot.data(), &pivot_read, &pivot_written,
                     pivot.data() + pivot.size(), 0, static_cast<UBool>(last), &status);
      put({piece.data(), end});
    }
    check_icu(status);
  }
}

}  // namespace hashlife
