#pragma once

#include <string>

#include "hashlife/analysis.hpp"
#include "hashlife/formats.hpp"

namespace hashlife {

/// LifeWiki's template for the kind of pattern that was analysed, as wiki text. A figure that is
/// not known is left out, and the name and the author can never act as markup. A pure function.
[[nodiscard]] std::string infobox(const Analysis& analysis, const Rule& rule,
                                  const Metadata& metadata = {});

}  // namespace hashlife
