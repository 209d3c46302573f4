#include "hashlife/search.hpp"

#include <thread>

#include "base/thread_pool.hpp"
#include "engine/pattern/snapshots.hpp"
#include "hashlife/error.hpp"
#include "hashlife/limits.hpp"
#include "search/survey/results.hpp"
#include "search/survey/surveyor.hpp"

namespace hashlife {
namespace {

[[noreturn]] void refuse_for_memory() {
  throw MemoryError("the search does not fit in the memory limit");
}

/// One pass over all that the ledger lacks, with three quarters of the memory shared equally among
/// the threads. The results may take an eighth, as a report of them takes several times as much.
void search_with(SearchLedger& ledger, unsigned threads, std::size_t memory_bytes,
                 const Control& control) {
  const SearchSettings& settings = ledger.settings();
  const std::unique_ptr<const Candidates> candidates = candidates_for(settings);
  // A process that is killed loses no more work than this on each thread.
  constexpr std::chrono::seconds time_slice(5);
  struct Task {
    Batch batch;
    RecordsToBeat to_beat;
    std::shared_ptr<FateFinder> finder;
  };
  // A finder that has seen the common objects is quicker.
  std::vector<std::shared_ptr<FateFinder>> idle;
  std::int64_t handed_out = 0;
  std::vector<std::int64_t> unfinished;  // Where the batches began whose time slices ran out.
  ThreadPool(threads).run_tasks(
      [&]() -> std::optional<Task> {
        if (control.should_stop()) return std::nullopt;
        std::optional<Batch> batch =
            ledger.next_batch(unfinished.empty() ? handed_out : unfinished.back());
        if (!batch) return std::nullopt;
        if (!unfinished.empty()) unfinished.pop_back();
        handed_out = std::max(handed_out, batch->range.end);
        batch->time_slice = time_slice;
        if (idle.empty()) {
          idle.push_back(
              std::make_shared<FateFinder>(settings.rule, memory_bytes / 4 * 3 / threads));
        }
        const RecordsToBeat to_beat{ledger.lifespan_to_beat(),
                                    value_to_beat(ledger.results().highest_peaks, settings.top),
                                    value_to_beat(ledger.results().diehards, settings.top)};
        Task task{std::move(*batch), to_beat, std::move(idle.back())};
        idle.pop_back();
        return task;
      },
      [&](const Task& task) -> std::optional<BatchResults> {
        if (task.batch.range.first == task.batch.range.end) {
          // The wait for a pipe is here, where it does not hold up the others' results.
          std::this_thread::sleep_for(std::chrono::milliseconds(10));
          return std::nullopt;
        }
        const Limits limits(control);
        return survey(settings, *candidates, task.batch, task.to_beat, *task.finder);
      },
      [&](const Task& task, const std::optional<BatchResults>& results) {
        if (results) ledger.add_batch(task.batch.range, *results);
        if (results && bytes_of(ledger.results()) > memory_bytes / 8) refuse_for_memory();
        if (results && results->unfinished) unfinished.push_back(task.batch.range.first);
        idle.push_back(task.finder);
        if (control.progress) control.progress(ledger.work_done());
      });
}

}  // namespace

std::optional<BatchResults> search_batch(const SearchSettings& settings, const Batch& batch,
                                         std::int64_t lifespan_to_beat, std::size_t memory_bytes,
                                         const Control& control) try {
  const Limits limits(control);
  FateFinder finder(settings.rule, Resources{memory_bytes, 1}.resolved().memory_bytes);
  check_common_settings(settings);
  const std::unique_ptr<const Candidates> candidates = candidates_for(settings);
  Batch within = batch;
  if (const std::optional<std::int64_t> work = candidates->work()) {
    within.range = {std::max<std::int64_t>(batch.range.first, 0), std::min(batch.range.end, *work)};
  }
  BatchResults results = survey(settings, *candidates, within, {lifespan_to_beat}, finder);
  if (results.unfinished && !batch.time_slice) return std::nullopt;
  return results;
} catch (const Stopped&) {
  return std::nullopt;
}

std::optional<SearchResults> search_range(const SearchSettings& settings, Range range,
                                          std::int64_t lifespan_to_beat, const Control& control) {
  auto found = search_batch(settings, {range, {}}, lifespan_to_beat, 0, control);
  return found ? std::optional(std::move(found->results)) : std::nullopt;
}

bool search(SearchLedger& ledger, unsigned threads, const Control& control) {
  return search(ledger, Resources{0, threads}, control);
}

bool search(SearchLedger& ledger, const Resources& resources, const Control& control) {
  const Limits unstoppable;  // The ledger takes in whatever is finished.
  constexpr std::size_t least_bytes_a_thread = std::size_t{16} << 20;
  const std::size_t memory_bytes = resources.resolved().memory_bytes;
  const unsigned most_threads = resources.resolved().threads;
  if (control.progress) control.progress(ledger.work_done());
  // A pattern that does not fit a thread's share is tried again with fewer threads.
  for (auto threads = std::clamp<std::size_t>(memory_bytes / least_bytes_a_thread, 1, most_threads);
       ; threads /= 2) {
    try {
      search_with(ledger, static_cast<unsigned>(threads), memory_bytes, control);
      return ledger.is_complete();
    } catch (const MemoryError&) {
      if (threads == 1) refuse_for_memory();
    }
  }
}

}  // namespace hashlife
