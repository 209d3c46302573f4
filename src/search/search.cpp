#include "hashlife/search.hpp"

#include <bit>

#include "analysis/on_plane.hpp"
#include "base/hash_map.hpp"
#include "base/numbers.hpp"
#include "base/thread_pool.hpp"
#include "history/law.hpp"
#include "search/results.hpp"
#include "search/seeds.hpp"
#include "settling/lifespan.hpp"

namespace hashlife {
namespace {

/// Follows the patterns of one range with the analysis's SettlingRun, and leaves out what a census
/// does not need: releases, the description of growth, and most exact lifespans. Its limits count
/// work and not seconds, so that results are the same on every machine.
class Surveyor {
 public:
  Surveyor(const SearchSettings& settings, std::int64_t lifespan_to_beat, const Control& control)
      : settings_(settings),
        lifespan_to_beat_(lifespan_to_beat),
        control_{control.interrupt, control.deadline},
        recogniser_(settings.rule, false),
        run_(recogniser_, max_time, 4096) {}

  /// Throws Stopped.
  void survey(std::int64_t number, const Cells& cells) {
    if (control_.should_stop()) throw Stopped();
    number_ = number;
    cells_ = &cells;
    ++results_.patterns;
    const Verdict verdict = settings_.rule.grid() ? survey_on_grid() : survey_on_plane();
    if (verdict == Verdict::grows) tally(results_.growing, oddity_samples);
    if (verdict == Verdict::undecided) tally(results_.undecided, oddity_samples);
  }

  [[nodiscard]] const SearchResults& results() const { return results_; }

 private:
  Verdict survey_on_plane() {
    const Verdict verdict = follow();
    if (verdict != Verdict::settles) return verdict;
    for (const Object& object : run_.objects()) {
      // The tallies are found by species, which spares a look-up by name for each object.
      Tally*& known = tallies_[object.species];
      if (known == nullptr) known = &results_.census[recogniser_.apgcode(*object.species)];
      tally(*known, census_samples);
    }
    const Time settles = run_.population_settles();
    const bool dies = run_.objects().empty();
    note_life(settles, run_.peak().population, dies);
    // The lifespan is no later than the time at which it was proven.
    if (run_.time() >=
        std::max(lifespan_to_beat_, value_to_beat(results_.longest, settings_.top))) {
      record(results_.longest,
             dies ? settles : exact_lifespan(run_, recogniser_, Snapshots(pattern({}), control_)));
    }
    return verdict;
  }

  Verdict follow() {
    // Larger soups live longer and leave more, so the limits grow with them.
    const std::int64_t scale = 1 + std::ssize(*cells_) / 256;
    const Work max_work = scale * SettlingRun::methuselah_work;
    const std::int64_t max_population = 20'000 * scale;
    run_.start(*cells_);
    bool may_prove = true;
    for (auto event = run_.go_on(); event != SettlingRun::Event::settled; event = run_.go_on()) {
      if (control_.should_stop()) throw Stopped();
      const bool spent = run_.work() > max_work || run_.history().back() > max_population;
      if (spent || event == SettlingRun::Event::at_limit) return Verdict::undecided;
      const std::optional<Law>& law = run_.law();
      // A switch engine can run for thousands of generations before a glider catches it up.
      if (law && law->order() > 0 && std::exchange(may_prove, false) &&
          proves_growth(pattern({}), control_)) {
        return Verdict::grows;
      }
    }
    return Verdict::settles;
  }

  Verdict survey_on_grid() {
    const Analysis fate =
        analyse(pattern(settings_.cells == 0 ? Cell{settings_.width / 2, settings_.height / 2}
                                             : Cell{settings_.cells / 2, settings_.cells / 2}),
                {100'000, std::chrono::years(1)}, control_);
    if (control_.should_stop()) throw Stopped();
    if (!fate.lifespan || !fate.peak) return Verdict::undecided;
    note_life(narrow(*fate.lifespan), narrow(fate.peak->population), fate.verdict == Verdict::dies);
    record(results_.longest, narrow(*fate.lifespan));
    return fate.verdict;
  }

  [[nodiscard]] Pattern pattern(Cell centre) const {
    std::vector<Point> points;
    for (const Cell cell : *cells_) points.push_back({cell.x - centre.x, cell.y - centre.y});
    return Pattern(Universe({std::size_t{256} << 20, 1}), points, settings_.rule);
  }

  void note_life(Time lifespan, std::int64_t peak, bool dies) {
    ++results_.histogram[static_cast<Time>(std::bit_floor(static_cast<std::uint64_t>(lifespan)))];
    record(results_.highest_peaks, peak);
    if (dies) record(results_.diehards, lifespan);
  }

  void record(std::vector<Find>& list, std::int64_t value) const {
    if (value < value_to_beat(list, settings_.top)) return;
    insert_find(list, {number_, id_of(settings_, number_, *cells_), value},
                static_cast<std::size_t>(settings_.top));
  }

  void tally(Tally& counted, std::size_t places) const {
    ++counted.count;
    if (counted.samples.size() < places || counted.samples.back().number == number_) {
      insert_find(counted.samples, {number_, id_of(settings_, number_, *cells_)}, places);
    }
  }

  const SearchSettings& settings_;
  std::int64_t lifespan_to_beat_;
  Control control_;
  ObjectRecogniser recogniser_;
  SettlingRun run_;
  SearchResults results_;
  HashMap<std::shared_ptr<const Species>, Tally*> tallies_;
  std::int64_t number_ = 0;
  const Cells* cells_ = nullptr;
};

}  // namespace

std::optional<SearchResults> search_range(const SearchSettings& settings, Range range,
                                          std::int64_t lifespan_to_beat, const Control& control) {
  range = {std::max<std::int64_t>(range.first, 0), std::min(range.end, work_of(settings))};
  Surveyor surveyor(settings, lifespan_to_beat, control);
  try {
    for_each_seed(settings, range,
                  [&](std::int64_t number, const Cells& cells) { surveyor.survey(number, cells); });
  } catch (const Stopped&) {
    return std::nullopt;
  }
  return surveyor.results();
}

bool search(SearchLedger& ledger, unsigned threads, const Control& control) {
  const SearchSettings& settings = ledger.settings();
  struct Task {
    Range range;
    std::int64_t lifespan_to_beat;
  };
  std::int64_t handed_out = 0;
  const auto report = [&] {
    if (control.progress) control.progress(ledger.work_done());
  };
  report();
  ThreadPool(Resources{1, threads}.resolved().threads)
      .run_tasks(
          [&]() -> std::optional<Task> {
            const std::optional<Range> range = ledger.next_range(handed_out);
            if (!range || control.should_stop()) return std::nullopt;
            handed_out = range->end;
            return Task{*range, ledger.lifespan_to_beat()};
          },
          [&](const Task& task) {
            return search_range(settings, task.range, task.lifespan_to_beat, control);
          },
          [&](const Task& task, const std::optional<SearchResults>& results) {
            if (results) ledger.add(task.range, *results);
            report();
          });
  return !ledger.next_range(0);
}

}  // namespace hashlife
