// Candidates that travel as text. Pure functions.
#pragma once

#include "search/candidates/candidates.hpp"

namespace hashlife {

/// Throws InputError if the batch lacks it.
[[nodiscard]] const std::string& text_in(const Batch& batch, std::int64_t number);

/// Reads pattern `number` of a search, counting from 0. Throws InputError, which names it.
[[nodiscard]] Document read_pattern_text(const Universe& universe, const std::string& text,
                                         std::int64_t number, const ReadOptions& options);

/// The same as a candidate for a search in `rule`, with any fault as its error.
[[nodiscard]] Candidate candidate_of_text(const Universe& universe, const std::string& text,
                                          std::int64_t number, const ReadOptions& options,
                                          const Rule& rule);

}  // namespace hashlife
