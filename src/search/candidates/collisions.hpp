#pragma once

#include <string>
#include <vector>

#include "engine/geometry/cells.hpp"
#include "hashlife/rule.hpp"

namespace hashlife {

/// Every way in which two objects that come from afar can meet, once for each class under
/// translation, time and the rule's symmetries. Each is the RLE of the last generation before they
/// interact; under a strobing rule, the last even one. Throws InputError unless both repeat and one
/// can catch the other; MemoryError if the list outgrows `most_bytes`; and Stopped.
[[nodiscard]] std::vector<std::string> list_collisions(const Cells& first, const Cells& second,
                                                       const Rule& rule, std::size_t most_bytes);

}  // namespace hashlife
