#include "analysis/fate/cost_meter.hpp"
#include "analysis/fate/strategy.hpp"
#include "engine/pattern/size_and_motion.hpp"

namespace hashlife {
namespace {

class ByLongPeriod final : public Strategy {
 public:
  explicit ByLongPeriod(Evidence& evidence) : evidence_(evidence), snapshots_(evidence.snapshots) {}

  [[nodiscard]] bool is_ready() const override {
    const Integer next = search_ ? snapshots_.time_of(search_->front()) + search_->next_stride()
                                 : Integer(snapshots_.beat());
    return next <= evidence_.limit && !evidence_.is_growing() && !has_spread_;
  }

  std::optional<Claim> work(Budget& budget) override {
    if (!search_) start_at(0);
    // Nothing before the population's last great rise can be in the cycle.
    const std::optional<Sample> record = evidence_.trend.record();
    if (record && record->population > 4 * population_ &&
        record->generation > 16 * snapshots_.time_of(search_->front()) &&
        evidence_.trend.time() + snapshots_.beat() <= evidence_.limit) {
      start_at(evidence_.trend.time());
      population_ = record->population;
    }
    if (!is_alone()) look_ahead();
    const Time reach = search_->reach();
    const std::optional<Repeat> repeat = search_->step();
    charge(budget, search_->reach() - reach);
    evidence_.reach(snapshots_.time_of(search_->front()));
    if (is_alone() && !repeat) watch_front();
    return repeat;
  }

 private:
  [[nodiscard]] bool is_alone() const { return !snapshots_.start().rule().is_plain(); }

  void watch_front() {
    const Pattern& front = search_->front();
    evidence_.populations.observe(snapshots_.time_of(front), front.population());
    has_spread_ = width_and_height(front) > 8 * evidence_.size + 2048;
    if (!has_spread_ || evidence_.run.time() >= 0) return;
    evidence_.obstacle =
        std::string("it keeps spreading, and ") +
        (front.rule().has_marks() ? "with cells of state 6" : "in a rule of this kind") +
        " only a pattern that dies or repeats as a whole can be decided";
  }

  void start_at(const Integer& time) {
    const Pattern start = snapshots_.at(time);
    search_ = std::make_unique<RepeatSearch>(start, snapshots_);
    population_ = start.population();
    nodes_ = node_count(start);
    giant_steps_ = 0;
  }

  /// Threads share a long jump far better than many short ones, which then find their results
  /// known.
  void look_ahead() {
    constexpr Time strides = 32;
    const Time far = strides * search_->next_stride();
    const bool costly = giant_cost_ > 4 * nodes_ && search_->next_stride() >= 64;
    const Pattern& front = search_->front();
    if (costly && search_->reach() % far == 0 &&
        snapshots_.time_of(front) + far <= evidence_.limit &&
        front.universe().usage().collections == 0) {
      std::ignore = advanced(front, far);
    }
  }

  /// Measuring costs about as much as a baby step, so only some steps are measured.
  void charge(Budget& budget, Time stride) {
    constexpr int interval = 8;
    constexpr Work overhead = 32;
    const bool giant = stride > snapshots_.beat();
    if (giant && giant_steps_++ % interval == 0) {
      giant_cost_ = meter_.measure(search_->front(), stride).cautious;
      nodes_ = node_count(search_->front());
    }
    budget.spend(overhead + (giant ? giant_cost_ : nodes_) / 2);
  }

  Evidence& evidence_;
  Snapshots& snapshots_;
  std::unique_ptr<RepeatSearch> search_;
  Integer population_;
  CostMeter meter_;
  Work nodes_ = 0;
  Work giant_cost_ = 0;
  std::int64_t giant_steps_ = 0;
  bool has_spread_ = false;
};

}  // namespace

std::unique_ptr<Strategy> by_long_period(Evidence& evidence) {
  return std::make_unique<ByLongPeriod>(evidence);
}

}  // namespace hashlife
