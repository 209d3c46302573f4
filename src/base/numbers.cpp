#include "base/numbers.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "base/strings.hpp"
#include "hashlife/error.hpp"

namespace hashlife {
namespace {

[[noreturn]] void refuse_count(std::string_view text, const std::string& cause) {
  throw InputError(quote(text) + " is not a count: " + cause);
}

[[noreturn]] void refuse_size(std::string_view text) {
  refuse_count(text, "the largest is 2^" + std::to_string(max_count_log2));
}

/// One number within `whole`. Commas must group by threes, since "1,5" may be a decimal fraction.
Integer parse_grouped(std::string_view part, std::string_view whole) {
  std::string digits;
  const char separator = part.find(',') == std::string_view::npos ? '_' : ',';
  for (const std::string_view group : split(part, separator)) {
    const bool misgrouped =
        separator == ',' && (digits.empty() ? group.size() > 3 : group.size() != 3);
    if (!all_digits(group) || misgrouped) {
      refuse_count(whole, "write a whole number such as 1000000, 1,000,000, 1e6, 10^6 or 2^20");
    }
    digits += group;
  }
  const std::optional<Integer> value = parse_decimal(digits);
  if (!value) refuse_size(whole);
  return *value;
}

Integer checked_power(const Integer& base, const Integer& exponent, std::string_view whole) {
  if (base <= 1) return exponent == 0 ? 1 : base;
  if (exponent * (bit_length(base) - 1) > max_count_log2) refuse_size(whole);
  return pow(base, exponent.convert_to<unsigned>());
}

}  // namespace

Integer power_of_two(int exponent) {
  Integer value;
  bit_set(value, static_cast<unsigned>(exponent));
  return value;
}

int bit_length(const Integer& value) {
  return value == 0 ? 0 : static_cast<int>(msb(abs(value))) + 1;
}

int lowest_bit(const Integer& value) { return static_cast<int>(lsb(value)); }

std::optional<Integer> parse_decimal(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  if (!all_digits(text)) return std::nullopt;
  // Boost would read a leading zero as octal.
  text.remove_prefix(std::min(text.find_first_not_of('0'), text.size() - 1));
  if (static_cast<double>(text.size() - 1) > max_count_log2 * std::log10(2.0)) return std::nullopt;
  const Integer magnitude{std::string(text)};
  return negative ? -magnitude : magnitude;
}

Integer parse_count(std::string_view text) {
  const std::size_t mark = text.find_first_of("eE^");
  Integer count = parse_grouped(text.substr(0, mark), text);
  if (mark != std::string_view::npos) {
    const Integer exponent = parse_grouped(text.substr(mark + 1), text);
    count = text[mark] == '^' ? checked_power(count, exponent, text)
                              : count * checked_power(10, exponent, text);
  }
  if (bit_length(count - 1) > max_count_log2) refuse_size(text);
  return count;
}

}  // namespace hashlife
