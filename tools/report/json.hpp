// The JSON that the front ends give out. Its keys are a public interface: see docs/commands.md.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "hashlife/analysis.hpp"
#include "hashlife/find.hpp"
#include "hashlife/formats.hpp"
#include "hashlife/objects.hpp"

namespace hashlife::report {

using Json = nlohmann::ordered_json;

/// A number up to 2^53 in magnitude. Beyond that it is a binary value, which stands for nothing
/// else, and which json_line() writes as a decimal string so that no reader rounds it.
[[nodiscard]] Json to_json(const Integer& number);
/// The decimal text of such a binary value.
[[nodiscard]] std::string big_integer_text(const Json& json);

[[nodiscard]] Json to_json(const Rect& box);
[[nodiscard]] Json to_json(const Pattern& pattern);
[[nodiscard]] Json to_json(const Document& document);

[[nodiscard]] Json to_json(const CensusEntry& entry);
[[nodiscard]] Json to_json(const ListedObject& object);
[[nodiscard]] Json to_json(const Match& match);
/// All but the list of them.
[[nodiscard]] Json summary_json(const Matches& matches);
[[nodiscard]] Json to_json(const Analysis& analysis, const std::string& source, const Rule& rule);

template <class T>
[[nodiscard]] Json to_json(const std::optional<T>& value) {
  return value ? to_json(*value) : Json();
}

[[nodiscard]] const char* name_of_limit(Limit limit);
/// As a clause, such as "the limit on time was reached".
[[nodiscard]] std::string why_stopped(Limit limit);

/// Null for an empty text.
[[nodiscard]] Json text_or_null(const std::string& text);

/// With a line feed. Bytes that are not UTF-8, as in some file names, are replaced.
[[nodiscard]] std::string json_line(Json json);

}  // namespace hashlife::report
