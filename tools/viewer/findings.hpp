// An analysis and a list of objects, as the page shows them. These functions keep no state.
#pragma once

#include "report/json.hpp"

namespace hashlife::viewer {

/// The command line's JSON, whose generations count from `start`, with a `headline`, `facts`, and
/// a `phrase` for each ship and stream, which give them as the document numbers them.
/// `memory_bytes` is what the analysis had.
[[nodiscard]] report::Json findings(const Analysis& analysis, const Pattern& start,
                                    const std::string& name, std::size_t memory_bytes);

/// The `objects` that have a cell in the area, each with a `phrase`. A picture waits for them, so
/// the list ends early, and is not `whole`, if it is long or slow. Throws InputError.
[[nodiscard]] report::Json objects_in(const Pattern& pattern, const Rect& area,
                                      const std::string& only);

/// How the one ship or the engine in a pattern moves. Throws InputError if there is no such thing.
[[nodiscard]] Motion motion_to_follow(const Analysis& analysis);

}  // namespace hashlife::viewer
