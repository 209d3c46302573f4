#pragma once

#include <cstdint>
#include <span>

#include "engine/quadtree/store.hpp"

namespace hashlife {

/// No error, but a sign to halt the attempt so that the store can grow. It never leaves a step.
struct TableFull : std::exception {};

/// One thread's way into the store's tables, a batch of keys at a time. Each thread has its own.
class Interner {
 public:
  explicit Interner(Store& store) : store_(store) {}

  [[nodiscard]] Store& store() const { return store_; }

  /// Before each attempt at a step, since a collection may have come between.
  void begin() {
    if (collections_seen_ == store_.collections()) return;
    collections_seen_ = store_.collections();
    allotments_ = {};
  }

  /// As Table::intern().
  template <class Entry, class Found>
  [[nodiscard]] bool intern(std::span<const typename Table<Entry>::Key> keys, const Found& found) {
    return store_.table<Entry>().intern(keys, allotments_.of<Entry>(), shared_, found);
  }

  /// The index for one key that is not empty, or 0 if the table is full.
  template <class Entry>
  [[nodiscard]] std::uint32_t try_index_of(const typename Table<Entry>::Key& key) {
    return store_.table<Entry>().intern(key, allotments_.of<Entry>(), shared_);
  }

  /// The index for one key. Throws TableFull.
  template <class Entry>
  [[nodiscard]] std::uint32_t index_of(const typename Table<Entry>::Key& key) {
    if (key.empty()) return 0;
    const std::uint32_t index = try_index_of<Entry>(key);
    if (index == 0) throw TableFull();
    return index;
  }
  [[nodiscard]] NodeId join(const Quad& quad) { return branch_id(index_of<BranchEntry>(quad)); }
  [[nodiscard]] NodeId leaf(const Leaf& cells) { return leaf_id(index_of<LeafEntry>(cells)); }

  /// Whether other threads use the tables meanwhile, which makes adding an entry dearer.
  void set_shared(bool shared) { shared_ = shared; }

 private:
  Store& store_;
  Tables::Allotments allotments_;
  std::uint64_t collections_seen_ = 0;
  bool shared_ = false;
};

}  // namespace hashlife
