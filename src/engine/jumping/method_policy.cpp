#include "engine/jumping/method_policy.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace hashlife {
namespace {

/// So much takes about as long as ten thorough readings.
constexpr std::size_t cost_between_readings = std::size_t{2} << 20;
/// Each reading in a row that finds too little doubles that cost, up to this many times.
constexpr int most_doublings = 4;
/// As measured on self-constructing machines from 27,000 to 850,000 cells.
constexpr double price_per_node = 1600;
/// Where four times the generations cost less than twice as much, plain HashLife is winning.
constexpr double least_growth = 0.5;

}  // namespace

void MethodPolicy::before_step(double generations, double remaining) {
  generations_ = generations;
  remaining_ = remaining;
  step_cost_ = 0;
  changed_method_ = false;
  weigh_layers();
}

void MethodPolicy::after_attempt(std::size_t cost, std::uint64_t passings) {
  step_cost_ += static_cast<double>(cost);
  if (!wants_layers()) {
    unread_cost_ += cost;
    return;
  }
  cost_unpassed_ = passings > 0 ? 0 : cost_unpassed_ + static_cast<double>(cost);
  if (cost_unpassed_ > price_ || loss_ + step_cost_ - plain_cost(generations_) > 2 * price_) {
    give_up_layers();
  }
}

std::size_t MethodPolicy::unread_cost() const {
  const bool due = method_ == Method::automatic &&
                   unread_cost_ >= cost_between_readings << doublings_ &&
                   static_cast<double>(unread_cost_) >= missed_saving_;
  return due ? unread_cost_ : 0;
}

void MethodPolicy::after_reading(double share, std::size_t nodes) {
  const auto cost = static_cast<double>(std::exchange(unread_cost_, 0));
  // Layers spare that share of the cost, and about double the rest.
  saving_share_ = 1 - 2 * (1 - share);
  missed_saving_ = std::max(0.0, missed_saving_ + saving_share_ * cost);
  doublings_ = share > least_share ? 0 : std::min(doublings_ + 1, most_doublings);
  if (share <= least_share) return;
  price_ = price_per_node * static_cast<double>(nodes) + cost_between_readings;
  weigh_layers();
}

void MethodPolicy::after_step() {
  if (wants_layers()) {
    loss_ = std::max(0.0, loss_ + step_cost_ - plain_cost(generations_));
    return;
  }
  if (changed_method_) return;
  const double cost = step_cost_ + 1;
  if (last_plain_.generations > 0 && generations_ >= 2 * last_plain_.generations) {
    const double longer = generations_ / last_plain_.generations;
    growth_ = std::clamp(std::log(cost / last_plain_.cost) / std::log(longer), 0.0, 1.0);
  } else {
    // While steps get no longer, the total goes with the generations.
    growth_ += (1 - growth_) / 4;
  }
  last_plain_ = {generations_, cost};
}

/// As far as the last plain steps tell.
double MethodPolicy::plain_cost(double generations) const {
  if (last_plain_.generations == 0) return std::numeric_limits<double>::infinity();
  const double times = generations / last_plain_.generations;
  return last_plain_.cost * (growth_ < least_growth ? std::pow(times, growth_) : times);
}

void MethodPolicy::weigh_layers() {
  if (layers_pay_ || missed_saving_ == 0 || growth_ < least_growth) return;
  const double price = caution_ * price_;
  // Until a fair part of the price has been spent, the rate is mostly that of starting.
  const bool foreseen = last_plain_.generations > 0 && missed_saving_ > price / 8 &&
                        saving_share_ * plain_cost(remaining_) > 2 * price;
  layers_pay_ = foreseen || missed_saving_ > price;
  if (layers_pay_) step_cost_ = 0;
}

void MethodPolicy::give_up_layers() {
  if (!layers_pay_) return;
  layers_pay_ = false;
  changed_method_ = true;
  caution_ *= 4;
  step_cost_ = missed_saving_ = loss_ = cost_unpassed_ = 0;
}

}  // namespace hashlife
