#include "report/json.hpp"

namespace hashlife::report {

Json to_json(const Integer& number) {
  if (abs(number) > std::int64_t{1} << 53) return number.str();
  return number.convert_to<std::int64_t>();
}

Json to_json(const Rect& box) {
  return {{"x", to_json(box.x)},
          {"y", to_json(box.y)},
          {"width", to_json(box.width)},
          {"height", to_json(box.height)}};
}

Json to_json(const Pattern& pattern) {
  return {{"rule", pattern.rule().name()},
          {"generation", to_json(pattern.generation())},
          {"population", to_json(pattern.population())},
          {"bounding_box", to_json(pattern.bounding_box())}};
}

Json to_json(const Document& document) {
  Json json{{"format", format_name(document.format)},
            {"name", text_or_null(document.metadata.name)},
            {"author", text_or_null(document.metadata.author)}};
  json.update(to_json(document.pattern));
  json["comments"] = document.metadata.comments;
  return json;
}

Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

std::string json_line(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace hashlife::report
