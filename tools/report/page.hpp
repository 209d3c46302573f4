#pragma once

#include <string>

#include "hashlife/analysis.hpp"
#include "hashlife/formats.hpp"

namespace hashlife::report {

/// An analysis as one HTML page that needs no other file. `plot` is SVG.
[[nodiscard]] std::string html_report(const Document& document, const Analysis& analysis,
                                      const std::string& title, const std::string& plot,
                                      const Control& control);

}  // namespace hashlife::report
