// What the tables of tables.hpp hold. Each entry starts as {key}. A memo's entry survives a
// collection if all of its nodes() do.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "quadtree/node.hpp"

namespace hashlife {

struct LeafEntry {
  static constexpr std::size_t first_capacity = 512;

  Leaf key;
};

struct BranchEntry {
  static constexpr std::size_t first_capacity = 2048;

  Quad key;
  NodeId result = NodeId::unknown;
};

/// Names a number of generations that is less than a branch's full step.
enum class StepTag : std::uint32_t { none = 0 };

/// The result of advancing a branch by less than its full step.
struct PartialEntry {
  static constexpr std::size_t first_capacity = 1024;

  struct Key {
    NodeId node;
    StepTag tag;

    [[nodiscard]] bool empty() const { return node == NodeId::empty; }
    [[nodiscard]] std::uint64_t hash() const {
      return mix(raw(node), static_cast<std::uint32_t>(tag));
    }
    friend bool operator==(const Key&, const Key&) = default;
  };

  [[nodiscard]] std::array<NodeId*, 2> nodes() { return {&key.node, &result}; }

  Key key;
  NodeId result = NodeId::unknown;
};

static_assert(sizeof(LeafEntry) == 128 && sizeof(BranchEntry) == 20 && sizeof(PartialEntry) == 12);

}  // namespace hashlife
