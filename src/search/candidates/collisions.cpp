#include <algorithm>
#include <numeric>
#include <set>

#include "analysis/objects/apgcode.hpp"
#include "analysis/objects/collision.hpp"
#include "analysis/objects/recogniser.hpp"
#include "base/limits.hpp"
#include "engine/pattern/snapshots.hpp"
#include "hashlife/error.hpp"
#include "io/sources/soup.hpp"
#include "search/candidates/pattern_text.hpp"
#include "search/candidates/shapes.hpp"

namespace hashlife {
namespace {

/// The starts from which one object comes upon another that is at the origin: one for each course.
struct Approaches {
  Object object;
  Box origins;
};

class Collider {
 public:
  explicit Collider(const Rule& rule)
      : rule_(rule),
        stepper_(rule, false),
        symmetries_(symmetries_of(rule)),
        beat_(stepper_.strobes() ? 2 : 1) {}

  /// `which` names it in errors.
  [[nodiscard]] std::shared_ptr<const Species> species_of(const Cells& cells,
                                                          const std::string& which) const {
    constexpr Time longest_period = 4096;
    std::int64_t budget = std::int64_t{1} << 20;
    std::optional<Cycle> cycle = stepper_.find_cycle(cells, longest_period, budget);
    if (!cycle) {
      throw InputError("the " + which + " pattern is no still life, oscillator or spaceship of " +
                       rule_.name() + " with a period up to 4,096 and 2^20 cells in all phases");
    }
    return std::make_shared<const Species>(std::move(*cycle));
  }

  /// For each orientation of the second object and each difference of phase.
  [[nodiscard]] std::vector<Approaches> approaches(const Object& first, const Cells& second) const {
    std::vector<Approaches> all;
    std::set<Cells> phases_seen;
    for (const Symmetry symmetry : symmetries_) {
      const Cells image = normalised(second, symmetry);
      if (phases_seen.contains(image)) continue;
      const Object object{species_of(image, "second"), {}};
      for (Time time = 0; time < object.species->period(); time += beat_) {
        phases_seen.insert(normalised(object.cells(time)));
      }
      if (same_velocity(*first.species, *object.species)) continue;
      const Time differences = std::gcd(first.species->period(), object.species->period());
      for (Time epoch = 0; epoch < differences; epoch += beat_) {
        const Object timed{object.species, {}, epoch};
        all.push_back({timed, origins_upstream(first, timed)});
      }
    }
    return all;
  }

  /// The same text for all images of a collision, or nothing if the objects miss.
  [[nodiscard]] std::optional<std::string> collide(const std::array<Object, 2>& objects) const {
    const std::optional<Time> time = next_collision(objects, stepper_, 0);
    if (!time) return std::nullopt;
    const Cells cells = cells_of(objects, *time - *time % beat_);
    Cells least = normalised(cells);
    for (const Symmetry symmetry : symmetries_) {
      least = std::min(least, normalised(cells, symmetry));
    }
    return bare_rle(least);
  }

 private:
  /// Both are back in phase after their common period, in which the second has gained one stride.
  /// So each course crosses a band of that width just once.
  static Box origins_upstream(const Object& first, const Object& second) {
    const Cycle& a = first.species->cycle;
    const Cycle& b = second.species->cycle;
    const Time period = std::lcm(a.period(), b.period());
    const Cell stride =
        b.displacement * (period / b.period()) - a.displacement * (period / a.period());
    const Box close =
        Box{first.sweep(0).low - second.sweep(0).high, first.sweep(0).high - second.sweep(0).low}
            .grown(3);
    const bool level = std::abs(stride.x) >= std::abs(stride.y);
    const auto along = level ? &Cell::x : &Cell::y;
    const auto across = level ? &Cell::y : &Cell::x;
    const std::int64_t band = std::abs(stride.*along);
    const std::int64_t way = close.high.*along - close.low.*along + band;
    const std::int64_t drift = way * std::abs(stride.*across) / band + 1;
    Box origins = close;
    origins.low.*along = stride.*along > 0 ? close.low.*along - band : close.high.*along + 1;
    origins.high.*along = origins.low.*along + band - 1;
    if (stride.*across > 0) origins.low.*across -= drift;
    if (stride.*across < 0) origins.high.*across += drift;
    return origins;
  }

