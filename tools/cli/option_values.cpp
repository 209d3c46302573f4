#include "cli/option_values.hpp"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <cmath>

#include "hashlife/error.hpp"

namespace hashlife::cli {
namespace {

Integer count_in(std::string_view key, std::string_view text) {
  try {
    return parse_count(text);
  } catch (const InputError& error) {
    refuse_option(key, error.what());
  }
}

std::optional<double> parse_number(const std::string& text) {
  double value = 0;
  const bool plain = text.find_first_not_of("0123456789.eE+-") == std::string::npos;
  if (!plain || !absl::SimpleAtod(text, &value) || !std::isfinite(value) || value < 0) {
    return std::nullopt;
  }
  return value;
}

}  // namespace

void refuse_option(std::string_view key, const std::string& cause) {
  throw InputError(std::string(key) + ": " + cause);
}

void check_applies(const Arguments& arguments, std::initializer_list<std::string_view> keys,
                   bool applies, std::string_view goes_with) {
  for (const std::string_view key : keys) {
    if (!applies && arguments.has(key)) {
      refuse_option(key, "it goes only with " + std::string(goes_with));
    }
  }
}

std::optional<Integer> count_option(const Arguments& arguments, std::string_view key) {
  const std::optional<std::string> text = arguments.get(key);
  return text ? std::optional(count_in(key, *text)) : std::nullopt;
}

std::optional<Integer> signed_option(const Arguments& arguments, std::string_view key) {
  const std::optional<std::string> text = arguments.get(key);
  if (text && text->starts_with('-')) return -count_in(key, text->substr(1));
  return count_option(arguments, key);
}

std::optional<std::int64_t> bounded_option(const Arguments& arguments, std::string_view key,
                                           std::int64_t least, std::int64_t most) {
  const std::optional<Integer> count = count_option(arguments, key);
  if (!count) return std::nullopt;
  if (*count < least || *count > most) {
    refuse_option(
        key, "expected a number from " + std::to_string(least) + " to " + std::to_string(most));
  }
  return count->convert_to<std::int64_t>();
}

std::optional<double> number_option(const Arguments& arguments, std::string_view key) {
  const std::optional<std::string> text = arguments.get(key);
  if (!text) return std::nullopt;
  const bool percent = text->ends_with('%');
  const std::optional<double> value =
      parse_number(text->substr(0, text->size() - (percent ? 1 : 0)));
  if (!value) refuse_option(key, "'" + *text + "' is not a number such as 2 or 0.5");
  return percent ? *value / 100 : *value;
}

std::vector<Integer> list_option(const Arguments& arguments, std::string_view key,
                                 std::size_t count) {
  const std::optional<std::string> text = arguments.get(key);
  if (!text) return {};
  std::vector<Integer> values;
  for (const absl::string_view piece : absl::StrSplit(*text, ',')) {
    const std::string word(absl::StripAsciiWhitespace(piece));
    values.push_back(word.starts_with('-') ? -count_in(key, word.substr(1)) : count_in(key, word));
  }
  if (values.size() != count) {
    refuse_option(key, "expected " + std::to_string(count) + " numbers between commas");
  }
  return values;
}

std::optional<Rect> rect_option(const Arguments& arguments, std::string_view key) {
  const std::vector<Integer> values = list_option(arguments, key, 4);
  if (values.empty()) return std::nullopt;
  if (values[2] <= 0 || values[3] <= 0) refuse_option(key, "the width and height must be positive");
  return Rect{values[0], values[1], values[2], values[3]};
}

std::array<std::int64_t, 2> parse_size(std::string_view text, std::string_view what) {
  const std::size_t cross = text.find_first_of("xX");
  const auto side = [&](std::string_view part) {
    const Integer value = count_in(what, part);
    if (value > std::numeric_limits<std::int64_t>::max()) {
      refuse_option(what, "the size is too large");
    }
    return value.convert_to<std::int64_t>();
  };
  return {side(text.substr(0, cross)), side(text.substr(cross + 1))};
}

std::optional<std::pair<int, int>> pixels_option(const Arguments& arguments, std::string_view key) {
  const std::optional<std::string> text = arguments.get(key);
  if (!text) return std::nullopt;
  const auto [width, height] = parse_size(*text, key);
  if (std::min(width, height) < 2 || std::max(width, height) > 16384) {
    refuse_option(key, "each side is from 2 to 16384 pixels");
  }
  return std::pair(static_cast<int>(width), static_cast<int>(height));
}

std::optional<std::size_t> bytes_option(const Arguments& arguments, std::string_view key) {
  const std::optional<std::string> text = arguments.get(key);
  if (!text) return std::nullopt;
  const std::string lower = absl::AsciiStrToLower(*text);
  const std::size_t end = std::min(lower.find_first_not_of("0123456789."), lower.size());
  const std::string unit(absl::StripAsciiWhitespace(lower.substr(end)));
  const std::optional<double> number = parse_number(lower.substr(0, end));
  const std::size_t power =
      unit.empty() ? std::string::npos : std::string_view("bkmgt").find(unit[0]);
  const bool known =
      power != std::string::npos &&
      (unit.size() == 1 || (power > 0 && (unit.substr(1) == "b" || unit.substr(1) == "ib")));
  if (!number || *number == 0 || !known) {
    refuse_option(key, "'" + *text + "' is not a size with a unit, such as 512M or 8G");
  }
  const double most = std::min(0x1p60, static_cast<double>(SIZE_MAX));
  return static_cast<std::size_t>(
      std::clamp(std::ldexp(*number, 10 * static_cast<int>(power)), 2.0, most));
}

}  // namespace hashlife::cli
