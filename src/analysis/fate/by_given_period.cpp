#include "analysis/fate/strategy.hpp"
#include "hashlife/error.hpp"

namespace hashlife {
namespace {

class ByGivenPeriod final : public Strategy {
 public:
  ByGivenPeriod(Evidence& evidence, const Integer& period)
      : evidence_(evidence), repeat_(repeat_after(0, period, evidence.snapshots)) {
    if (!repeat_) {
      throw InputError("the pattern does not repeat after " + period.str() + " generations");
    }
  }

  [[nodiscard]] bool is_ready() const override { return repeat_.has_value(); }

  std::optional<Claim> work(Budget& /*budget*/) override {
    if (repeat_) evidence_.reach(repeat_->motion.period);
    return std::exchange(repeat_, std::nullopt);
  }

 private:
  Evidence& evidence_;
  std::optional<Repeat> repeat_;
};

}  // namespace

std::unique_ptr<Strategy> by_given_period(Evidence& evidence, const Integer& period) {
  return std::make_unique<ByGivenPeriod>(evidence, period);
}

}  // namespace hashlife
