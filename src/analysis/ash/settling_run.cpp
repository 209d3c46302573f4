#include "analysis/ash/settling_run.hpp"

#include <algorithm>
#include <cassert>

#include "analysis/objects/collision.hpp"

namespace hashlife {
namespace {

constexpr Time max_history = Time{1} << 23;

/// Nearly all ash has a period that divides the first of these, and nearly all the rest the second.
constexpr std::array<std::ptrdiff_t, 2> common_periods{12, 120};

}  // namespace

SettlingRun::SettlingRun(ObjectRecogniser& recogniser, Time limit, Time first_review)
    : recogniser_(recogniser),
      limit_(limit),
      first_review_(first_review),
      stepper_(recogniser, Detail::populations) {}

void SettlingRun::start(const Cells& cells, const std::optional<Effort>& first_look) {
  stretches_.assign(1, {0, 0});
  history_.clear();
  history_start_ = 0;
  peak_ = {};
  record(std::ssize(cells));
  next_attempt_ = 0;
  next_review_ = first_review_;
  other_work_ = -stepper_.work();
  law_.reset();
  settled_ = false;
  late_collision_.reset();
  if (first_look) conclude(recogniser_.separate(cells, 0, *first_look));
  if (!settled_ && stretches_.size() == 1) stepper_.start(cells, 0);
}

SettlingRun::Event SettlingRun::go_on() {
  assert(time() >= 0);
  constexpr Work slice = 4096;
  for (const Work until = work() + slice; !settled_;) {
    if (time() + Tiles::round_length > limit_) return Event::at_limit;
    if (work() >= until) return Event::stepped;
    const std::size_t stretches = stretches_.size();
    step();
    if (settled_) break;
    if (stretches_.size() != stretches) return Event::coasted;
    if (time() < next_review_) continue;
    review();
    if (!settled_) return Event::reviewed;
  }
  return Event::settled;
}

/// Looks for what the quick checks of each round miss.
void SettlingRun::review() {
  const Time age = std::ssize(history_);
  next_review_ = time() + std::max(first_review_, age / 4);
  history_memory_.cover(2 * history_.capacity() * sizeof(std::int32_t));
  law_ = Law::fit(history(), history_start_);
  if (law_ && law_->order() == 0) {
    const Effort for_long_period{.max_period = std::max(age / 2, 8 * law_->period()),
                                 .budget = methuselah_work + 16 * work()};
    examine(for_long_period, true);
  }
  // Oscillators of many periods together may show no period of population in any sensible time.
  if (!law_ && work() >= std::max<Work>(methuselah_work / 8, 64 * Work{history_.back()})) {
    const Effort for_many_periods{.max_period = age / 16, .budget = 2 * work()};
    examine(for_many_periods, true);
    // Nor may a fleet of ships, some of which are loose clouds of cells.
    const Effort for_fleet{.max_period = 128, .budget = work(), .max_reach = 64};
    if (!settled_) examine(for_fleet, false);
  }
}

void SettlingRun::record(std::int64_t population) {
  assert(std::in_range<std::int32_t>(population));
  history_.push_back(static_cast<std::int32_t>(population));
  if (population > peak_.population) peak_ = {population, time(), peak_.exact};
}

void SettlingRun::step() {
  assert(time() == stepper_.time());
  if (std::ssize(history_) > max_history) {
    history_.erase(history_.begin(), history_.begin() + max_history / 4);
    history_start_ += max_history / 4;
  }
  const Tiles::Populations populations = stepper_.step_round();
  std::array<std::int32_t, Tiles::round_length> counts{};
  std::int64_t most = 0;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    counts[i] = static_cast<std::int32_t>(populations[i]);
    most = std::max(most, populations[i]);
  }
  if (most > peak_.population) {
    const Time later = std::ranges::find(populations, most) - populations.begin() + 1;
    peak_ = {most, time() + later, peak_.exact};
  }
  history_.insert(history_.end(), counts.begin(), counts.end());
  stretches_.back().last = time();
  ++other_work_;  // Quiet rounds take time too.
  if (time() >= next_attempt_ && looks_periodic()) {
    const Effort quick_look{.max_period = common_periods.back() / 4,
                            .budget = 8192 + 4 * std::int64_t{history_.back()},
                            .max_reach = Effort::common_reach};
    examine(quick_look, false);
  }
}

