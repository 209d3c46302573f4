// The JSON that the front ends give out. Its keys are a public interface: see docs/commands.md.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "hashlife/analysis.hpp"
#include "hashlife/formats.hpp"

namespace hashlife::report {

using Json = nlohmann::ordered_json;

/// A number up to 2^53 in magnitude, and a decimal string beyond, so that no reader rounds it.
[[nodiscard]] Json to_json(const Integer& number);
[[nodiscard]] Json to_json(const Rect& box);
[[nodiscard]] Json to_json(const Pattern& pattern);
[[nodiscard]] Json to_json(const Document& document);

[[nodiscard]] Json to_json(const CensusEntry& entry);
[[nodiscard]] Json to_json(const Analysis& analysis, const std::string& source, const Rule& rule);

template <class T>
[[nodiscard]] Json to_json(const std::optional<T>& value) {
  return value ? to_json(*value) : Json();
}

/// Null for an empty text.
[[nodiscard]] Json text_or_null(const std::string& text);

/// With a line feed. Bytes that are not UTF-8, as in some file names, are replaced.
[[nodiscard]] std::string json_line(const Json& json);

}  // namespace hashlife::report
