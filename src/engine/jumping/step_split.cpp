#include "engine/jumping/step_split.hpp"

#include <cassert>

#include "base/numbers.hpp"
#include "engine/kernels/kernel.hpp"

namespace hashlife {

bool StepSplit::set(const Integer& generations, bool odd) {
  assert(generations > 0 && (!odd || generations == 1));
  // Forgetting a tag only costs its results, since the number is not used again.
  constexpr std::size_t max_known_tags = 1 << 14;
  const bool reissue = tags_issued_ > 0xF0000000;
  if (reissue || known_tags_.size() > max_known_tags) known_tags_.clear();
  if (reissue) tags_issued_ = 0;

  lowest_bit_ = lowest_bit(generations);
  low_generations_ = static_cast<int>(narrow(generations % Kernel::max_generations));
  odd_ = odd;
  tags_.clear();
  StepTag tag = StepTag::none;
  for (int index = lowest_bit_, end = bit_length(generations); index < end; ++index) {
    if (bit(generations, index)) {
      const auto [entry, added] = known_tags_.try_emplace({tag, odd ? -1 : index});
      if (added) entry->second = StepTag{++tags_issued_};
      tag = entry->second;
    }
    tags_.push_back(tag);
  }
  return !reissue;
}

int StepSplit::kernel_generations(Pace pace) const {
  return pace == Pace::full ? Kernel::max_generations : low_generations_;
}

}  // namespace hashlife
