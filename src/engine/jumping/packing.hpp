#pragma once

#include <memory>

#include "engine/jumping/base_case.hpp"
#include "engine/quadtree/planes.hpp"

namespace hashlife {

/// How cells of many states lie in the one tree that the recursion advances. Above its leaves, a
/// packed tree is like any other. Immutable.
class Packing {
 public:
  Packing() = default;
  Packing(const Packing&) = delete;
  Packing& operator=(const Packing&) = delete;
  virtual ~Packing() = default;

  /// If its leaves are small, a packed tree has this many levels more than its cells need, and a
  /// generation counts as 2 to this power.
  [[nodiscard]] virtual int scale_log2() const = 0;

  /// Both may throw MemoryError.
  [[nodiscard]] virtual Tree pack(Store& store, const Planes& planes) const = 0;
  [[nodiscard]] virtual Planes unpack(Store& store, Tree packed) const = 0;

  /// As two_state_base_case(). The packing must outlive it.
  [[nodiscard]] virtual std::unique_ptr<BaseCase> base_case(Interner& interner,
                                                            std::size_t memo_bytes) const = 0;
};

/// For History, Super and Generations: a stack of planes for each leaf. The kernel, which is that
/// of the rule's table, must outlive it.
[[nodiscard]] std::unique_ptr<const Packing> stack_packing(const Rule& rule, const Kernel& kernel);

/// For a rule file: leaves of patches.
[[nodiscard]] std::unique_ptr<const Packing> patch_packing(const Rule& rule);

}  // namespace hashlife
