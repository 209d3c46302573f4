#include "jumping/worker.hpp"

#include <algorithm>

#include "base/backoff.hpp"
#include "base/deep_stack.hpp"
#include "quadtree/tree.hpp"

namespace hashlife {
namespace {

/// Enough look-ups to keep the memory system busy, in few enough lines to stay in the cache.
constexpr std::size_t max_batch = 32;
constexpr std::size_t max_parts = 9 * max_batch;
static_assert(max_parts <= Table<BranchEntry>::max_keys && max_parts <= JobExchange::max_handover);

// Release and acquire, so that whoever reads a result can also read the node that it names.
NodeId read(NodeId& result) { return std::atomic_ref(result).load(std::memory_order_acquire); }
void write(NodeId& result, NodeId value) {
  std::atomic_ref(result).store(value, std::memory_order_release);
}

template <class T>
void make_space(std::vector<T>& items, std::size_t count) {
  if (items.size() < count) items.resize(count);
}

}  // namespace

struct Worker::Frame {
  // This level's claims. Those in [next, end) have not been started, and may be given away.
  std::vector<Job> jobs;
  std::size_t next = 0;
  std::size_t end = 0;
  Pace pace = Pace::full;

  // The batch in progress: squares of the level below, where their results are kept, and the
  // results. The first half's squares stay in `earlier` during the second, to be pinned.
  std::vector<NodeId> parts;
  std::vector<NodeId*> places;
  std::vector<NodeId> results;
  std::vector<NodeId> earlier;
  std::vector<NodeId> earlier_results;
  std::vector<std::uint32_t> awaited;

