#include "jumping/recursion.hpp"

#include <cstring>

#include "jumping/branches.hpp"

namespace hashlife {

static_assert(max_parts <= Table<BranchEntry>::max_keys);

/// A batch in progress: squares of the level below, where their results are kept, and the results.
template <class Nodes>
struct Recursion<Nodes>::Frame {
  std::vector<NodeId> parts;
  std::vector<NodeId*> places;
  std::vector<NodeId> results;
  std::vector<std::uint32_t> missing;
  // The first half's squares stay here during the second, to be pinned.
  std::vector<NodeId> earlier;
  std::vector<NodeId> earlier_results;
};

template <class Nodes>
Recursion<Nodes>::Recursion(Nodes& nodes, const StepSplit& split, Worker& worker)
    : nodes_(nodes), split_(split), worker_(worker) {}

template <class Nodes>
Recursion<Nodes>::~Recursion() = default;

template <class Nodes>
void Recursion<Nodes>::begin(BaseCase& base_case, Level top) {
  base_case_ = &base_case;
  frames_.resize(std::max(frames_.size(), static_cast<std::size_t>(top) + 2));
  nodes_.begin();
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
    frame->places.resize(count);
    frame->missing.resize(count);
  }
  return *frame;
}

template <class Nodes>
NodeId Recursion<Nodes>::result_of(Tree root) {
  Frame& frame = frame_at(root.level + 1, 1);
  frame.parts[0] = root.node;
  return resolve(root.level, Pace::partial, frame, 1) ? frame.results[0] : NodeId::unknown;
}

template <class Nodes>
bool Recursion<Nodes>::run(Level level, Pace pace, std::span<const Job> jobs) {
  std::array<NodeId, max_batch> results;
  const bool done =
      level == min_tree_level
          ? base_case_->advance(jobs, split_.kernel_generations(pace), split_.odd(), results.data())
          : run_halves(level, pace, jobs, results.data());
  for (std::size_t j = 0; done && j < jobs.size(); ++j) write_result(*jobs[j].result, results[j]);
  return done;
}

template <class Nodes>
bool Recursion<Nodes>::run_halves(Level level, Pace pace, std::span<const Job> jobs, NodeId* out) {
  const std::size_t n = jobs.size();
  Frame& frame = frame_at(level, 9 * n);

  // 1. The first half of the time, on nine squares.
  if (!find_nine_squares(jobs, frame) ||
      !resolve(level - 1, split_.first_half(level, pace), frame, 9 * n)) {
    return false;
  }

  // 2. The second half, on the four squares that their results make.
  for (std::size_t j = 0; j < n; ++j) {
    const NodeId* const corner = &frame.results[4 * j];
    const NodeId* const inner = &frame.results[4 * n + 5 * j];
    const NodeId north = inner[0];
    const NodeId west = inner[1];
    const NodeId centre = inner[2];
    const NodeId east = inner[3];
    const NodeId south = inner[4];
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
    std::memcpy(static_cast<void*>(quads_.data()), frame.results.data(), n * sizeof(Quad));
    if (nodes_.join({quads_.data(), n}, out)) return true;
    worker_.pin({frame.parts.data(), 4 * n});
    worker_.pin({frame.results.data(), 4 * n});
  }
  worker_.pin({frame.earlier.data(), 9 * n});
  worker_.pin({frame.earlier_results.data(), 9 * n});
  return false;
}

/// The four corners of each job are its children, and come first; five must be looked up.
template <class Nodes>
bool Recursion<Nodes>::find_nine_squares(std::span<const Job> jobs, Frame& frame) {
  const std::size_t n = jobs.size();
  for (std::size_t j = 0; j < n; ++j) {
    const std::array<NodeId, 4> corners = nodes_.children(jobs[j].node).all();
    for (std::size_t k = 0; k < 4; ++k) {
      frame.parts[4 * j + k] = corners[k];
      nodes_.prefetch(corners[k]);
    }
  }
  for (std::size_t j = 0; j < n; ++j) {
    const Quad nw = nodes_.children(frame.parts[4 * j]);
    const Quad ne = nodes_.children(frame.parts[4 * j + 1]);
    const Quad sw = nodes_.children(frame.parts[4 * j + 2]);
    const Quad se = nodes_.children(frame.parts[4 * j + 3]);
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
  const std::span<const NodeId> parts(frame.parts.data(), count);
  // The compiler would load these pointers again after every atomic read.
  NodeId** const places = frame.places.data();
  NodeId* const results = frame.results.data();
  std::uint32_t* const missing = frame.missing.data();
  if (!(pace == Pace::full ? nodes_.locate_results(parts, places)
                           : nodes_.locate_results(parts, split_.tag(level), places))) {
    return false;
  }

  // Whether a result is known is too random to branch on, so the misses are listed first.
  std::size_t misses = 0;
  for (std::uint32_t i = 0; i < count; ++i) {
    const NodeId result = read_result(*places[i]);
    results[i] = result;
    missing[misses] = i;
    misses += is_known(result) ? 0U : 1U;
  }
  if (misses == 0) return true;
  if (!worker_.complete(level, pace, parts, places, {missing, misses})) return false;
  for (const std::uint32_t i : std::span(missing, misses)) results[i] = read_result(*places[i]);
  return true;
}

template <class Nodes>
bool Recursion<Nodes>::find_centres(Level level, Frame& frame, std::size_t count) {
  if (level == min_tree_level) {
    return base_case_->centres({frame.parts.data(), count}, frame.results.data());
  }
  for (std::size_t i = 0; i < count; ++i) {
    const auto [nw, ne, sw, se] = nodes_.children(frame.parts[i]);
    quads_[i] = {nodes_.children(nw).se, nodes_.children(ne).sw, nodes_.children(sw).ne,
                 nodes_.children(se).nw};
  }
  return nodes_.join({quads_.data(), count}, frame.results.data());
}

template class Recursion<Branches>;

}  // namespace hashlife
