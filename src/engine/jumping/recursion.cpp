#include "engine/jumping/recursion.hpp"

#include <cstring>

#include "engine/jumping/branches.hpp"
#include "engine/jumping/layers.hpp"

namespace hashlife {

static_assert(max_parts <= Table<BranchEntry>::max_keys);

/// A batch in progress: squares of the level below, where their results are kept, and the results.
template <class Nodes>
struct Recursion<Nodes>::Frame {
  std::vector<Node> batch;  // Its own squares, and then their results.
  std::vector<Node> parts;
  std::vector<NodeId*> places;
  std::vector<Node> results;
  std::vector<std::uint32_t> missing;
  // The first half's squares stay here during the second, to be pinned.
  std::vector<Node> earlier;
  std::vector<Node> earlier_results;
};

template <class Nodes>
Recursion<Nodes>::Recursion(Nodes& nodes, const StepSplit& split, Worker& worker)
    : nodes_(nodes), split_(split), worker_(worker) {}

template <class Nodes>
Recursion<Nodes>::~Recursion() = default;

template <class Nodes>
void Recursion<Nodes>::begin(Level top) {
  frames_.resize(std::max(frames_.size(), static_cast<std::size_t>(top) + 2));
  pinned_.clear();
  pinned_places_.clear();
}

/// With room for `count` squares.
template <class Nodes>
auto Recursion<Nodes>::frame_at(Level level, std::size_t count) -> Frame& {
  std::unique_ptr<Frame>& frame = frames_[static_cast<std::size_t>(level)];
  if (!frame) frame = std::make_unique<Frame>();
  if (frame->missing.size() < count) {
    for (auto* list : {&frame->parts, &frame->results, &frame->earlier, &frame->earlier_results}) {
      list->resize(count);
    }
    frame->batch.resize(2 * count / 9);
    frame->places.resize(count);
    frame->missing.resize(count);
  }
  return *frame;
}

template <class Nodes>
bool Recursion<Nodes>::results_of(Level level, Pace pace, std::span<const Node> squares,
                                  Node* out) {
  Frame& frame = frame_at(level + 1, squares.size());
  std::ranges::copy(squares, frame.parts.begin());
  if (!resolve(level, pace, frame, squares.size())) return false;
  std::copy_n(frame.results.begin(), squares.size(), out);
  return true;
}

template <class Nodes>
bool Recursion<Nodes>::run(Level level, Pace pace, std::span<const Job> jobs) {
  Frame& frame = frame_at(level, 9 * jobs.size());
  Node* const squares = frame.batch.data();
  Node* const results = squares + jobs.size();
  std::ranges::transform(jobs, squares, Nodes::square_of);
  const auto recurse = [&](std::span<const Node> some, Node* out) {
    return run_halves(level, pace, frame, some, out);
  };
  if (!nodes_.advance(level, pace, {squares, jobs.size()}, results, recurse)) return false;
  for (std::size_t j = 0; j < jobs.size(); ++j) Nodes::write(jobs[j].result, results[j]);
  return true;
}

template <class Nodes>
bool Recursion<Nodes>::run_halves(Level level, Pace pace, Frame& frame,
                                  std::span<const Node> squares, Node* out) {
  const std::size_t n = squares.size();

  // 1. The first half of the time, on nine squares.
  if (!find_nine_squares(squares, frame) ||
      !resolve(level - 1, split_.first_half(level, pace), frame, 9 * n)) {
    return false;
  }

  // 2. The second half, on the four squares that their results make.
  for (std::size_t j = 0; j < n; ++j) {
    const Node* const corner = &frame.results[4 * j];
    const Node* const inner = &frame.results[4 * n + 5 * j];
    const Node north = inner[0];
    const Node west = inner[1];
    const Node centre = inner[2];
    const Node east = inner[3];
    const Node south = inner[4];
    quads_[4 * j] = {corner[0], north, west, centre};
    quads_[4 * j + 1] = {north, corner[1], centre, east};
    quads_[4 * j + 2] = {west, centre, corner[2], south};
    quads_[4 * j + 3] = {centre, east, south, corner[3]};
  }
  frame.parts.swap(frame.earlier);
  frame.results.swap(frame.earlier_results);
  if (nodes_.join({quads_.data(), 4 * n}, frame.parts.data()) &&
      resolve(level - 1, split_.second_half(level, pace), frame, 4 * n)) {
    // 3. Those four results are the children of the answer.
    std::memcpy(static_cast<void*>(quads_.data()), frame.results.data(), n * sizeof(Four));
    if (nodes_.join({quads_.data(), n}, out)) return true;
    pin(frame.parts, 4 * n);
    pin(frame.results, 4 * n);
  }
  pin(frame.earlier, 9 * n);
  pin(frame.earlier_results, 9 * n);
  return false;
}

/// The four corners of each square are its children, and come first; five must be looked up.
template <class Nodes>
bool Recursion<Nodes>::find_nine_squares(std::span<const Node> squares, Frame& frame) {
  const std::size_t n = squares.size();
  for (std::size_t j = 0; j < n; ++j) {
    const auto [nw, ne, sw, se] = nodes_.children(squares[j]);
    const std::array<Node, 4> corners{nw, ne, sw, se};
    for (std::size_t k = 0; k < 4; ++k) {
      frame.parts[4 * j + k] = corners[k];
      nodes_.prefetch(corners[k]);
    }
  }
  for (std::size_t j = 0; j < n; ++j) {
    const Four nw = nodes_.children(frame.parts[4 * j]);
    const Four ne = nodes_.children(frame.parts[4 * j + 1]);
    const Four sw = nodes_.children(frame.parts[4 * j + 2]);
    const Four se = nodes_.children(frame.parts[4 * j + 3]);
    quads_[5 * j] = {nw.ne, ne.nw, nw.se, ne.sw};
    quads_[5 * j + 1] = {nw.sw, nw.se, sw.nw, sw.ne};
    quads_[5 * j + 2] = {nw.se, ne.sw, sw.ne, se.nw};
    quads_[5 * j + 3] = {ne.sw, ne.se, se.nw, se.ne};
    quads_[5 * j + 4] = {sw.ne, se.nw, sw.se, se.sw};
  }
  return nodes_.join({quads_.data(), 5 * n}, &frame.parts[4 * n]);
}

/// Fills frame.results for the first `count` of frame.parts, which are of this level.
template <class Nodes>
bool Recursion<Nodes>::resolve(Level level, Pace pace, Frame& frame, std::size_t count) {
  if (pace == Pace::none) return find_centres(level, frame, count);
  const std::span<const Node> parts(frame.parts.data(), count);
  // The compiler would load these pointers again after every atomic read.
  NodeId** const places = frame.places.data();
  Node* const results = frame.results.data();
  std::uint32_t* const missing = frame.missing.data();
  if (!(pace == Pace::full ? nodes_.locate_results(parts, places)
                           : nodes_.locate_results(parts, split_.tag(level), places))) {
    return false;
  }

  // Whether a result is known is too random to branch on, so the misses are listed first.
  std::size_t misses = 0;
  for (std::uint32_t i = 0; i < count; ++i) {
    const Node result = Nodes::read(places[i]);
    results[i] = result;
    missing[misses] = i;
    misses += Nodes::is_known(result) ? 0U : 1U;
  }
  if (misses == 0) return true;
  const auto job = [&](std::uint32_t i) { return Job{{parts[i]}, places[i]}; };
  if (!worker_.complete(rank_of(level, Nodes::layered), pace, {missing, misses}, job)) {
    pin(frame.parts, count);
    pinned_places_.insert(pinned_places_.end(), places, places + count);
    return false;
  }
  for (const std::uint32_t i : std::span(missing, misses)) results[i] = Nodes::read(places[i]);
  return true;
}

template <class Nodes>
bool Recursion<Nodes>::find_centres(Level level, Frame& frame, std::size_t count) {
  if constexpr (!Nodes::layered) {
    if (level == min_tree_level) {
      return nodes_.leaf_centres({frame.parts.data(), count}, frame.results.data());
    }
  }
  for (std::size_t i = 0; i < count; ++i) {
    const auto [nw, ne, sw, se] = nodes_.children(frame.parts[i]);
    quads_[i] = {nodes_.children(nw).se, nodes_.children(ne).sw, nodes_.children(sw).ne,
                 nodes_.children(se).nw};
  }
  return nodes_.join({quads_.data(), count}, frame.results.data());
}

template <class Nodes>
void Recursion<Nodes>::pin(const std::vector<Node>& nodes, std::size_t count) {
  pinned_.insert(pinned_.end(), nodes.data(), nodes.data() + count);
}

template <class Nodes>
void Recursion<Nodes>::list_pinned(std::vector<NodeId>& pinned) const {
  const auto add = [&](const Layered& square) {
    pinned.insert(pinned.end(), {square.first, square.second});
  };
  for (const Node& node : pinned_) add({node});
  for (NodeId* const place : pinned_places_) {
    if (const Node result = Nodes::read(place); Nodes::is_known(result)) add({result});
  }
}

template class Recursion<Branches>;
template class Recursion<Layers>;

}  // namespace hashlife