  void make_space_for(std::size_t count) {
    if (awaited.size() >= count) return;
    for (auto* nodes : {&parts, &results, &earlier, &earlier_results}) nodes->resize(count);
    places.resize(count);
    awaited.resize(count);
  }
};

Worker::Worker(Store& store, const StepSplit& split, JobExchange& exchange, unsigned number)
    : store_(store), split_(split), exchange_(exchange), number_(number) {}

Worker::~Worker() = default;

Worker::Frame& Worker::frame_at(Level level) {
  std::unique_ptr<Frame>& frame = frames_[static_cast<std::size_t>(level)];
  if (!frame) frame = std::make_unique<Frame>();
  return *frame;
}

void Worker::begin(const Kernel& kernel, Level top) {
  kernel_ = &kernel;
  // Helpers run on ordinary stacks.
  top_ = number_ == 0 ? top : std::min(top, shallow_depth);
  make_space(frames_, static_cast<std::size_t>(top_) + 2);
  quads_.resize(max_parts);
  partials_.resize(max_parts);
  shared_ = number_ != 0;
  allocation_failed_ = false;
  ticks_ = 0;
  jobs_done_.store(0, std::memory_order_relaxed);
  reuse_horizon_ = store_.reuse_horizon();
  pinned_.clear();
  if (collections_seen_ != store_.collections()) {
    collections_seen_ = store_.collections();
    leaf_allotment_ = branch_allotment_ = partial_allotment_ = {};
  }
}

NodeId Worker::lead(Tree root, const std::function<void()>& poll) {
  poll_ = &poll;
  try {
    Frame& frame = frame_at(root.level + 1);
    frame.make_space_for(1);
    frame.parts[0] = root.node;
    if (resolve(root.level, Pace::partial, frame, 1)) return frame.results[0];
  } catch (const std::bad_alloc&) {
    allocation_failed_ = true;
  }
  return NodeId::unknown;
}

void Worker::assist() {
  try {
    NodeId never = NodeId::unknown;
    std::ignore = await(top_, &never);
  } catch (const std::bad_alloc&) {
    allocation_failed_ = true;
    halt();
  }
}

void Worker::drop_jobs() { frames_.clear(); }

bool Worker::halt() {
  exchange_.set_halted(true);
  return false;
}

void Worker::tick() {
  // Reading the clock costs about as much as a small batch.
  constexpr unsigned ticks_between_polls = 64;
  if (++ticks_ % ticks_between_polls != 0) return;
  reuse_horizon_ = store_.reuse_horizon();
  if (poll_ != nullptr) (*poll_)();
}

bool Worker::intern_branches(std::size_t count, NodeId* out) {
  const auto found = [out](std::uint32_t i, std::uint32_t index) { out[i] = branch_id(index); };
  return store_.table<BranchEntry>().intern({quads_.data(), count}, branch_allotment_, shared_,
                                            found) ||
         halt();
}

bool Worker::intern_leaves(std::size_t count, NodeId* out) {
  const auto found = [out](std::uint32_t i, std::uint32_t index) { out[i] = leaf_id(index); };
  return store_.table<LeafEntry>().intern({leaves_.data(), count}, leaf_allotment_, shared_,
                                          found) ||
         halt();
}

/// Fills frame.results for the first `count` of frame.parts, which are of this level.
bool Worker::resolve(Level level, Pace pace, Frame& frame, std::size_t count) {
  if (pace == Pace::none) return find_centres(level, frame, count);
  if (!locate_results(level, pace, frame, count)) return false;

  // Whether a result is known is too random to branch on, so the misses are listed first.
  // The compiler would load these pointers again after every atomic read.
  NodeId* const* const places = frame.places.data();
  NodeId* const results = frame.results.data();
  std::uint32_t* const missing = frame.awaited.data();
  std::size_t misses = 0;
  for (std::uint32_t i = 0; i < count; ++i) {
    const NodeId result = read(*places[i]);
    results[i] = result;
    missing[misses] = i;
    misses += is_known(result) ? 0U : 1U;
  }
  if (reuse_horizon_ != 0) {
    for (std::size_t i = 0; i < count; ++i) {
      if (raw(frame.parts[i]) < reuse_horizon_) store_.note_reuse(frame.parts[i]);
    }
  }
  if (misses == 0) return true;

  const std::span awaited(missing, misses);
  Frame& below = frame_at(level);
  make_space(below.jobs, misses);
  below.end = 0;
  for (const std::uint32_t i : awaited) {
    if (claim(*places[i])) below.jobs[below.end++] = {frame.parts[i], places[i]};
  }
  bool going = run_jobs(level, pace);
  for (const std::uint32_t i : awaited) {
    results[i] = read(*places[i]);
    if (is_known(results[i])) continue;
    going = going && await(level, places[i]);
    results[i] = read(*places[i]);
  }
  if (!going) pin(frame, count);
  return going;
}

bool Worker::find_centres(Level level, Frame& frame, std::size_t count) {
  if (level > min_tree_level) {
    for (std::size_t i = 0; i < count; ++i) {
      quads_[i] = middle(store_, store_.children(frame.parts[i]));
    }
    return intern_branches(count, frame.results.data());
  }
  make_space(leaves_, count);
  for (std::size_t i = 0; i < count; ++i) {
    leaves_[i] = window(store_, store_.children(frame.parts[i]), leaf_side / 2, leaf_side / 2);
  }
  return intern_leaves(count, frame.results.data());
}

bool Worker::locate_results(Level level, Pace pace, Frame& frame, std::size_t count) {
  if (pace == Pace::full) {
    BranchEntry* const branches = &store_.table<BranchEntry>()[0];
    std::ranges::transform(std::span(frame.parts.data(), count), frame.places.begin(),
                           [branches](NodeId part) { return &branches[raw(part)].result; });
    return true;
  }
  const StepTag tag = split_.tag(level);
  for (std::size_t i = 0; i < count; ++i) partials_[i] = {frame.parts[i], tag};
  Table<PartialEntry>& table = store_.table<PartialEntry>();
  const auto found = [&](std::uint32_t i, std::uint32_t index) {
    frame.places[i] = &table[index].result;
  };
  return table.intern({partials_.data(), count}, partial_allotment_, shared_, found) || halt();
}

bool Worker::claim(NodeId& result) const {
  // Relaxed: a claim carries no data.
  const std::atomic_ref state(result);
  NodeId expected = NodeId::unknown;
  if (state.load(std::memory_order_relaxed) != expected) return false;
  if (shared_) {
    return state.compare_exchange_strong(expected, NodeId::claimed, std::memory_order_relaxed);
  }
  state.store(NodeId::claimed, std::memory_order_relaxed);
  return true;
}

/// Computes the claims in this level's frame, apart from any that it gives away.
bool Worker::run_jobs(Level level, Pace pace) {
  Frame& frame = frame_at(level);
  frame.pace = pace;
  for (frame.next = 0; frame.next < frame.end;) {
    tick();
    if (exchange_.anyone_asks()) share(level);
    const std::size_t first = frame.next;
    frame.next = std::min(frame.end, first + max_batch);
    const std::span<const Job> batch(&frame.jobs[first], frame.next - first);
    if (!exchange_.halted() &&
        (level == min_tree_level ? run_kernel(pace, batch) : run_batch(level, pace, batch))) {
      jobs_done_.store(jobs_done() + batch.size(), std::memory_order_relaxed);
      continue;
    }
    for (std::size_t i = first; i < frame.end; ++i) write(*frame.jobs[i].result, NodeId::unknown);
    pinned_.insert(pinned_.end(), frame.jobs.data(), frame.jobs.data() + frame.end);
    frame.next = frame.end = 0;
    return false;
  }
  return true;
}

bool Worker::run_kernel(Pace pace, std::span<const Job> jobs) {
  std::array<Kernel::Square, max_batch> squares;
  for (std::size_t j = 0; j < jobs.size(); ++j) {
    const auto [nw, ne, sw, se] = store_.children(jobs[j].node);
    squares[j] = {&store_.cells(nw), &store_.cells(ne), &store_.cells(sw), &store_.cells(se)};
    for (const Leaf* const leaf : squares[j]) {
      __builtin_prefetch(&leaf->rows.front());
      __builtin_prefetch(&leaf->rows.back());
    }
  }
  make_space(leaves_, jobs.size());
  const int generations = split_.kernel_generations(pace);
  if (pace == Pace::full && !kernel_->is_life()) {
    if (!block_memo_) block_memo_.emplace(*kernel_, store_.limit_bytes() / 32 / exchange_.size());
    block_memo_->advance_centres({squares.data(), jobs.size()}, leaves_.data());
  } else {
    for (std::size_t j = 0; j < jobs.size(); ++j) {
      kernel_->advance_centre(squares[j], generations, split_.odd(), leaves_[j]);
    }
  }
  std::array<NodeId, max_batch> results;
  if (!intern_leaves(jobs.size(), results.data())) return false;
  for (std::size_t j = 0; j < jobs.size(); ++j) write(*jobs[j].result, results[j]);
  return true;
}

bool Worker::run_batch(Level level, Pace pace, std::span<const Job> jobs) {
  const std::size_t n = jobs.size();
  Frame& frame = frame_at(level);
  frame.make_space_for(9 * n);

  // The nine squares. The four corners are the children, and come first; five must be looked up.
  for (std::size_t j = 0; j < n; ++j) {
    const std::array<NodeId, 4> corners = store_.children(jobs[j].node).all();
    for (std::size_t k = 0; k < 4; ++k) {
      frame.parts[4 * j + k] = corners[k];
      __builtin_prefetch(&store_.table<BranchEntry>()[raw(corners[k])]);
    }
  }
  for (std::size_t j = 0; j < n; ++j) {
    const Quad nw = store_.children(frame.parts[4 * j]);
    const Quad ne = store_.children(frame.parts[4 * j + 1]);
    const Quad sw = store_.children(frame.parts[4 * j + 2]);
    const Quad se = store_.children(frame.parts[4 * j + 3]);
    quads_[5 * j] = {nw.ne, ne.nw, nw.se, ne.sw};
    quads_[5 * j + 1] = {nw.sw, nw.se, sw.nw, sw.ne};
    quads_[5 * j + 2] = {nw.se, ne.sw, sw.ne, se.nw};
    quads_[5 * j + 3] = {ne.sw, ne.se, se.nw, se.ne};
    quads_[5 * j + 4] = {sw.ne, se.nw, sw.se, se.sw};
  }
  if (!intern_branches(5 * n, &frame.parts[4 * n])) return false;
  if (!resolve(level - 1, split_.first_half(level, pace), frame, 9 * n)) return false;

  // The four squares that those results make.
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
  std::array<NodeId, max_batch> joined;
  bool going = intern_branches(4 * n, frame.parts.data()) &&
               resolve(level - 1, split_.second_half(level, pace), frame, 4 * n);
  if (going) {
    std::memcpy(static_cast<void*>(quads_.data()), frame.results.data(), n * sizeof(Quad));
    going = intern_branches(n, joined.data());
    for (std::size_t i = 0; !going && i < 4 * n; ++i) {
      pinned_.push_back({frame.parts[i], nullptr});
      pinned_.push_back({frame.results[i], nullptr});
    }
  }
  if (going) {
    for (std::size_t j = 0; j < n; ++j) write(*jobs[j].result, joined[j]);
    return true;
  }
  for (std::size_t i = 0; i < 9 * n; ++i) {
    pinned_.push_back({frame.earlier[i], nullptr});
    pinned_.push_back({frame.earlier_results[i], nullptr});
  }
  return false;
}

void Worker::pin(const Frame& frame, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) pinned_.push_back({frame.parts[i], frame.places[i]});
}

