// What the tables of tables.hpp hold. Each entry starts as {key}. A memo's entry survives a
// collection if all of its nodes() do.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "engine/geometry/lane_set.hpp"
#include "engine/quadtree/node.hpp"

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
// NOLINTNEXTLINE(performance-enum-size): the other values are handed out as they are needed.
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

/// The result of advancing a layered square, by its full step if the tag is none.
struct LayeredEntry {
  static constexpr std::size_t first_capacity = 16;

  struct Key {
    Layered square;
    StepTag tag;

    [[nodiscard]] bool empty() const { return square == Layered{}; }
    [[nodiscard]] std::uint64_t hash() const {
      return mix(std::bit_cast<std::uint64_t>(square), static_cast<std::uint32_t>(tag));
    }
    friend bool operator==(const Key&, const Key&) = default;
  };

  [[nodiscard]] std::array<NodeId*, 4> nodes() {
    return {&key.square.first, &key.square.second, &result.first, &result.second};
  }

  Key key;
  Layered result{NodeId::unknown};  ///< Its first layer says whether it is known.
};

/// The velocities at which a square moves as one: see engine/layers/passing_test.hpp.
struct VelocitiesEntry {
  static constexpr std::size_t first_capacity = 16;
  static constexpr std::uint32_t unknown = 0xFFFFFFFF;

  [[nodiscard]] std::array<NodeId*, 4> nodes() { return {&key.nw, &key.ne, &key.sw, &key.se}; }

  Quad key;
  std::uint32_t velocities = unknown;
};

/// The lanes along one axis that such a square uses.
struct LanesEntry {
  static constexpr std::size_t first_capacity = 16;

  struct Key {
    Quad square;
    std::uint32_t axis;

    [[nodiscard]] bool empty() const { return square.empty(); }
    [[nodiscard]] std::uint64_t hash() const { return mix(square.hash(), axis); }
    friend bool operator==(const Key&, const Key&) = default;
  };
  // NOLINTNEXTLINE(performance-enum-size): a smaller one would only leave padding.
  enum class State : std::uint32_t { unknown, reserved, known };

  [[nodiscard]] std::array<NodeId*, 4> nodes() {
    return {&key.square.nw, &key.square.ne, &key.square.sw, &key.square.se};
  }

  Key key;
  State state = State::unknown;
  LaneSet lanes{};
};

static_assert(sizeof(LeafEntry) == 128 && sizeof(BranchEntry) == 20 && sizeof(PartialEntry) == 12);

}  // namespace hashlife
