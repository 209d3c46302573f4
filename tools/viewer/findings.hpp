// An analysis, as the page shows it. Pure functions.
#pragma once

#include "report/json.hpp"

namespace hashlife::viewer {

/// The command line's JSON, whose generations count from `start`, with a `headline` and `facts`
/// that give them as the document numbers them.
[[nodiscard]] report::Json findings(const Analysis& analysis, const Pattern& start,
                                    const std::string& name);

/// How the one ship or the engine in a pattern moves. Throws InputError if there is no such thing.
[[nodiscard]] Motion motion_to_follow(const Analysis& analysis);

}  // namespace hashlife::viewer
