#include "viewer/request.hpp"

#include <charconv>
#include <utility>

namespace hashlife::viewer {
namespace {

/// Removes and returns the text before the first `separator`, which goes too.
std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), taken.size() + 1));
  return taken;
}

std::string unescaped(std::string_view text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char* const digits = text.data() + i + 1;
    unsigned char byte = 0;
    if (text[i] == '%' && i + 2 < text.size() &&
        std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      plain += static_cast<char>(byte);
      i += 2;
    } else {
      plain += text[i] == '+' ? ' ' : text[i];
    }
  }
  return plain;
}

}  // namespace

Request parse_request(std::string_view target, std::string_view body) {
  Request request{std::string(take_until(target, '?')), {}, body};
  while (!target.empty()) {
    std::string_view pair = take_until(target, '&');
    const std::string_view name = take_until(pair, '=');
    request.parameters.emplace(unescaped(name), unescaped(pair));
  }
  return request;
}

}  // namespace hashlife::viewer
