// What the page asks and is told.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace hashlife::viewer {

struct Request {
  std::string action;
  std::map<std::string, std::string, std::less<>> parameters;
  std::string_view body;
};

struct Reply {
  int status = 200;
  std::string type;
  std::string body;
};

/// From the end of an address, such as "step?by=2%5E20". A faulty escape stands for itself.
[[nodiscard]] Request parse_request(std::string_view target, std::string_view body);

}  // namespace hashlife::viewer
