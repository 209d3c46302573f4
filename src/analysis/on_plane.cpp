#include "analysis/on_plane.hpp"

#include <algorithm>

#include "analysis/conclusion.hpp"
#include "analysis/emitter.hpp"
#include "base/clock.hpp"
#include "base/numbers.hpp"
#include "engine/engine.hpp"

namespace hashlife {
namespace {

constexpr Time round_length = Tiles::round_length;

/// In tile rounds, of which a core does a few million in a second.
constexpr std::int64_t brief_work = std::int64_t{1} << 21;
constexpr std::int64_t long_work = std::int64_t{1} << 26;

Time horizon_for(const Pattern& pattern, Time limit) {
  // Far enough for the slowest common ships to cross the pattern many times.
  const Rect box = pattern.bounding_box().value_or(Rect{});
  return narrow(std::min<Integer>(
      limit, std::max<Integer>(power_of_two(34), 1024 * (box.width + box.height))));
}

}  // namespace

PlaneAnalyser::PlaneAnalyser(Analysis& analysis, ObjectRecogniser& recogniser, Snapshots& snapshots,
                             Time limit, const Control& control)
    : analysis_(analysis),
      recogniser_(recogniser),
      snapshots_(snapshots),
      limit_(limit),
      control_(control),
      horizon_(horizon_for(snapshots.start(), limit)),
      run_(recogniser, limit) {}

void PlaneAnalyser::note_progress(Time time) {
  time_ = time;
  analysis_.generations_examined = std::max<Integer>(analysis_.generations_examined, time);
  if (control_.progress) control_.progress(time);
}

void PlaneAnalyser::run() {
  const Pattern& start = snapshots_.start();
  if (is_listable(start)) {
    run_.start(cells_of(start));
    step(long_work);
  } else {
    // Fields of still lifes and blinkers can be far too large to list.
    if (const auto motion = snapshots_.motion_within(start, 12)) {
      conclude_recurrent(analysis_, 0, *motion, run_, snapshots_);
    }
  }
  if (!decided() && time_ < limit_) jump();
}

void PlaneAnalyser::run_periodic(const Motion& motion) {
  const Pattern& start = snapshots_.start();
  if (start.population() * motion.period <= ObjectRecogniser::max_cycle_cells &&
      is_listable(start)) {
    run_.start(cells_of(start));
    run_.examine({narrow(motion.period), 4 * ObjectRecogniser::max_cycle_cells}, true);
  }
  if (run_.settled()) {
    conclude_settled(analysis_, run_, recogniser_, snapshots_);
  } else {
    conclude_recurrent(analysis_, 0, motion, run_, snapshots_);
  }
}

/// Steps from the run's state until the fate is known, or jumps would serve better.
void PlaneAnalyser::step(std::int64_t max_work) {
  const Time first = run_.time();
  const std::int64_t first_work = run_.tiles().work();

  run_.examine({32, 65536 + 8 * std::int64_t{run_.history().back()}, 9}, false);
  Time next_review = first + 256;
  std::int64_t next_poll = 0;
  std::int64_t next_growth_check = brief_work;
  // Coasts and quiet rounds take time too.
  for (std::int64_t overhead = 0; !run_.settled() && !decided(); ++overhead) {
    const std::int64_t work = run_.tiles().work() - first_work + overhead;
    const bool last = run_.time() + round_length > limit_;
    if (work >= next_poll || last) {
      next_poll = work + 4096;
      note_progress(run_.time());
      note_peak(analysis_, run_);
      snapshots_.check_stop();
      if (last) {
        step_to_limit();
        break;
      }
      const bool due = work >= next_growth_check || run_.history().back() > 1'000'000;
      const bool outgrew = due && outgrew_stepping();
      if (due) next_growth_check = work + work / 8;
      if (work > max_work || outgrew) {
        snapshots_.keep(snapshots_.pattern_of(run_.cells(), time_));
        return;
      }
    }
    const std::size_t stretches = run_.stretches().size();
    run_.step();
    if (run_.stretches().size() != stretches) {
      overhead += run_.history().back() + 256;
      note_recurrence(run_.time(), snapshots_.pattern_of(run_.cells(), run_.time()));
    }
    if (run_.time() >= next_review && !run_.settled() && !decided()) {
      review();
      next_review = run_.time() + std::max<Time>(256, std::ssize(run_.history()) / 4);
    }
  }
  if (run_.settled() && !decided()) {
    conclude_settled(analysis_, run_, recogniser_, snapshots_);
  }
}

/// Whether the population is still rising in step with time. A methuselah's is not.
bool PlaneAnalyser::outgrew_stepping() const {
  const std::span<const std::int32_t> history = run_.history();
  if (history.size() < 2) return false;
  const std::int32_t earlier = std::ranges::max(history.first(history.size() / 2));
  const std::int32_t later = std::ranges::max(history.subspan(history.size() / 2));
  return later > 20'000 && later / 4 > earlier / 3;
}

/// Now and then: keeps the state, and looks for what the run's quick checks miss.
void PlaneAnalyser::review() {
  const Time now = run_.time();
  const Pattern pattern = snapshots_.pattern_of(run_.cells(), now);
  snapshots_.keep(pattern);
  const std::span<const std::int32_t> history = run_.history();
  const std::optional<Law> law = Law::fit(history, run_.history_start());
  if (law && law->order() > 0) {
    consider_growth(*law, now, [&] {
      Time from = now;
      while (from > run_.history_start() &&
             law->predict(from - 1) ==
                 history[static_cast<std::size_t>(from - 1 - run_.history_start())]) {
        --from;
      }
      return from;
    });
    return;
  }
  // Oscillators of many periods together may show no period of population in any sensible time.
  const std::int64_t work = run_.tiles().work();
  if (!law && (work < brief_work / 8 || work < 64 * std::int64_t{history.back()})) return;
  const Time age = std::ssize(history);
  run_.examine(law ? Effort{std::max(age / 2, 8 * law->period()), brief_work + 16 * work}
                   : Effort{age / 16, 2 * work},
               true);
  if (!law || run_.settled() || run_.time() != now) return;

  // The population repeats but no objects were found, so they may be too large to list.
  Pattern later = pattern;
  for (Time period = law->period(); period <= 8 * law->period(); period += law->period()) {
    later = snapshots_.advance(later, law->period());
    if (!motion_between(pattern, later, period)) continue;
    run_.examine({period, 8 * ObjectRecogniser::max_cycle_cells}, true);
    if (const auto motion = snapshots_.motion_within(pattern, period); motion && !run_.settled()) {
      conclude_recurrent(analysis_, now, *motion, run_, snapshots_);
    }
    return;
  }
}

/// Brent's method, over the states that coasts and jumps end on.
void PlaneAnalyser::note_recurrence(Time time, const Pattern& pattern) {
  if (landmark_ &&
      motion_between(landmark_->state().second, pattern, time - landmark_->state().first)) {
    if (const auto motion = snapshots_.motion_within(pattern, time - landmark_->state().first)) {
      // Short periods are left to the run, which can also tell the objects apart.
      if (pattern.population() * motion->period > ObjectRecogniser::max_cycle_cells / 4 ||
          !is_listable(pattern)) {
        conclude_recurrent(analysis_, landmark_->state().first, *motion, run_, snapshots_);
      }
    }
  }
  if (!landmark_) landmark_.emplace(std::pair(time, pattern));
  if (landmark_->pass([&] { return std::pair(time, pattern); })) {
    snapshots_.keep(pattern);
  }
}

/// The last generations before the limit, which are less than a round.
void PlaneAnalyser::step_to_limit() {
  std::vector<Cells> states;
  for (Time time = run_.time(); time < limit_; ++time) {
    states.push_back(
        recogniser_.stepper().step(states.empty() ? run_.cells() : states.back(), time));
  }
  run_.finish_with(states);
  note_progress(limit_);
  if (run_.peak().time <= limit_) note_peak(analysis_, run_);
  if (const std::optional<Time> collision = run_.late_collision();
      collision && *collision < max_time) {
    analysis_.reason = "its objects next collide at generation " + std::to_string(*collision);
  }
}

void PlaneAnalyser::jump() {
  constexpr Time samples_per_doubling = 512;
  Pattern pattern = snapshots_.at(time_);
  while (!decided() && time_ < limit_) {
    const auto started = Clock::now();
    // Samples fall on multiples of a power of two, where HashLife shares the most.
    const auto doubling = static_cast<Time>(
        std::bit_floor(static_cast<std::uint64_t>(std::max(time_, round_length))));
    const Time stride = std::max(round_length, doubling / samples_per_doubling);
    const Time end = std::min(2 * doubling, limit_);
    Samples samples{std::min((time_ + stride - 1) / stride * stride, end), stride, {}};
    Pattern before_last = pattern;
    for (Time time = samples.start; time <= end && !decided(); time += stride) {
      before_last = pattern;
      pattern = snapshots_.advance(pattern, time - time_);
      note_progress(time);
      samples.populations.push_back(pattern.population());
      note_peak(analysis_, {samples.populations.back(), time, false});
      if (samples.populations.size() % 32 == 1) note_recurrence(time, pattern);
    }
    if (decided()) return;
    // Replicators are at their smallest at multiples of powers of two, and their largest just
    // before.
    samples.largest = std::max(std::ranges::max(samples.populations),
                               snapshots_.advance(before_last, stride - 1).population());
    pattern = snapshots_.advance(pattern, end - time_);
    note_progress(end);
    if (end % round_length != 0) return;
    snapshots_.keep(pattern);
    samples_.push_back(std::move(samples));
    review_samples(samples_.back(), pattern);
    if (!decided()) {
      consider_irregular_growth(Clock::now() - started > std::chrono::seconds(5));
    }
    pattern = snapshots_.at(time_);
  }
}

void PlaneAnalyser::review_samples(const Samples& samples, const Pattern& last) {
  const std::optional<Law> coarse = Law::fit(samples.populations, 0);
  if (!coarse) return;
  if (coarse->order() == 0) {
    if (!is_listable(last)) return;
    run_.resume(cells_of(last), time_);
    step(brief_work);
    return;
  }
  // The samples' own law is cheap to check further on, so that comes before the fine one.
  const Time further = std::min(2 * time_, limit_ / samples.stride * samples.stride);
  const Integer expected = coarse->predict((further - samples.start) / samples.stride);
  if (time_ < next_law_ || snapshots_.at(further).population() != expected) return;
  if (const std::optional<Law> law = fit_each_generation(coarse->order(), time_, snapshots_)) {
    consider_growth(*law, time_, [&] {
      // What was stepped comes before the first samples.
      std::vector<Samples> all{{0, samples_.front().start, {analysis_.initial_population}}};
      all.insert(all.end(), samples_.begin(), samples_.end());
      return start_of_law(*law, all, snapshots_);
    });
  }
}

/// Sawtooths, logarithmic growth and explosions have no law, but keep setting records.
void PlaneAnalyser::consider_irregular_growth(bool costly) {
  const auto record_in = [&](std::size_t back, std::size_t count) {
    Integer record;
    for (const Samples& samples : std::span(samples_).last(back + count).first(count)) {
      record = std::max(record, samples.largest);
    }
    return record;
  };
  // Sawtooths can take a factor of over a hundred in time from one peak to the next.
  constexpr std::size_t era = 7;
  const bool sets_records = time_ >= std::max(horizon_, Time{1} << 34) &&
                            samples_.size() >= 3 * era && record_in(0, era) > record_in(era, era) &&
                            record_in(era, era) > record_in(2 * era, era);
  // Chaos that fills the plane costs eight times as much for each doubling, so it gets no further.
  bool explodes = costly && samples_.back().populations.back() >
                                std::max<Integer>(100'000, 1000 * analysis_.initial_population);
  for (Time time = time_; explodes && time > time_ / 8; time /= 2) {
    explodes = snapshots_.at(time).population() > 3 * snapshots_.at(time / 2).population();
  }
  if (!sets_records && !explodes) return;
  analysis_.verdict = Verdict::grows;
  analysis_.growth.emplace();
}

void PlaneAnalyser::consider_growth(const Law& law, Time holds_at,
                                    const std::function<Time()>& find_start) {
  const Rect box = snapshots_.start().bounding_box().value_or(Rect{});
  // Before anything could have crossed the pattern, its growth says nothing of what lies across it.
  if (holds_at < next_law_ || law.coefficient() <= 0 || horizon_ < 16 * (box.width + box.height)) {
    return;
  }
  const std::optional<Time> checked = check_far(law, holds_at, horizon_, snapshots_);
  if (!checked) {
    next_law_ = 2 * holds_at;
    return;
  }
  note_progress(*checked);
  const Time from = find_start();
  Growth& growth = analysis_.growth.emplace();
  growth.order = law.order() == 1 ? Growth::Order::linear : Growth::Order::quadratic;
  (law.order() == 1 ? growth.cells_per_generation : growth.quadratic_coefficient) =
      law.coefficient();
  growth.from = from;
  analysis_.verdict = Verdict::grows;
  if (law.order() == 1) {
    describe_emitter(growth, law, from, run_.stretches(), recogniser_, snapshots_);
  }
}

}  // namespace hashlife
