#include "engine/pattern/period_search.hpp"

#include <cassert>

#include "base/limits.hpp"
#include "engine/pattern/engine.hpp"

namespace hashlife {

PeriodSearch::PeriodSearch(const Pattern& start, Time unit, View view, const Snapshots& snapshots)
    : unit_(unit),
      view_(std::move(view)),
      start_time_(snapshots.time_of(start)),
      rear_(start),
      front_(start),
      before_front_(start) {
  assert(unit > 0);
  std::ignore = note(start, {0, 0});
}

Time PeriodSearch::next_stride() const {
  return front_steps_ < round_start_ + stride_ ? unit_ : stride_ * unit_;
}

std::optional<PeriodSearch::Match> PeriodSearch::step() {
  check_stop();
  if (round_start_ > 0 && rear_steps_ + 1 < stride_) {
    rear_ = advanced(rear_, unit_);
    return note(rear_, {0, ++rear_steps_});
  }
  const Time stride = next_stride();
  before_front_ = std::exchange(front_, advanced(front_, stride));
  front_steps_ += stride / unit_;
  const Sighting sighting{round_start_, front_steps_};
  // Baby steps are taken twice over, so giant steps get the longer share of a round.
  if (front_steps_ == 4 * stride_ * stride_) {
    round_start_ = front_steps_;
    stride_ *= 2;
  }
  return note(front_, sighting);
}

std::optional<PeriodSearch::Match> PeriodSearch::note(const Pattern& state, Sighting sighting) {
  constexpr std::size_t bytes_per_sighting = 96;
  memory_.cover(sightings_.size() * bytes_per_sighting);
  const auto [part, origin] = view_(state);
  const Access access(part);
  std::uint64_t print = 0;
  for (const Tree plane : access.planes(part)) {
    print = mix(print, fingerprinter_.fingerprint(access.store(), plane, origin));
  }
  Sighting earlier = sightings_.try_emplace(print, sighting).first->second;
  if (earlier.steps == sighting.steps) return std::nullopt;
  if (earlier.steps > sighting.steps) std::swap(earlier, sighting);
  return Match{start_time_ + earlier.run_start * unit_, start_time_ + earlier.steps * unit_,
               (sighting.steps - earlier.steps) * unit_};
}

}  // namespace hashlife