bool SettlingRun::looks_periodic() const {
  constexpr std::ptrdiff_t window = 20;
  return history_.back() == 0 || std::ranges::any_of(common_periods, [&](std::ptrdiff_t period) {
           const std::int32_t* const end = history_.data() + history_.size();
           return std::ssize(history_) >= period + window &&
                  std::equal(end - window, end, end - window - period);
         });
}

void SettlingRun::examine(const Effort& effort, bool by_envelope) {
  // After a failure, each wait is longer, so that attempts stay a small part of the work.
  next_attempt_ = time() + 32 + (time() - stretches_.back().first) / 32;
  const Cells grounded = stepper_.tiles().cells();
  Separation separation = by_envelope ? recogniser_.separate_by_envelope(grounded, time(), effort)
                                      : recogniser_.separate(grounded, time(), effort);
  const std::vector<Object>& lifted = stepper_.lifted();
  separation.objects.insert(separation.objects.end(), lifted.begin(), lifted.end());
  conclude(std::move(separation));
}

void SettlingRun::finish_with(std::span<const Cells> states) {
  for (const Cells& cells : states) record(std::ssize(cells));
  // Objects are recognised at even times, and the next generation is as good a witness.
  Cells last = states.empty() ? cells() : states.back();
  const Record peak_within_limit = peak_;
  if (time() % 2 != 0) {
    last = recogniser_.stepper().step(last, time());
    record(std::ssize(last));
  }
  stretches_.back().last = time();
  limit_ = 0;
  constexpr Time longest_last_period = 64;
  conclude(
      recogniser_.separate(last, time(), Effort::for_ash(longest_last_period, std::ssize(last))));
  if (!settled_) peak_ = peak_within_limit;
}

void SettlingRun::conclude(Separation separation) {
  // Sorting a cell, or stepping it singly, is a small part of a unit.
  other_work_ += history_.back() / 4 + separation.cells_stepped / 16;
  if (!separation.leftovers.empty()) return;
  const std::optional<Time> collision =
      next_collision(separation.objects, recogniser_.stepper(), time(), 0);
  other_work_ += std::ssize(separation.objects);
  if (!collision) {
    objects_ = std::move(separation.objects);
    settled_ = true;
    include_in_peak(PopulationCycle(objects_), max_time);
    return;
  }
  next_attempt_ = std::max(next_attempt_, *collision);
  if (*collision >= limit_) late_collision_ = collision;
  // Starting the tiles afresh costs about as much as this many generations.
  constexpr Time shortest_coast = 256;
  const Time to = std::min(*collision, limit_) / Tiles::round_length * Tiles::round_length;
  if (to - time() >= shortest_coast) coast(separation.objects, to);
}

void SettlingRun::coast(std::span<const Object> objects, Time to) {
  assert(to > time() && to <= limit_);
  const PopulationCycle cycle(objects);
  other_work_ += history_.back() + 256;
  // An unbroken history lets periods and growth be seen through short coasts.
  constexpr Time longest_recorded = Time{1} << 16;
  if (to - time() > longest_recorded) {
    include_in_peak(cycle, to);
    history_.clear();
    history_start_ = to;
  }
  other_work_ += (to - time()) / 32;
  while (time() < to) record(cycle.at(time() + 1));
  stepper_.start(cells_of(objects, to), to);
  stretches_.push_back({to, to});
}

/// Accounts for the generations from now to `end`, in which the population follows a cycle.
void SettlingRun::include_in_peak(const PopulationCycle& cycle, Time end) {
  constexpr Time longest_search = Time{1} << 22;
  const std::optional<Time> period = cycle.period();
  const auto range = period ? std::nullopt : cycle.range();
  if (range && (*range)[1] <= peak_.population) return;
  const Time last = std::min(end, time() + period.value_or(longest_search));
  for (Time moment = time(); moment <= last; ++moment) {
    if (cycle.at(moment) > peak_.population) peak_ = {cycle.at(moment), moment, peak_.exact};
  }
  if (!period && last < end && !(range && (*range)[1] == peak_.population)) peak_.exact = false;
}

Time SettlingRun::population_settles() const {
  assert(settled_);
  const PopulationCycle cycle(objects_);
  Time from = time();
  while (from > history_start_ &&
         history_[static_cast<std::size_t>(from - 1 - history_start_)] == cycle.at(from - 1)) {
    --from;
  }
  return from;
}

}  // namespace hashlife
