#include "analysis/bouncers/tracing.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/bouncers/corners.hpp"
#include "analysis/proof/points.hpp"
#include "base/numbers.hpp"
#include "engine/pattern/size_and_motion.hpp"

namespace hashlife {
namespace {

/// A corner's straight line through space and time.
struct Path {
  Rough place;
  Rough velocity;
};

/// All the corners, between two events.
struct Flight {
  double start = 0;  ///< The event before it.
  double seen = 0;   ///< When the corners were at their places.
  std::vector<Path> paths;

  [[nodiscard]] Rough at(const Path& path, double time) const {
    return path.place + path.velocity * (time - seen);
  }

  /// When two corners first meet.
  [[nodiscard]] std::optional<double> end() const {
    std::optional<double> first;
    for (const Path& one : paths) {
      for (const Path& other : paths) {
        const Rough gap = one.place - other.place;
        const Rough closing = other.velocity - one.velocity;
        if (closing.length() < 0x1p-12) continue;
        const double wait = gap.dot(closing) / closing.dot(closing);
        if (wait > 0 && (gap - closing * wait).length() < gap.length() / 256) {
          first = std::min(first.value_or(seen + wait), seen + wait);
        }
      }
    }
    return first;
  }

  /// Whether the other is the same but for its scale.
  [[nodiscard]] bool is_like(const Flight& other) const {
    const auto has_match = [&](const Path& path) {
      return std::ranges::any_of(other.paths, [&](const Path& match) {
        const Rough apart =
            at(path, start) * (1 / start) - other.at(match, other.start) * (1 / other.start);
        return std::max(apart.length(), (path.velocity - match.velocity).length()) < 0x1p-20;
      });
    };
    return paths.size() == other.paths.size() && std::ranges::all_of(paths, has_match);
  }
};

/// The legs of the flights, which go on to `end`, on a smaller scale. Empty unless that makes all
/// their numbers whole.
std::optional<std::vector<TracedRound::Leg>> whole_legs(const std::vector<Flight>& flights,
                                                        double end, double scale) {
  double worst = 0;
  const auto whole = [&](double number) {
    worst = std::max(worst, std::abs(std::remainder(number * scale, 1)));
    return Integer(std::round(number * scale));
  };
  std::vector<TracedRound::Leg> legs;
  for (std::size_t i = 0; i < flights.size(); ++i) {
    const Flight& flight = flights[i];
    legs.push_back({whole(flight.start), {}});
    for (const Path& path : flight.paths) {
      const Rough from = flight.at(path, flight.start);
      const Rough to = flight.at(path, i + 1 < flights.size() ? flights[i + 1].start : end);
      legs.back().corners.push_back(
          {Point{whole(from.x), whole(from.y)}, {whole(to.x), whole(to.y)}});
    }
  }
  return worst < 0.1 ? std::optional(legs) : std::nullopt;
}

/// The legs, and then the same `factor` times as large, until there are `count`.
void repeat_legs(std::vector<TracedRound::Leg>& legs, const Integer& factor, std::size_t count) {
  for (std::size_t i = 0; legs.size() < count; ++i) {
    TracedRound::Leg leg = legs[i];
    leg.time *= factor;
    for (auto& [from, to] : leg.corners) {
      from = times(from, factor);
      to = times(to, factor);
    }
    legs.push_back(std::move(leg));
  }
}

class Tracer {
 public:
  Tracer(CountedRun& run, const Integer& limit)
      : run_(run),
        limit_(limit),
        grain_log2_(bit_length(std::max<Integer>(width_and_height(run.start()), 63)) + 5),
        state_(run.start()) {}

