#include "engine/jumping/packing.hpp"
#include "engine/kernels/plane_stepper.hpp"

namespace hashlife {
namespace {

class StackBaseCase final : public BaseCase {
 public:
  StackBaseCase(const PlaneStepper& stepper, Interner& interner)
      : stepper_(stepper), interner_(interner), store_(interner.store()) {}

  bool centres(std::span<const NodeId> branches, NodeId* out) override {
    return advance(branches, 0, false, out);
  }

  bool advance(std::span<const NodeId> branches, int generations, bool /*odd*/,
               NodeId* out) override {
    const std::size_t planes = stepper_.plane_count();
    const std::size_t batch = Table<LeafEntry>::max_keys / max_planes;
    for (std::size_t first = 0; first < branches.size(); first += batch) {
      const std::size_t count = std::min(batch, branches.size() - first);
      leaves_.resize(count * planes);
      for (std::size_t j = 0; j < count; ++j) {
        stepper_.advance_centre(squares_of(branches[first + j]), generations,
                                {&leaves_[j * planes], planes});
      }
      if (!intern_stacks(count, out + first)) return false;
    }
    return true;
  }

 private:
  [[nodiscard]] std::array<Kernel::Square, max_planes> squares_of(NodeId branch) const {
    std::array<Kernel::Square, max_planes> squares{};
    for (std::size_t i = 0; const NodeId stack : store_.children(branch).all()) {
      const PlaneNodes leaves = unstack(store_, stack, stepper_.plane_count());
      for (std::size_t bit = 0; bit < max_planes; ++bit) {
        squares[bit][i] = &store_.cells(leaves[bit]);
      }
      ++i;
    }
    return squares;
  }

  /// As stack_of(), for each run of leaves_.
  bool intern_stacks(std::size_t count, NodeId* out) try {
    const std::size_t planes = stepper_.plane_count();
    stacks_.assign(count, {});
    if (!interner_.intern<LeafEntry>(leaves_, [&](std::uint32_t i, std::uint32_t index) {
          stacks_[i / planes][i % planes] = leaf_id(index);
        })) {
      return false;
    }
    std::ranges::transform(stacks_, out, [&](const PlaneNodes& leaves) {
      return stack_of(interner_, leaves, planes);
    });
    return true;
  } catch (const TableFull&) {
    return false;
  }

  const PlaneStepper& stepper_;
  Interner& interner_;
  const Store& store_;
  std::vector<Leaf> leaves_;  // On their way to the table.
  std::vector<PlaneNodes> stacks_;
};

class StackPacking final : public Packing {
 public:
  StackPacking(const Rule& rule, const Kernel& kernel) : stepper_(rule, kernel) {}

  [[nodiscard]] int scale_log2() const override { return 0; }

  [[nodiscard]] Tree pack(Store& store, const Planes& planes) const override {
    return join_planes(store, aligned(store, planes), [&](const PlaneNodes& leaves) {
      return stack_of(store, leaves, stepper_.plane_count());
    });
  }

  [[nodiscard]] Planes unpack(Store& store, Tree packed) const override {
    const std::size_t count = stepper_.plane_count();
    return split_planes(store, packed, count, [&](NodeId stack, std::size_t bit) {
      return store.cells(unstack(store, stack, count)[bit]);
    });
  }

  [[nodiscard]] std::unique_ptr<BaseCase> base_case(Interner& interner,
                                                    std::size_t /*memo_bytes*/) const override {
    return std::make_unique<StackBaseCase>(stepper_, interner);
  }

 private:
  PlaneStepper stepper_;
};

}  // namespace

std::unique_ptr<const Packing> stack_packing(const Rule& rule, const Kernel& kernel) {
  return std::make_unique<StackPacking>(rule, kernel);
}

}  // namespace hashlife
