#include "engine/jumping/layers.hpp"

#include <bitset>

namespace hashlife {

bool Layers::advance(Level level, Pace pace, std::span<const Layered> squares, Layered* out,
                     absl::FunctionRef<bool(std::span<const Layered>, Layered*)> recurse) try {
  // Those that pass freely fill the list from its front, and the others from its back.
  std::array<Layered, narrow_batch> sorted;
  std::bitset<narrow_batch> free;
  std::size_t front = 0;
  std::size_t back = squares.size();
  for (std::size_t i = 0; i < squares.size(); ++i) {
    free[i] = passing_test_.pass_freely(squares[i], level);
    sorted[free[i] ? front++ : --back] = squares[i];
  }
  const std::span apart(sorted.data(), front);
  const std::span meeting(sorted.data() + front, squares.size() - front);
  if (!meeting.empty() && !(level == LayerSplitter::level ? advance_merged(pace, meeting)
                                                          : recurse(meeting, meeting.data()))) {
    return false;
  }
  if (!advance_apart(level, pace, apart)) return false;
  front = 0;
  back = squares.size();
  for (std::size_t i = 0; i < squares.size(); ++i) out[i] = sorted[free[i] ? front++ : --back];
  return true;
} catch (const TableFull&) {
  return false;
}

/// Replaces each square by its result.
bool Layers::advance_apart(Level level, Pace pace, std::span<Layered> squares) {
  std::array<NodeId, 2 * narrow_batch> layers;
  for (std::size_t i = 0; i < squares.size(); ++i) {
    layers[2 * i] = squares[i].first;
    layers[2 * i + 1] = squares[i].second;
    if (squares[i].first != NodeId::empty && squares[i].second != NodeId::empty) ++passings_;
  }
  if (!plain_.results_of(level, pace, {layers.data(), 2 * squares.size()}, layers.data())) {
    return false;
  }
  for (std::size_t i = 0; i < squares.size(); ++i) squares[i] = {layers[2 * i], layers[2 * i + 1]};
  return true;
}

/// The same for squares of the splitter's level. After a partial step there is no need to part
/// them: it is the last.
bool Layers::advance_merged(Pace pace, std::span<Layered> squares) {
  std::array<NodeId, narrow_batch> merged;
  std::array<NodeId, narrow_batch> results;
  for (std::size_t i = 0; i < squares.size(); ++i) merged[i] = splitter_.merge(squares[i]);
  if (!plain_.results_of(LayerSplitter::level, pace, {merged.data(), squares.size()},
                         results.data())) {
    return false;
  }
  for (std::size_t i = 0; i < squares.size(); ++i) {
    squares[i] = pace == Pace::full ? splitter_.part(merged[i], results[i]) : Layered{results[i]};
  }
  return true;
}

bool Layers::join(std::span<const Four> fours, Layered* out) {
  for (NodeId Layered::* const layer : {&Layered::first, &Layered::second}) {
    std::ranges::transform(fours, quads_.begin(), [layer](const Four& four) {
      return Quad{four.nw.*layer, four.ne.*layer, four.sw.*layer, four.se.*layer};
    });
    if (!branches_.join({quads_.data(), fours.size()}, joined_.data())) return false;
    for (std::size_t i = 0; i < fours.size(); ++i) out[i].*layer = joined_[i];
  }
  return true;
}

bool Layers::locate_results(std::span<const Layered> squares, StepTag tag, NodeId** places) {
  for (std::size_t i = 0; i < squares.size(); ++i) keys_[i] = {squares[i], tag};
  const Table<LayeredEntry>& table = interner_.store().table<LayeredEntry>();
  return interner_.intern<LayeredEntry>(
      {keys_.data(), squares.size()},
      [&](std::uint32_t i, std::uint32_t index) { places[i] = &table[index].result.first; });
}

}  // namespace hashlife
