#include "engine/handover/handover_policy.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace hashlife {
namespace {

using Seconds = HandoverPolicy::Seconds;

constexpr Seconds never(std::numeric_limits<double>::infinity());
/// Breeders and machines of long period seem as novel as this at first.
constexpr double chaotic_novelty = 0.5;
/// In these every tile is awake, and all that happens seems new.
constexpr double first_generations = 32;
/// Long enough for the common periods to show.
constexpr double trial_generations = 512;
/// Roughly what a trial costs for each leaf, and a turn of the tree for each tile.
constexpr Seconds trial_for_leaf(2e-6);
constexpr Seconds turn_for_tile(2e-5);

/// A breeder keeps the tree this long in learning its reactions, which tiles only put off. They
/// also leave its later steps out of line with what it has learnt, so a far run can afford more.
Seconds learning_time(Seconds rest_on_tiles) {
  return std::clamp(rest_on_tiles / 1000, Seconds(0.3), Seconds(2));
}

}  // namespace

void HandoverPolicy::after_tree(const Stint& stint) {
  elapsed_ += stint.time;
  generations_ += stint.generations;
  turn_ = {turn_.generations + stint.generations, turn_.time + stint.time};
  unfinished_ += stint.time;
  if (stint.generations > 0) last_step_ = {stint.generations, std::exchange(unfinished_, {})};
}

Seconds HandoverPolicy::until_trial() const {
  if (method_ == Method::automatic) return next_trial_ - elapsed_;
  return method_ == Method::flat ? Seconds(0) : never;
}

double HandoverPolicy::begin_trial() {
  next_trial_ = 3 * elapsed_;
  on_trial_ = true;
  tried_generations_ = 0;
  best_each_ = never;
  lately_ = {};
  if (method_ == Method::flat) return std::numeric_limits<double>::infinity();
  constexpr double least_leaves = 256;
  // The tree's turn was long enough to pay for taking back what it was lent.
  const double lent = std::exchange(lent_tiles_, lent_tiles_ / 8);
  return least_leaves + elapsed_ / 100 / trial_for_leaf +
         lent * (4 * turn_for_tile / trial_for_leaf);
}

auto HandoverPolicy::after_tiles(const Stint& stint, const Reading& reading) -> Verdict {
  if (method_ == Method::flat) return Verdict::stay;
  elapsed_ += stint.time;
  if (reading.is_outmatched) {
    next_trial_ = 8 * elapsed_;
    return Verdict::leave;
  }
  lately_ = {lately_.generations / 2 + stint.generations, lately_.time / 2 + stint.time};
  if (on_trial_) {
    tried_generations_ += stint.generations;
    best_each_ = std::min(best_each_, stint.time / stint.generations);
    return judge_trial(reading);
  }
  generations_ += stint.generations;
  const Seconds spare = stake(reading) - lost_;
  const Seconds least_turn = turn_for_tile * static_cast<double>(reading.tiles + 100);
  if (spare < std::max(least_turn, 2 * last_loss_)) return Verdict::stay;
  lent_tiles_ = static_cast<double>(reading.tiles);
  next_trial_ = elapsed_ + std::min(spare, std::max(elapsed_, least_turn));
  return Verdict::leave;
}

auto HandoverPolicy::judge_trial(const Reading& reading) -> Verdict {
  // A seed of chaos spreads, so the tree's first steps were cheaper than its next will be.
  const bool is_seed = reading.novelty > chaotic_novelty && lost_ == Seconds(0) &&
                       turn_.generations <= trial_generations;
  double benefit_of_doubt = is_seed ? 4 : 1;
  // A lone ant's first stints are so short that they measure only their own overhead.
  const bool is_early = tried_generations_ < first_generations ||
                        (tried_generations_ < trial_generations && lately_.time < elapsed_ / 2000);
  if (is_early) benefit_of_doubt = 16;
  const bool tree_has_slowed = unfinished_ > 16 * last_step_.time;
  if (!tree_has_slowed &&
      best_each_ * last_step_.generations > benefit_of_doubt * last_step_.time) {
    next_trial_ = 3 * elapsed_;
    return Verdict::leave;
  }
  if (is_early) return Verdict::on_trial;
  const Seconds loss = std::max(Seconds(0), turn_.time - best_each_ * turn_.generations);
  const Seconds spare = stake(reading) - lost_ - loss;
  // Leaving drops what the trial has done.
  if (spare > turn_.time + 2 * best_each_ * tried_generations_) {
    next_trial_ = elapsed_ + std::min(spare, 7 * elapsed_);
    return Verdict::leave;
  }
  if (tried_generations_ < trial_generations) return Verdict::on_trial;
  lost_ += last_loss_ = loss;
  turn_ = last_step_ = {};
  unfinished_ = {};
  generations_ += tried_generations_;
  on_trial_ = false;
  return Verdict::stay;
}

Seconds HandoverPolicy::stake(const Reading& reading) const {
  // Most patterns that are worth a long run grow, and so do their generations' costs.
  const double growth = std::min(1 + reading.remaining / (2 * generations_ + 1), 16.0);
  const Seconds rest =
      growth * reading.remaining * (on_trial_ ? best_each_ : lately_.time / lately_.generations);
  const double novelty = std::max(reading.novelty, 0.02);
  const double share =
      (is_one_of_many_ && novelty < chaotic_novelty ? 0.04 : 0.003) / std::pow(novelty, 1.5);
  // Where tiles could never finish, this is what keeps sheer chaos on them.
  const Seconds most = 2 * (1 - novelty) * (1 - novelty) * (elapsed_ + learning_time(rest));
  return std::min(share * rest + elapsed_ / 200, most);
}

void HandoverPolicy::give_up_tiles() { method_ = Method::plain; }

}  // namespace hashlife
