#include "engine/jumping/base_case.hpp"

#include <optional>
#include <vector>

#include "base/fetch.hpp"
#include "engine/kernels/block_memo.hpp"
#include "engine/quadtree/tree.hpp"

namespace hashlife {
namespace {

class TwoStateBaseCase final : public BaseCase {
 public:
  TwoStateBaseCase(const Kernel& kernel, Interner& interner, std::size_t memo_bytes)
      : kernel_(kernel), interner_(interner), store_(interner.store()), memo_bytes_(memo_bytes) {}

  bool centres(std::span<const NodeId> branches, NodeId* out) override {
    if (leaves_.size() < branches.size()) leaves_.resize(branches.size());
    for (std::size_t i = 0; i < branches.size(); ++i) {
      leaves_[i] = window(store_, store_.children(branches[i]), leaf_side / 2, leaf_side / 2);
    }
    return intern(branches.size(), out);
  }

  bool advance(std::span<const NodeId> branches, int generations, bool odd, NodeId* out) override {
    std::array<Kernel::Square, max_batch> squares;
    for (std::size_t j = 0; j < branches.size(); ++j) {
      squares[j] = store_.cells(store_.children(branches[j]));
      for (const Leaf* const leaf : squares[j]) {
        __builtin_prefetch(&leaf->rows.front());
        __builtin_prefetch(&leaf->rows.back());
      }
    }
    fetch_together(4 * branches.size(), [&](std::size_t i) { return squares[i / 4][i % 4]; });
    if (leaves_.size() < branches.size()) leaves_.resize(branches.size());
    if (generations == Kernel::max_generations && !kernel_.is_quick()) {
      if (!block_memo_) block_memo_.emplace(kernel_, memo_bytes_);
      // It prefetches 49 entries for each square, and those of a wide batch would leave the cache.
      for (std::size_t j = 0; j < branches.size(); j += narrow_batch) {
        block_memo_->advance_centres({&squares[j], std::min(narrow_batch, branches.size() - j)},
                                     &leaves_[j]);
      }
    } else {
      for (std::size_t j = 0; j < branches.size(); ++j) {
        kernel_.advance_centre(squares[j], generations, odd, leaves_[j]);
      }
    }
    return intern(branches.size(), out);
  }

 private:
  bool intern(std::size_t count, NodeId* out) {
    return interner_.intern<LeafEntry>(
        {leaves_.data(), count},
        [out](std::uint32_t i, std::uint32_t index) { out[i] = leaf_id(index); });
  }

  const Kernel& kernel_;
  Interner& interner_;
  const Store& store_;
  std::size_t memo_bytes_;
  std::optional<BlockMemo> block_memo_;
  std::vector<Leaf> leaves_;  // On their way to the table.
};

}  // namespace

std::unique_ptr<BaseCase> two_state_base_case(const Kernel& kernel, Interner& interner,
                                              std::size_t memo_bytes) {
  return std::make_unique<TwoStateBaseCase>(kernel, interner, memo_bytes);
}

}  // namespace hashlife
