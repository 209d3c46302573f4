// What the page asks and is told.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "hashlife/geometry.hpp"

namespace hashlife::viewer {

struct Request {
  std::string action;
  std::map<std::string, std::string, std::less<>> parameters;
  std::string_view body;

  [[nodiscard]] bool has(std::string_view name) const { return parameters.contains(name); }

  /// The tab that asks; empty if it does not say.
  [[nodiscard]] std::string tab() const { return has("tab") ? text("tab") : ""; }

  // These throw InputError if a parameter is missing or malformed.
  [[nodiscard]] const std::string& text(std::string_view name) const;
  /// A count, with or without a sign.
  [[nodiscard]] Integer integer(std::string_view name) const;
  [[nodiscard]] int small_count(std::string_view name, int most) const;
  /// From x and y.
  [[nodiscard]] Point point() const;
  /// From x, y, width and height.
  [[nodiscard]] Rect area() const;
  /// From the body's words, x y x y ...
  [[nodiscard]] std::vector<Point> cells() const;
};

struct Reply {
  int status = 200;
  std::string type;
  std::string body;
};

/// From the end of an address, such as "step?by=2%5E20". A faulty escape stands for itself.
[[nodiscard]] Request parse_request(std::string_view target, std::string_view body);

}  // namespace hashlife::viewer
