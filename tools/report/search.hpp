// A search's results in words and as JSON. Pure functions.
#pragma once

#include <string>

#include "hashlife/search.hpp"
#include "report/json.hpp"

namespace hashlife::report {

[[nodiscard]] Json search_json(const SearchLedger& ledger);
[[nodiscard]] std::string search_text(const SearchLedger& ledger);

}  // namespace hashlife::report
