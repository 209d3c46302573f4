#pragma once

#include <boost/multiprecision/cpp_int.hpp>
#include <string_view>

namespace hashlife {

/// A signed integer of any size: generations, populations and coordinates. Expression templates
/// are off, so `auto` is safe.
using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                              boost::multiprecision::et_off>;

/// Reads a count written as 1000000, 1,000,000, 1_000_000, 1e6, 10^6 or 2^20. Leading zeros mean
/// nothing. Throws InputError for anything else, and for a count above 2^100000.
[[nodiscard]] Integer parse_count(std::string_view text);

}  // namespace hashlife
