#include <algorithm>

#include "hashlife/error.hpp"
#include "hashlife/limits.hpp"
#include "hashlife/search.hpp"
#include "search/ledger/database.hpp"
#include "search/ledger/migration.hpp"
#include "search/survey/hit_filter.hpp"
#include "search/survey/results.hpp"
#include "search/survey/surveyor.hpp"

namespace hashlife {
namespace {

constexpr std::int64_t unknown_work = std::numeric_limits<std::int64_t>::max();

/// The settings of every kind of search that must match for results to be merged.
std::string common_description(const SearchSettings& settings) {
  std::string common = " in " + settings.rule.name() + ", top " + std::to_string(settings.top);
  if (settings.min_lifespan) common += ", hits from " + std::to_string(*settings.min_lifespan);
  if (!settings.containing.empty()) common += ", hits with " + wanted_code(settings);
  return common;
}

/// With one more range, which must be new.
DoneRanges with_range(DoneRanges done, Range range) {
  const auto after = done.upper_bound(range.first);
  const std::int64_t covered_to = after == done.begin() ? -1 : std::prev(after)->second;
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
  return done;
}

}  // namespace

struct SearchLedger::State {
  /// Throws Stopped.
  void open(const std::optional<std::filesystem::path>& path, std::size_t memory_bytes) {
    std::unique_ptr<Candidates> opening = candidates_for(settings);
    settings.rule = opening->find_rule();
    if (settings.rule.has_marks()) settings.rule = Rule(settings.rule.name());
    check_common_settings(settings);
    opening->prepare(Resources{memory_bytes, 1}.resolved().memory_bytes / 8);
    if (path) {
      database = std::make_unique<Database>(
          *path, opening->description() + common_description(settings),
          [&](const auto& census) { return renamed_census(census, settings); });
      database->load(done, results);
      places = database->places();
      opening->resume(database->input_mark(), done);
    }
    candidates = std::move(opening);
  }

  [[nodiscard]] std::int64_t work() const {
    return candidates ? candidates->work().value_or(unknown_work) : unknown_work;
  }

  /// The first range from `from` on that is not done.
  [[nodiscard]] std::optional<Range> undone_range(std::int64_t from) const {
    const auto after = done.upper_bound(from);
    from = first_undone(done, from);
    if (from >= work()) return std::nullopt;
    const std::int64_t length = candidates ? candidates->batch_length() : 1;
    const std::int64_t end = from + std::min(length - from % length, work() - from);
    return Range{from, after == done.end() ? end : std::min(end, after->first)};
  }

  /// Passes on the hits before `end` that have not been yet.
  void report_hits(std::int64_t end) {
    if (!observer.hit || end <= reported_to) return;
    const std::int64_t first = std::exchange(reported_to, end);
    if (database) database->for_each_hit({first, end}, observer.hit);
    while (!held_hits.empty() && held_hits.begin()->first < end) {
      observer.hit(held_hits.extract(held_hits.begin()).mapped());
    }
  }

  SearchSettings settings;
  std::unique_ptr<Candidates> candidates;  // Null if opening was stopped.
  DoneRanges done;
  Places places;
  SearchResults results;
  std::unique_ptr<Database> database;
  SearchObserver observer;
  std::multimap<std::int64_t, std::string> held_hits;  // Where there is no database to hold them.
  std::int64_t reported_to = 0;
};

SearchLedger::SearchLedger(const SearchSettings& settings,
                           const std::optional<std::filesystem::path>& database,
                           const Control& control, std::size_t memory_bytes)
    : state_(std::make_unique<State>()) {
  state_->settings = settings;
  try {
    const Limits limits(control);
    state_->open(database, memory_bytes);
  } catch (const Stopped&) {
    return;  // It has no candidates, and so gives out no batches.
  }
}

SearchLedger::~SearchLedger() = default;

std::optional<Range> SearchLedger::next_range(std::int64_t from) const {
  return state_->undone_range(from);
}

std::optional<Batch> SearchLedger::next_batch(std::int64_t from) {
  const std::optional<Range> undone = state_->undone_range(from);
  if (!state_->candidates || !undone) return std::nullopt;
  std::optional<Batch> batch = state_->candidates->deal(from, *undone);
  if (batch && state_->places.contains(batch->range.first)) {
    batch->place = state_->places.at(batch->range.first);
  }
  const std::optional<std::string> warning = state_->candidates->take_warning();
  if (warning && state_->observer.warning) state_->observer.warning(*warning);
  return batch;
}

void SearchLedger::add(Range range, const SearchResults& results) {
  if (const auto begun = state_->places.find(range.first); begun != state_->places.end()) {
    // These results count again what a stopped search has recorded, so the rest is done afresh.
    add_batch(range, search_batch(settings(), {range, {}, begun->second}).value_or(BatchResults{}));
  } else {
    add_batch(range, {results, {}, {}, {}});
  }
}

void SearchLedger::add_batch(Range range, const BatchResults& batch) {
  State& state = *state_;
  if (const std::int64_t next = first_undone(state.done, range.first);
      next > range.first && next >= range.end) {
    return;
  }
  // Changes are made to copies, so that a failed transaction or allocation changes nothing.
  if (batch.unfinished) range.end = batch.unfinished->number;
  const bool has_whole_numbers = !batch.unfinished || range.end != range.first;
  DoneRanges done = has_whole_numbers ? with_range(state.done, range) : state.done;
  Places places = state.places;
  places.erase(range.first);
  if (batch.unfinished && !batch.unfinished->place.empty()) {
    places[range.end] = batch.unfinished->place;
  }
  SearchResults merged = part_touched_by(state.results, batch.results);
  merged.merge(batch.results, state.settings.top);
  decltype(state.held_hits) hits;
  if (state.database) {
    state.database->store(done, places, merged, state.results, batch.hits,
                          state.candidates ? state.candidates->mark() : InputMark());
  } else if (state.observer.hit) {
    for (const Hit& hit : batch.hits) hits.emplace(hit.number, hit.rle);
  }
  state.held_hits.merge(hits);
  restore_part(state.results, std::move(merged));
  state.done = std::move(done);
  state.places = std::move(places);
  if (state.candidates) state.candidates->release(range);

  if (state.observer.error) std::ranges::for_each(batch.errors, std::ref(state.observer.error));
  if (state.observer.warning) {
    std::ranges::for_each(batch.warnings, std::ref(state.observer.warning));
  }
  state.report_hits(first_undone(state.done, 0));
}

void SearchLedger::observe(SearchObserver observer) {
  state_->observer = std::move(observer);
  state_->report_hits(first_undone(state_->done, 0));
}

void SearchLedger::stop_observing() {
  state_->report_hits(unknown_work);
  state_->observer = {};
  state_->reported_to = 0;
}

const SearchSettings& SearchLedger::settings() const { return state_->settings; }

const SearchResults& SearchLedger::results() const { return state_->results; }

bool SearchLedger::is_complete() const { return !state_->undone_range(0); }

std::int64_t SearchLedger::work_done() const {
  std::int64_t work = 0;
  for (const auto& [first, end] : state_->done) {
    work += std::min(end, state_->work()) - std::min(first, state_->work());
  }
  return work;
}

std::int64_t SearchLedger::work_in_all() const {
  return state_->work() == unknown_work ? 0 : state_->work();
}

std::int64_t SearchLedger::lifespan_to_beat() const {
  return value_to_beat(state_->results.longest, state_->settings.top);
}

}  // namespace hashlife
