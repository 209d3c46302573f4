// What a user should be told before a pattern is run or written, in the words that every front end
// uses. Those of reading are in Document::warnings. Thread safety is that of the pattern.
#pragma once

#include <string>
#include <vector>

#include "hashlife/formats.hpp"

namespace hashlife {

/// That its rule cannot be run, or that Pattern::advance() would drop some of its marks.
[[nodiscard]] std::vector<std::string> warnings_for_running(const Pattern& pattern);

/// What the text of to_text() would lack, and what would keep Golly from reading it. save() returns
/// the same.
[[nodiscard]] std::vector<std::string> warnings_for_writing(const Pattern& pattern,
                                                            const WriteOptions& options = {});

}  // namespace hashlife
