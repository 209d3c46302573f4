#include <algorithm>

#include "hashlife/error.hpp"
#include "hashlife/search.hpp"
#include "search/database.hpp"
#include "search/migration.hpp"
#include "search/results.hpp"
#include "search/seeds.hpp"

namespace hashlife {

struct SearchLedger::State {
  SearchSettings settings;
  std::int64_t work = 0;
  DoneRanges done;
  SearchResults results;
  std::unique_ptr<Database> database;
};

SearchLedger::SearchLedger(const SearchSettings& settings,
                           const std::optional<std::filesystem::path>& database)
    : state_(std::make_unique<State>()) {
  state_->settings = settings;
  state_->work = work_of(settings);
  if (!database) return;
  state_->database = std::make_unique<Database>(
      *database, describe(settings),
      [&](const auto& census) { return renamed_census(census, settings); });
  state_->database->load(state_->done, state_->results);
}

SearchLedger::~SearchLedger() = default;

std::optional<Range> SearchLedger::next_range(std::int64_t from) const {
  const auto after = state_->done.upper_bound(from);
  if (after != state_->done.begin()) from = std::max(from, std::prev(after)->second);
  if (from >= state_->work) return std::nullopt;
  const std::int64_t length = range_length(state_->settings);
  const std::int64_t end = from + std::min(length - from % length, state_->work - from);
  return Range{from, after == state_->done.end() ? end : std::min(end, after->first)};
}

void SearchLedger::add(Range range, const SearchResults& results) {
  // Changes are made to copies, so that a failed transaction leaves the ledger as the file is.
  DoneRanges done = state_->done;
  const auto after = done.upper_bound(range.first);
  const std::int64_t covered_to = after == done.begin() ? -1 : std::prev(after)->second;
  if (covered_to >= range.end) return;
  if (covered_to > range.first || (after != done.end() && after->first < range.end) ||
      range.first >= range.end) {
    throw InputError("a range of a search must be wholly new or wholly done");
  }
  std::int64_t& end = covered_to == range.first ? std::prev(after)->second : done[range.first];
  end = range.end;
  if (after != done.end() && after->first == end) {
    end = after->second;
    done.erase(after);
  }
  if (state_->database) {
    SearchResults merged = state_->results;
    merged.merge(results, state_->settings.top);
    state_->database->store(done, merged, state_->results);
  }
  state_->results.merge(results, state_->settings.top);
  state_->done = std::move(done);
}

const SearchSettings& SearchLedger::settings() const { return state_->settings; }

const SearchResults& SearchLedger::results() const { return state_->results; }

std::int64_t SearchLedger::work_done() const {
  std::int64_t work = 0;
  for (const auto& [first, end] : state_->done) {
    work += std::min(end, state_->work) - std::min(first, state_->work);
  }
  return work;
}

std::int64_t SearchLedger::work_in_all() const { return state_->work; }

std::int64_t SearchLedger::lifespan_to_beat() const {
  return value_to_beat(state_->results.longest, state_->settings.top);
}

}  // namespace hashlife