  Rule rule_;
  CellStepper stepper_;
  std::vector<Symmetry> symmetries_;
  Time beat_;
};

/// Each is the RLE of the last generation before the objects interact; under a strobing rule, the
/// last even one. Throws InputError unless both repeat and one can catch the other.
std::vector<std::string> list_collisions(const Cells& first, const Cells& second, const Rule& rule,
                                         std::size_t most_bytes) {
  if (rule.grid()) throw InputError("objects come from afar only on the unbounded plane");
  const Collider collider(rule);
  const Object target{collider.species_of(first, "first"), {}};
  const std::vector<Approaches> approaches = collider.approaches(target, second);
  if (approaches.empty()) throw InputError("the objects never meet: neither can catch the other");
  constexpr double most_cells = 1e8;
  double cells = 0;
  for (const auto& [object, origins] : approaches) {
    cells += static_cast<double>(origins.width()) * static_cast<double>(origins.height()) *
             static_cast<double>(first.size() + second.size());
  }
  if (cells > most_cells) {
    throw InputError("the objects have too many courses: over 10^8 cells would be tried");
  }
  std::set<std::string> found;
  std::size_t bytes = 0;
  for (auto [object, origins] : approaches) {
    for (object.origin.y = origins.low.y; object.origin.y <= origins.high.y; ++object.origin.y) {
      for (object.origin.x = origins.low.x; object.origin.x <= origins.high.x; ++object.origin.x) {
        check_stop();
        const std::optional<std::string> rle = collider.collide({target, object});
        if (rle && found.insert(*rle).second) bytes += rle->size() + 2 * sizeof(std::string);
        if (bytes > most_bytes) throw MemoryError("the search does not fit in the memory limit");
      }
    }
  }
  return {found.begin(), found.end()};
}

/// Every way in which two objects that come from afar can meet, once for each class under
/// translation, time and the rule's symmetries.
class Collisions final : public Candidates {
 public:
  using Candidates::Candidates;

  [[nodiscard]] std::string description() const override {
    return "collisions of " + id_of({0, object(0)}) + " and " + id_of({0, object(1)});
  }
  [[nodiscard]] std::optional<std::int64_t> work() const override {
    return listed_ ? std::optional(std::ssize(*listed_)) : std::nullopt;
  }
  [[nodiscard]] std::int64_t batch_length() const override { return 100; }
  [[nodiscard]] bool has_outcomes() const override { return true; }

  std::optional<Bookmark> for_each(const Batch& batch, CandidateVisitor& visitor) const override {
    return for_each_number(batch.range, visitor, [&](std::int64_t number) {
      return candidate_of_text(visitor.universe(), text_in(batch, number), number,
                               {Format::rle, settings_.rule}, settings_.rule);
    });
  }

  void prepare(std::size_t most_bytes) override {
    if (settings_.patterns.size() != 2) throw InputError("a collision takes two patterns");
    listed_ = list_collisions(object(0), object(1), settings_.rule, most_bytes);
  }

  [[nodiscard]] std::optional<Batch> deal(std::int64_t /*from*/, Range undone) override {
    if (!listed_) return std::nullopt;
    return Batch{undone, {listed_->begin() + undone.first, listed_->begin() + undone.end}};
  }

 private:
  [[nodiscard]] Cells object(std::size_t i) const {
    return searchable_cells(settings_.patterns.at(i), settings_.rule);
  }

  std::optional<std::vector<std::string>> listed_;
};

}  // namespace

std::unique_ptr<Candidates> collision_candidates(const SearchSettings& settings) {
  return std::make_unique<Collisions>(settings);
}

}  // namespace hashlife
