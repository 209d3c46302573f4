// The claim: for all t from the lifespan on, and from no smaller one, X(t) is the disjoint union of
// periodic objects, each as it would be at t if it were alone.
//
// Suppose that objects share no cell at some generation. If, at every cell next to one of them, the
// next state of their union is the sum of their own next states, then their union steps to their
// next union, and again they share no cell. So it is enough that each is *undisturbed* for ever.
// That is checked first among the objects of each velocity. Their union, a *convoy*, then evolves
// as one object, and the same is checked among the convoys.
#include "claims.hpp"

namespace checker {
namespace {

/// Cells further apart than this, along either axis, are in no one neighbourhood.
constexpr int reach = 2;

/// An object at each of the places.
struct Species {
  Pattern cells;  ///< At generation 0, counting from the place.
  Motion motion;
  std::vector<Vector> places;

  [[nodiscard]] Pattern at(const Integer& t, Plane& plane) const {
    return plane.advance(cells, 0, t % motion.period).moved(t / motion.period * motion.move);
  }
};

struct Object {
  Pattern cells;  ///< At the lifespan.
  Motion motion;
  Box sweep;  ///< Moved by t times the velocity, it holds the cells at t, for every t.
};

/// The union of all the objects at a generation, unless two of them share a cell.
std::optional<Pattern> union_at(const std::vector<Species>& ash, const Integer& t, Plane& plane) {
  Patterns objects;
  Integer population;
  for (const Species& species : ash) {
    const Pattern cells = species.at(t, plane);
    population += plane.count(cells) * species.places.size();
    for (const Vector& place : species.places) objects.push_back(cells.moved(place));
  }
  const Pattern all = plane.sum(objects);
  return plane.count(all) == population ? std::optional(all) : std::nullopt;
}

/// Checks that a species has its motion, and returns its sweep.
Box check_cycle(const Species& species, Plane& plane) {
  const auto& [period, move] = species.motion;
  require(period % plane.rule().beat() == 0 &&
              plane.advance(species.cells, 0, period) == species.cells.moved(move),
          "an object does not repeat with period " + period.str() + " and move " + move.str());
  // A long period is sampled. Until the next sample the cells spread by at most one in each
  // generation, and the box moves by at most one. A ship's drift is rounded, by less than one.
  const Integer stride = power_of_two(ceiling_log2(period / 256));
  const Vector slack = diagonal(2 * (stride - 1) + (move == Vector{} ? 0 : 1));
  Pattern cells = species.cells;
  Box sweep = plane.box(cells);
  for (Integer t = stride; t < period; t += stride) {
    cells = plane.advance(cells, t - stride, stride);
    sweep = sweep.joined(plane.box(cells).moved({-move.x * t / period, -move.y * t / period}));
  }
  return {sweep.low - slack, sweep.high + slack};
}

/// An object repeats together with those of its velocity whose sweeps are within reach of its own,
/// so one common period stands for all time. Returns the convoy, with only its velocity as motion.
Object check_convoy(std::vector<Object> objects, const Integer& now, Plane& plane) {
  std::ranges::sort(objects, {}, [](const Object& o) -> const Integer& { return o.sweep.low.x; });
  Patterns cells(objects.size());
  std::ranges::transform(objects, cells.begin(), &Object::cells);
  const Patterns layers = plane.aligned(cells);
  std::vector<std::vector<std::size_t>> near(objects.size());
  Box sweep = objects[0].sweep;
  for (std::size_t i = 0, pairs = 0; i < objects.size(); ++i) {
    const Box around{objects[i].sweep.low - diagonal(reach),
                     objects[i].sweep.high + diagonal(reach)};
    for (std::size_t j = i + 1; j < objects.size() && objects[j].sweep.low.x <= around.high.x;
         ++j) {
      const Box& other = objects[j].sweep;
      if (other.low.y > around.high.y || other.high.y < around.low.y) continue;
      plane.check_size(++pairs);
      near[i].push_back(j);
      near[j].push_back(i);
    }
    Patterns group{layers[i]};
    Integer period = objects[i].motion.period;
    for (const std::size_t j : near[i]) {
      group.push_back(layers[j]);
      period = lcm(period, objects[j].motion.period);
    }
    require(plane.stays_undisturbed(group, now, period),
            "the object at " + cells[i].corner.str() + " interacts with its neighbours");
    sweep = sweep.joined(objects[i].sweep);
  }
  return {plane.sum(layers), objects[0].motion, sweep};
}

/// A time from which two sweeps of different velocities are out of reach of each other for ever.
Integer parting_time(const Object& a, const Object& b) {
  // In the product of their periods, a moves by this much relative to b.
  const Vector gain = b.motion.period * a.motion.move - a.motion.period * b.motion.move;
  std::vector<Integer> times;
  for (const auto axis : {&Vector::x, &Vector::y}) {
    if (gain.*axis == 0) continue;
    const Vector lag = gain.*axis > 0 ? b.sweep.high - a.sweep.low : a.sweep.high - b.sweep.low;
    times.push_back((lag.*axis + reach) * a.motion.period * b.motion.period / abs(gain.*axis) + 1);
  }
  return std::ranges::min(times);
}

void check_no_interaction(const std::vector<Species>& ash, const Integer& now, Plane& plane) {
  std::map<std::array<Integer, 3>, std::vector<Object>> by_velocity;
  for (const Species& species : ash) {
    const auto& [period, move] = species.motion;
    const Integer common = gcd(period, gcd(move.x, move.y));
    const Box sweep = check_cycle(species, plane);
    const Pattern cells = species.at(now, plane);
    for (const Vector& place : species.places) {
      by_velocity[{period / common, move.x / common, move.y / common}].push_back(
          {cells.moved(place), species.motion, sweep.moved(place)});
    }
  }
  std::vector<Object> convoys;
  Patterns layers;
  for (const auto& [velocity, objects] : by_velocity) {
    convoys.push_back(check_convoy(objects, now, plane));
    layers.push_back(convoys.back().cells);
  }
  layers = plane.aligned(layers);
  for (std::size_t i = 0; i < convoys.size(); ++i) {
    Patterns group{layers[i]};
    Integer last = now;
    for (std::size_t j = 0; j < convoys.size(); ++j) {
      const Integer parting = j == i ? now : parting_time(convoys[i], convoys[j]);
      if (parting > now) group.push_back(layers[j]);
      last = std::max(last, parting);
    }
    require(plane.stays_undisturbed(group, now, last - now), "objects of two velocities collide");
  }
}

}  // namespace

std::string check_ash(const Value& claim, const Pattern& start, Plane& plane) {
  claim.expect_keys(5);
  std::vector<Species> ash;
  for (const Value& item : claim["species"].list(0)) {
    item.expect_keys(4);
    Species& species = ash.emplace_back(Species{item["cells"].pattern(plane), motion_of(item), {}});
    item["cells"].expect(!species.cells.empty(), "at least one cell");
    for (const Value& place : item["places"].list(1)) species.places.push_back(place.vector());
  }
  const Ending end = ending_of(claim, start, plane, "periodic objects that never interact");
  require(union_at(ash, end.lifespan, plane) == end.state,
          "the pattern is not the objects at generation " + end.lifespan.str());
  check_no_interaction(ash, end.lifespan, plane);
  // Any other list of objects has the same convoys, so it would do no better.
  require(end.lifespan == 0 || union_at(ash, end.lifespan - 1, plane) != end.before,
          "the lifespan is not the least");
  if (claim["whole"].json->is_null()) return end.facts;
  claim["whole"].expect_keys(2);
  return end.facts + check_least_period(motion_of(claim["whole"]), plane, [&](const Integer& t) {
           return union_at(ash, end.lifespan + t, plane).value();
         });
}

}  // namespace checker
