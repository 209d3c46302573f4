#include "viewer/request.hpp"

#include <charconv>
#include <utility>

#include "hashlife/error.hpp"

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

Integer signed_count(std::string_view text) {
  return text.starts_with('-') ? -parse_count(text.substr(1)) : parse_count(text);
}

}  // namespace

const std::string& Request::text(std::string_view name) const {
  const auto found = parameters.find(name);
  if (found == parameters.end()) throw InputError("the request lacks " + std::string(name));
  return found->second;
}

Integer Request::integer(std::string_view name) const { return signed_count(text(name)); }

int Request::small_count(std::string_view name, int most) const {
  const Integer value = parse_count(text(name));
  if (value > most) throw InputError(std::string(name) + " can be at most " + std::to_string(most));
  return value.convert_to<int>();
}

Point Request::point() const { return {integer("x"), integer("y")}; }

Rect Request::area() const {
  Rect rect{integer("x"), integer("y"), integer("width"), integer("height")};
  if (rect.width <= 0 || rect.height <= 0) throw InputError("an area needs a width and a height");
  return rect;
}

std::vector<Point> Request::cells() const {
  constexpr std::size_t longest = std::size_t{1} << 20;
  if (body.size() > longest) throw InputError("too many cells at once");
  std::vector<Integer> numbers;
  for (std::string_view rest = body; !rest.empty();) {
    const std::string_view word = take_until(rest, ' ');
    if (!word.empty()) numbers.push_back(signed_count(word));
  }
  if (numbers.size() % 2 != 0) throw InputError("a cell needs two coordinates");
  std::vector<Point> points;
  for (std::size_t i = 0; i < numbers.size(); i += 2) {
    points.push_back({numbers[i], numbers[i + 1]});
  }
  return points;
}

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
