// The kinds of value that an option can have. Each parser throws InputError, naming the option.
#pragma once

#include <array>
#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "hashlife/geometry.hpp"

namespace hashlife::cli {

[[noreturn]] void refuse_option(std::string_view key, const std::string& cause);

/// Refuses any of `keys` that was given, unless `applies`: an option is never silently ignored.
void check_applies(const Arguments& arguments, std::initializer_list<std::string_view> keys,
                   bool applies, std::string_view goes_with);

[[nodiscard]] std::optional<Integer> count_option(const Arguments& arguments, std::string_view key);
/// A count that may have a minus sign.
[[nodiscard]] std::optional<Integer> signed_option(const Arguments& arguments,
                                                   std::string_view key);
/// A count from `least` to `most`.
[[nodiscard]] std::optional<std::int64_t> bounded_option(const Arguments& arguments,
                                                         std::string_view key, std::int64_t least,
                                                         std::int64_t most);
/// A decimal fraction that is not negative, or a percentage.
[[nodiscard]] std::optional<double> number_option(const Arguments& arguments, std::string_view key);
/// This many signed counts between commas; none if the option is absent.
[[nodiscard]] std::vector<Integer> list_option(const Arguments& arguments, std::string_view key,
                                               std::size_t count);
/// X,Y,W,H.
[[nodiscard]] std::optional<Rect> rect_option(const Arguments& arguments, std::string_view key);
/// WxH, or one number for a square. `what` names it in errors.
[[nodiscard]] std::array<std::int64_t, 2> parse_size(std::string_view text, std::string_view what);

/// WxH in pixels.
[[nodiscard]] std::optional<std::pair<int, int>> pixels_option(const Arguments& arguments,
                                                               std::string_view key);

/// A size with a unit, such as 512M.
[[nodiscard]] std::optional<std::size_t> bytes_option(const Arguments& arguments,
                                                      std::string_view key);

}  // namespace hashlife::cli
