#include <algorithm>

#include "engine/pattern/snapshots.hpp"
#include "hashlife/error.hpp"
#include "hashlife/limits.hpp"
#include "hashlife/search.hpp"
#include "search/candidates/collisions.hpp"
#include "search/candidates/pattern_feed.hpp"
#include "search/candidates/shapes.hpp"
#include "search/ledger/database.hpp"
#include "search/ledger/migration.hpp"
#include "search/survey/results.hpp"
#include "search/survey/seeds.hpp"

namespace hashlife {
namespace {

constexpr std::int64_t unknown_work = std::numeric_limits<std::int64_t>::max();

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
    using enum SearchSettings::Kind;
    if (settings.kind == file) {
      settings.rule = feed.emplace(settings.file).first_rule(settings.reading);
    }
    if (settings.rule.has_marks()) settings.rule = Rule(settings.rule.name());
    check_common_settings(settings);
    if (settings.kind == collisions) {
      if (settings.patterns.size() != 2) throw InputError("a collision takes two patterns");
      listed = list_collisions(searchable_cells(settings.patterns[0], settings.rule),
                               searchable_cells(settings.patterns[1], settings.rule), settings.rule,
                               Resources{memory_bytes, 1}.resolved().memory_bytes / 8);
    }
    if (!feed) work = settings.kind == collisions ? std::ssize(listed) : work_of(settings);
    length = range_length(settings);
    if (path) {
      database = std::make_unique<Database>(*path, describe(settings), [&](const auto& census) {
        return renamed_census(census, settings);
      });
      database->load(done, results);
      if (feed) feed->resume(database->input_mark(), done);
    }
    is_open = true;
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
  bool is_open = false;
  std::int64_t work = unknown_work;
  std::int64_t length = 1;  // Of a range.
  DoneRanges done;
  SearchResults results;
  std::unique_ptr<Database> database;
  std::optional<PatternFeed> feed;
  std::vector<std::string> listed;  // The collisions.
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
    state_->feed.reset();
  }
}

SearchLedger::~SearchLedger() = default;

std::optional<Range> SearchLedger::next_range(std::int64_t from) const {
  const auto after = state_->done.upper_bound(from);
  from = first_undone(state_->done, from);
  if (from >= state_->work) return std::nullopt;
  const std::int64_t length = state_->length;
  const std::int64_t end = from + std::min(length - from % length, state_->work - from);
  return Range{from, after == state_->done.end() ? end : std::min(end, after->first)};
}

std::optional<Batch> SearchLedger::next_batch(std::int64_t from) {
  if (!state_->is_open) return std::nullopt;
  if (std::optional<PatternFeed>& feed = state_->feed) {
    std::optional<Batch> batch = feed->next_batch(from);
    const std::int64_t before = std::exchange(state_->work, feed->total().value_or(unknown_work));
    if (state_->work != before && feed->has_passed_over() && state_->observer.warning) {
      state_->observer.warning("passed over what follows the end of the gzip data");
    }
    return batch;
  }
  const std::optional<Range> range = next_range(from);
  if (!range) return std::nullopt;
  const std::vector<std::string>& listed = state_->listed;
  if (listed.empty()) return Batch{*range, {}};
  return Batch{*range, {listed.begin() + range->first, listed.begin() + range->end}};
}

void SearchLedger::add(Range range, const SearchResults& results) {
  add_batch(range, {results, {}, {}, {}});
}

void SearchLedger::add_batch(Range range, const BatchResults& batch) {
  State& state = *state_;
  if (const std::int64_t next = first_undone(state.done, range.first);
      next > range.first && next >= range.end) {
    return;
  }
  // Changes are made to copies, so that a failed transaction or allocation changes nothing.
  DoneRanges done = with_range(state.done, range);
  SearchResults merged = part_touched_by(state.results, batch.results);
  merged.merge(batch.results, state.settings.top);
  decltype(state.held_hits) hits;
  if (state.database) {
    state.database->store(done, merged, state.results, batch.hits,
                          state.feed ? state.feed->mark() : InputMark());
  } else if (state.observer.hit) {
    for (const Hit& hit : batch.hits) hits.emplace(hit.number, hit.rle);
  }
  state.held_hits.merge(hits);
  restore_part(state.results, std::move(merged));
  state.done = std::move(done);
  if (state.feed) state.feed->release(range);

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

std::int64_t SearchLedger::work_done() const {
  std::int64_t work = 0;
  for (const auto& [first, end] : state_->done) {
    work += std::min(end, state_->work) - std::min(first, state_->work);
  }
  return work;
}

std::int64_t SearchLedger::work_in_all() const {
  return state_->work == unknown_work ? 0 : state_->work;
}

std::int64_t SearchLedger::lifespan_to_beat() const {
  return value_to_beat(state_->results.longest, state_->settings.top);
}

}  // namespace hashlife
