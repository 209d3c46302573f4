#include <algorithm>

#include "analysis/fate/strategy.hpp"
#include "analysis/inference/explosion.hpp"
#include "base/landmark.hpp"
#include "base/memory_account.hpp"
#include "base/numbers.hpp"
#include "engine/pattern/listed_cells.hpp"
#include "engine/pattern/size_and_motion.hpp"

namespace hashlife {
namespace {

/// Whether it is large, like nothing else in itself, and changing all over. Jumps gain nothing on
/// such a pattern.
bool is_large_soup(const Pattern& start) {
  constexpr int least_cells = 1 << 14;
  if (start.population() < least_cells || !is_chaotic(start)) return false;
  return 2 * (start - advanced(start, 2)).population() > start.population() &&
         width_and_height(start) * width_and_height(start) < 256 * start.population();
}

class ByStepping final : public Strategy {
 public:
  explicit ByStepping(Evidence& evidence)
      : evidence_(evidence),
        run_(evidence.run),
        snapshots_(evidence.snapshots),
        ended_(!is_listable(snapshots_.start())) {}

  [[nodiscard]] bool is_ready() const override {
    // Once the samples have reached the limit, only the peak so far is left to gain.
    const bool overtaken =
        evidence_.trend.time() == evidence_.limit && spent_ > 32 * SettlingRun::methuselah_work;
    return !ended_ && !overtaken && !evidence_.is_growing();
  }

  std::optional<Claim> work(Budget& budget) override {
    if (entry_fee_ == 0) {
      // It is paid beforehand, so that a giant's period may be found without listing its cells.
      constexpr Work work_for_each_cell = 24;
      const Work cells = narrow(snapshots_.start().population());
      entry_fee_ = 1 + work_for_each_cell * cells;
      is_soup_ = is_large_soup(snapshots_.start());
      // A soup of Life takes about one unit for each cell.
      budget.give_head_start(head_start + (is_soup_ ? entry_fee_ + 4 * cells : 0));
      budget.spend(entry_fee_);
      return std::nullopt;
    }

    const Work price = is_outrun() ? 16 : 1;
    if (run_.time() < 0 && price > 1 && !std::exchange(paid_in_full_, true)) {
      budget.spend((price - 1) * entry_fee_);
      return std::nullopt;
    }
    if (run_.time() < 0) start();
    const SettlingRun::Event event = run_.go_on();
    budget.spend(price * (run_.work() - std::exchange(spent_, run_.work())));
    evidence_.reach(run_.time());
    if (event == SettlingRun::Event::at_limit) step_to_limit();
    ended_ = run_.settled() || event == SettlingRun::Event::at_limit;
    if (run_.settled()) return run_.claim();
    if (event == SettlingRun::Event::coasted) return compare_coasts();
    if (event == SettlingRun::Event::reviewed) review(budget);
    return std::nullopt;
  }

 private:
  /// Five times what Life's longest known methuselahs take.
  static constexpr Work head_start = Work{1} << 19;

  /// Whether the pattern is a giant, on which jumps get much further for the same work.
  [[nodiscard]] bool is_outrun() const {
    constexpr Work giant_work_each_generation = 256;
    const bool giant = run_.time() > 0 ? run_.work() / giant_work_each_generation > run_.time()
                                       : entry_fee_ > 4 * head_start;
    return giant && !is_soup_ &&
           evidence_.examined > 8 * Integer(std::max<Time>(run_.time(), 1024));
  }

  void start() {
    constexpr Time longest_first_period = 32;
    const auto count = listed_size(snapshots_.start());
    const MemoryHold memory(2 * sizeof(Cell) * count);
    const Effort first_look =
        Effort::for_ash(longest_first_period, static_cast<std::int64_t>(count));
    run_.start(states_of(snapshots_.start()), is_soup_ ? std::nullopt : std::optional(first_look));
  }

  [[nodiscard]] Pattern state() const { return snapshots_.pattern_of(run_.cells(), run_.time()); }

  void review(Budget& budget) {
    snapshots_.keep(state());
    const std::optional<Law>& law = run_.law();
    evidence_.run_grows = law ? law->order() > 0 : outgrows_stepping();
    if (!evidence_.recogniser.stepper().is_plain()) {
      // No other strategy takes growth over, so it is given as long as a methuselah would need.
      evidence_.run_grows =
          evidence_.run_grows && run_.work() / evidence_.effort > 4 * SettlingRun::methuselah_work;
      if (evidence_.run_grows) {
        evidence_.obstacle =
            "its population keeps rising, and growth is decided only for two states at range 1";
      }
    }
    // A population that repeats with no objects to show for it is a job for the others.
    if (law && law->order() == 0) budget.spend(std::max<Work>(0, budget.left()));
  }

  /// Whether the population is still rising in step with time. A methuselah's is not.
  [[nodiscard]] bool outgrows_stepping() const {
    const std::span<const std::int32_t> history = run_.history();
    if (history.size() < 2 || run_.work() < head_start / 2) return false;
    const std::int32_t earlier = std::ranges::max(history.first(history.size() / 2));
    const std::int32_t later = std::ranges::max(history.subspan(history.size() / 2));
    return later / 4 > earlier / 3;
  }

  /// A signal that goes round far-flung reflectors ends its coasts on the same states each time.
  std::optional<Claim> compare_coasts() {
    const Pattern now = state();
    if (!landmark_) landmark_.emplace(now);
    const Pattern before = landmark_->state();
    const Integer period = now.generation() - before.generation();
    if (landmark_->pass([&]() -> const Pattern& { return now; })) snapshots_.keep(now);
    const std::optional<Motion> motion =
        period > 0 ? motion_between(before, now, period) : std::nullopt;
    if (!motion) return std::nullopt;
    return Repeat{snapshots_.time_of(before), *motion};
  }

  /// The last generations before the user's limit, which are less than a round.
  void step_to_limit() {
    if (evidence_.limit > evidence_.recogniser.stepper().last_time()) return;
    std::vector<Cells> states;
    for (Time time = run_.time(); time < evidence_.limit; ++time) {
      states.push_back(
          evidence_.recogniser.stepper().step(states.empty() ? run_.cells() : states.back(), time));
    }
    run_.finish_with(states);
    evidence_.reach(evidence_.limit);
  }

  Evidence& evidence_;
  SettlingRun& run_;
  Snapshots& snapshots_;
  bool ended_;
  Work entry_fee_ = 0;
  bool is_soup_ = false;
  bool paid_in_full_ = false;
  Work spent_ = 0;
  std::optional<Landmark<Pattern>> landmark_;
};

}  // namespace

std::unique_ptr<Strategy> by_stepping(Evidence& evidence) {
  return std::make_unique<ByStepping>(evidence);
}

}  // namespace hashlife
