// Apgcodes as a format; analysis/objects/apgcode.hpp makes and decodes them.
#pragma once

#include <string_view>

namespace hashlife {

/// Whether the text is the address of an object's page, which gives its code and its rule.
[[nodiscard]] bool is_catagolue_object(std::string_view text);

}  // namespace hashlife
