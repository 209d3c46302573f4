#include "jumping/method_policy.hpp"

#include <algorithm>
#include <utility>

namespace hashlife {
namespace {

/// So much takes a few milliseconds, beside which a reading that finds nothing is slight.
constexpr std::size_t cost_between_readings = std::size_t{2} << 20;
/// As measured on self-constructing machines from 27,000 to 850,000 cells.
constexpr double price_per_node = 1600;

}  // namespace

void MethodPolicy::before_step(double generations, double remaining) {
  generations_ = generations;
  remaining_ = remaining;
  step_cost_ = 0;
  weigh_layers();
}

void MethodPolicy::after_attempt(std::size_t cost, std::uint64_t passings) {
  step_cost_ += static_cast<double>(cost);
  if (!wants_layers()) {
    unread_cost_ += cost;
    return;
  }
  cost_unpassed_ = passings > 0 ? 0 : cost_unpassed_ + static_cast<double>(cost);
  if (cost_unpassed_ > price_ + cost_between_readings) give_up_layers();
}

std::size_t MethodPolicy::unread_cost() const {
  const bool due = method_ == Method::automatic && unread_cost_ >= cost_between_readings &&
                   static_cast<double>(unread_cost_) >= opposing_cost_ / 2;
  return due ? unread_cost_ : 0;
}

void MethodPolicy::after_reading(double share, std::size_t nodes) {
  const auto cost = static_cast<double>(std::exchange(unread_cost_, 0));
  if (share <= least_share) {
    opposing_cost_ = std::max(0.0, opposing_cost_ - (1 - 2 * share) * cost);
    return;
  }
  opposing_cost_ += share * cost;
  price_ = price_per_node * static_cast<double>(nodes);
  weigh_layers();
}

void MethodPolicy::after_step() {
  if (!wants_layers()) {
    plain_rate_ = step_cost_ / generations_;
    return;
  }
  loss_ = std::max(0.0, loss_ + step_cost_ - plain_rate_ * generations_);
  if (loss_ > 2 * caution_ * price_ + cost_between_readings) give_up_layers();
}

void MethodPolicy::weigh_layers() {
  if (layers_pay_ || opposing_cost_ == 0) return;
  const double price = caution_ * price_;
  // Until a fair part of the price has been spent, the rate is mostly that of starting.
  const bool foreseen = opposing_cost_ > price / 4 && plain_rate_ * remaining_ > 2 * price;
  layers_pay_ = foreseen || opposing_cost_ > 2 * price;
  if (layers_pay_) step_cost_ = 0;
}

void MethodPolicy::give_up_layers() {
  if (!layers_pay_) return;
  layers_pay_ = false;
  caution_ *= 4;
  step_cost_ = opposing_cost_ = loss_ = cost_unpassed_ = 0;
}

}  // namespace hashlife