  std::vector<TracedRound> trace() {
    // Times must stay within the range of a double.
    if (grain_log2_ > 64) return {};
    // The first time is no event, and is unlikely to be near one.
    std::optional<Flight> flight = flight_after(std::ldexp(1.381966, grain_log2_ + 44));
    for (std::vector<Flight> flights; flight && flights.size() <= most_legs;) {
      const std::optional<double> event = flight->end();
      flight = event ? flight_after(*event) : std::nullopt;
      if (!flight) break;
      if (!flights.empty() && flight->is_like(flights.front())) return rounds_of(flights, *event);
      flights.push_back(*flight);
    }
    return {};
  }

 private:
  static constexpr std::size_t most_legs = 64;

  /// Two early looks tell which corner is which, and a late one gives their velocities finely.
  std::optional<Flight> flight_after(double event) {
    const double step = std::ldexp(1.0, std::ilogb(event) - 22);
    Flight flight{event, (std::floor(event / step) + 0x1p12) * step, {}};
    const std::optional<std::vector<Rough>> corners = corners_at(flight.seen);
    if (!corners) return std::nullopt;
    for (const Rough corner : *corners) flight.paths.push_back({corner, {}});
    if (!follow(flight, flight.seen + step)) return std::nullopt;
    const double length = flight.end().value_or(0) - flight.seen;
    if (length < 4 * step || length > 0x1p12 * event) return std::nullopt;
    const double stride = std::ldexp(1.0, std::ilogb(length) - 2);
    if (!follow(flight, (std::floor(flight.seen / stride) + 3) * stride)) return std::nullopt;
    return flight;
  }

  /// Gives each path the velocity that takes it to the nearest corner at that time.
  bool follow(Flight& flight, double time) {
    std::optional<std::vector<Rough>> corners = corners_at(time);
    if (!corners || corners->size() != flight.paths.size()) return false;
    for (Path& path : flight.paths) {
      const auto nearest = std::ranges::min_element(
          *corners, {}, [&](Rough corner) { return (corner - flight.at(path, time)).length(); });
      path.velocity = (*nearest - path.place) * (1 / (time - flight.seen));
      corners->erase(nearest);
    }
    return true;
  }

  /// It goes by doublings, so that no jump costs much more than is left.
  std::optional<std::vector<Rough>> corners_at(double rough_time) {
    const Integer time(rough_time);
    if (time > limit_ || time < run_.time_of(state_)) return std::nullopt;
    for (Integer now = run_.time_of(state_); now < time; now = run_.time_of(state_)) {
      if (run_.is_spent()) return std::nullopt;
      state_ = run_.advance(state_, std::min(time, power_of_two(bit_length(now))) - now);
    }
    return find_corners(state_, grain_log2_);
  }

  /// Each round adds a fixed multiple of what the last did. So what an early one added is these
  /// numbers over a power of that, which is too much for their errors to matter.
  [[nodiscard]] std::vector<TracedRound> rounds_of(const std::vector<Flight>& flights,
                                                   double end) const {
    constexpr double most_factor = 0x1p16;
    const double ratio = end / flights.front().start;
    const double factor = std::round(ratio);
    if (factor < 2 || std::abs(ratio / factor - 1) > 0x1p-20) return {};
    std::vector<TracedRound> rounds;
    double power = 1;
    for (std::size_t count = flights.size(); count <= std::min(most_legs, 6 * flights.size());
         count += flights.size()) {
      power *= factor;
      if (power > most_factor) break;
      double scale = power - 1;
      while (std::ldexp(scale, grain_log2_ + 12) > 1) scale /= factor;
      if (std::optional<std::vector<TracedRound::Leg>> legs = whole_legs(flights, end, scale)) {
        repeat_legs(*legs, Integer(factor), count);
        rounds.push_back({Integer(power), std::move(*legs)});
      }
    }
    return rounds;
  }

  CountedRun& run_;
  const Integer& limit_;
  int grain_log2_;
  Pattern state_;
};

}  // namespace

std::vector<TracedRound> trace_rounds(CountedRun& run, const Integer& limit) {
  return Tracer(run, limit).trace();
}

}  // namespace hashlife
