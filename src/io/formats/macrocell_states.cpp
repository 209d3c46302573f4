// Macrocell for more than two states. It has no 8x8 leaves.
#include "base/deep_stack.hpp"
#include "base/hash_map.hpp"
#include "io/formats/codec.hpp"

namespace hashlife {
namespace {

class StateNodeWriter {
 public:
  StateNodeWriter(const Store& store, Sink& out) : store_(store), out_(out) {}

  /// Writes what is not yet written of a square, and returns its line number.
  std::int64_t write(const PlaneNodes& nodes, Level level) {
    if (nodes == PlaneNodes{}) return 0;
    if (const auto found = numbers_.find(nodes); found != numbers_.end()) return found->second;
    const std::int64_t line = level == leaf_level ? write_leaf(nodes) : write_branch(nodes, level);
    return numbers_[nodes] = line;
  }

 private:
  using Children = std::array<std::int64_t, 4>;

  std::int64_t write_branch(const PlaneNodes& nodes, Level level) {
    const auto [nw, ne, sw, se] = children(store_, nodes);
    return write_line(level, {write(nw, level - 1), write(ne, level - 1), write(sw, level - 1),
                              write(se, level - 1)});
  }

  // Not inlined, which keeps the states out of every frame of the recursion.
  [[gnu::noinline]] std::int64_t write_leaf(const PlaneNodes& leaves) {
    return write_part(states_of(store_, leaves), 0, 0, leaf_level);
  }

  std::int64_t write_part(const LeafStates& states, std::size_t x, std::size_t y, Level level) {
    if (level == 0) return states[y][x];
    const std::size_t half = std::size_t{1} << (level - 1);
    Children parts{};
    for (std::size_t i = 0; i < parts.size(); ++i) {
      parts[i] = write_part(states, x + i % 2 * half, y + i / 2 * half, level - 1);
    }
    if (parts == Children{}) return 0;
    const auto [entry, added] = small_[static_cast<std::size_t>(level)].try_emplace(parts);
    if (added) entry->second = write_line(level, parts);
    return entry->second;
  }

  std::int64_t write_line(Level level, const Children& parts) {
    out_ << std::int64_t{level};
    for (const std::int64_t part : parts) out_ << ' ' << part;
    out_ << '\n';
    return ++lines_;
  }

  const Store& store_;
  Sink& out_;
  std::int64_t lines_ = 0;
  HashMap<PlaneNodes, std::int64_t> numbers_;
  std::array<HashMap<Children, std::int64_t>, leaf_level + 1> small_;
};

}  // namespace

void write_state_nodes(const Writing& writing, Sink& out) {
  const StateTree& tree = writing.states;
  with_stack_for(2 * tree.level,  // Its frames are twice the usual size.
                 [&] { StateNodeWriter(writing.store, out).write(tree.nodes, tree.level); });
}

}  // namespace hashlife