void Worker::list_pinned(std::vector<NodeId>& pinned) const {
  for (const Job& job : pinned_) {
    pinned.push_back(job.node);
    if (job.result != nullptr && is_known(*job.result)) pinned.push_back(*job.result);
  }
}

/// Waits for another worker to finish a result of this level, and helps meanwhile.
bool Worker::await(Level level, NodeId* result) {
  const auto waiting = [&] { return !is_known(read(*result)) && !exchange_.halted(); };
  while (waiting()) {
    exchange_.ask(number_, level);
    JobExchange::Handover* handover = nullptr;
    for (Backoff backoff; (handover = exchange_.received(number_)) == nullptr; backoff.wait()) {
      tick();
      if (!waiting() && exchange_.withdraw(number_, level)) return is_known(read(*result));
    }
    Frame& frame = frame_at(handover->level);
    make_space(frame.jobs, handover->jobs.size());
    std::ranges::copy(handover->jobs, frame.jobs.begin());
    frame.end = handover->jobs.size();
    if (!run_jobs(handover->level, handover->pace)) return false;
  }
  return is_known(read(*result));
}

/// Gives an idle worker half of the highest list that has jobs to spare: those are the largest.
void Worker::share(Level level) {
  for (Level above = std::min(top_, shallow_depth); above >= level; --above) {
    Frame* const frame = frames_[static_cast<std::size_t>(above)].get();
    if (frame == nullptr) continue;
    const std::size_t unstarted = frame->end - frame->next;
    // Higher frames have a batch in hand, but this level must keep something to do.
    const std::size_t count = (unstarted + (above == level ? 0 : 1)) / 2;
    if (count == 0) continue;
    if (exchange_.give(above, frame->pace, {&frame->jobs[frame->end - count], count})) {
      frame->end -= count;
      return;
    }
  }
}

}  // namespace hashlife
