#pragma once

#include <absl/functional/function_ref.h>

#include <span>
#include <utility>

#include "engine/jumping/branches.hpp"
#include "engine/jumping/recursion.hpp"
#include "engine/layers/layer_splitter.hpp"
#include "engine/layers/passing_test.hpp"

namespace hashlife {

/// Pairs of branches, as the kind of node that a Recursion works on. Each thread has its own. The
/// functions mean what those of Branches do. The rule must not strobe.
///
/// Two rows of ships that pass each other defeat HashLife, since each offset between them makes new
/// nodes. So backward ships are kept in a second layer, and where the layers cannot meet, each is
/// advanced alone by the plain recursion. Elsewhere the pair is divided as any square is, down to
/// the LayerSplitter's level, where the layers are merged for a step. The idea is that of Adam P.
/// Goucher's StreamLife (2018).
class Layers {
 public:
  using Node = Layered;
  struct Four {
    Layered nw;
    Layered ne;
    Layered sw;
    Layered se;
  };
  static constexpr bool layered = true;

  /// The arguments must outlive it.
  Layers(const Kernel& kernel, Interner& interner, Branches& branches, Recursion<Branches>& plain)
      : interner_(interner),
        branches_(branches),
        plain_(plain),
        passing_test_(kernel, interner),
        splitter_(kernel, interner) {}

  [[nodiscard]] static Layered square_of(const Job& job) { return job.square; }
  [[nodiscard]] static Layered read(NodeId* place) {
    const NodeId first = read_result(*place);
    return {first, hashlife::is_known(first) ? whole(place).second : NodeId::empty};
  }
  static void write(NodeId* place, const Layered& result) {
    whole(place).second = result.second;
    write_result(*place, result.first);
  }
  [[nodiscard]] static bool is_known(const Layered& result) {
    return hashlife::is_known(result.first);
  }

  [[nodiscard]] bool advance(Level level, Pace pace, std::span<const Layered> squares, Layered* out,
                             absl::FunctionRef<bool(std::span<const Layered>, Layered*)> recurse);

  [[nodiscard]] Four children(const Layered& square) const {
    const Quad a = branches_.children(square.first);
    const Quad b = branches_.children(square.second);
    return {{a.nw, b.nw}, {a.ne, b.ne}, {a.sw, b.sw}, {a.se, b.se}};
  }
  void prefetch(const Layered& square) const {
    branches_.prefetch(square.first);
    branches_.prefetch(square.second);
  }

  [[nodiscard]] bool join(std::span<const Four> fours, Layered* out);
  [[nodiscard]] bool locate_results(std::span<const Layered> squares, NodeId** places) {
    return locate_results(squares, StepTag::none, places);
  }
  [[nodiscard]] bool locate_results(std::span<const Layered> squares, StepTag tag, NodeId** places);

  /// The squares in which two layers have passed each other since this was last asked.
  [[nodiscard]] std::uint64_t take_passings() { return std::exchange(passings_, 0); }

 private:
  /// A result's place is that of its first layer.
  [[nodiscard]] static Layered& whole(NodeId* place) { return *reinterpret_cast<Layered*>(place); }

  [[nodiscard]] bool advance_apart(Level level, Pace pace, std::span<Layered> squares);
  [[nodiscard]] bool advance_merged(Pace pace, std::span<Layered> squares);

  Interner& interner_;
  Branches& branches_;
  Recursion<Branches>& plain_;
  PassingTest passing_test_;
  LayerSplitter splitter_;
  std::uint64_t passings_ = 0;
  std::array<Quad, max_parts> quads_{};
  std::array<NodeId, max_parts> joined_{};
  std::array<LayeredEntry::Key, max_parts> keys_{};
};

}  // namespace hashlife
