#include <algorithm>
#include <boost/multiprecision/miller_rabin.hpp>
#include <cassert>
#include <random>

#include "base/limits.hpp"
#include "base/numbers.hpp"

namespace hashlife {
namespace {

/// A proper divisor of an odd composite number, by Pollard's rho method.
Integer find_divisor(const Integer& number) {
  for (int constant = 1;; ++constant) {
    const auto next = [&](const Integer& value) { return (value * value + constant) % number; };
    Integer divisor = 1;
    for (Integer slow = 2, fast = 2; divisor == 1; divisor = gcd(abs(slow - fast), number)) {
      check_stop();
      slow = next(slow);
      fast = next(next(fast));
    }
    if (divisor != number) return divisor;
  }
}

}  // namespace

std::vector<Integer> prime_factors(Integer number) {
  assert(number > 0);
  constexpr std::int64_t trial_limit = 4096;
  std::vector<Integer> primes;
  for (std::int64_t trial = 2; trial <= trial_limit && trial * trial <= number; ++trial) {
    if (number % trial == 0) primes.emplace_back(trial);
    while (number % trial == 0) number /= trial;
  }
  std::vector<Integer> pending;
  if (number > 1) pending.push_back(number);
  while (!pending.empty()) {
    const Integer part = std::move(pending.back());
    pending.pop_back();
    std::minstd_rand witnesses;  // NOLINT(cert-msc32-c, cert-msc51-cpp): results must repeat.
    if (part < trial_limit * trial_limit || miller_rabin_test(part, 32, witnesses)) {
      primes.push_back(part);
    } else {
      pending.push_back(find_divisor(part));
      pending.push_back(part / pending.back());
    }
  }
  std::ranges::sort(primes);
  primes.erase(std::ranges::unique(primes).begin(), primes.end());
  return primes;
}

Integer least_period(Integer multiple, const std::function<bool(const Integer&)>& repeats) {
  for (const Integer& prime : prime_factors(multiple)) {
    while (multiple % prime == 0 && repeats(multiple / prime)) multiple /= prime;
  }
  return multiple;
}

}  // namespace hashlife
