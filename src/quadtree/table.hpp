#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cassert>
#include <cstdint>
#include <cstring>
#include <span>

#include "base/pages.hpp"

namespace hashlife {

/// A run of entries that one thread may fill without asking the others.
struct Allotment {
  std::uint32_t next = 0;
  std::uint32_t end = 0;
};

/// A hash-consing table: it gives each distinct key one entry, and that entry's index.
///
/// Entries lie in order of creation, so those made together share cache lines. A separate array of
/// 32-bit slots finds them by linear probing. A slot holds an index in its low bits and hash bits
/// in the rest, so a probe rarely reads an entry that is not the one it wants. Entry 0 stands for
/// the empty key; any other entry with an empty key is an unused part of an allotment.
///
/// Thread safety: operator[], size(), and intern() with `shared` set, may run concurrently.
/// Everything else needs the table to itself.
template <class Entry>
class Table {
 public:
  using Key = decltype(Entry::key);

  /// At most half of the slots are in use, which keeps probes short.
  static constexpr std::size_t slots_per_entry = 2;
  /// With one byte for the collector's records.
  static constexpr std::size_t bytes_per_entry =
      sizeof(Entry) + slots_per_entry * sizeof(std::uint32_t) + 1;
  static constexpr std::size_t max_capacity = 0x7FFFFF00;
  /// The most keys that one call of intern() takes.
  static constexpr std::size_t max_keys = 320;

  [[nodiscard]] Entry& operator[](std::uint32_t index) const { return entries_.as<Entry>()[index]; }

  /// Entries handed out so far, with entry 0 and the unused parts of allotments.
  [[nodiscard]] std::uint32_t size() const { return size_.load(std::memory_order_relaxed); }
  [[nodiscard]] std::uint32_t capacity() const { return capacity_; }
  [[nodiscard]] bool full() const { return size() == capacity_; }

  /// The index for a key that is not empty, or 0 if the table is full. Needs a complete index.
  [[nodiscard]] std::uint32_t intern(const Key& key, Allotment& allotment) {
    return find_or_add(key, key.hash(), allotment, false);
  }

  /// Calls found(i, index) for each keys[i], perhaps more than once; the last call counts. False
  /// if the table filled up first. Needs a complete index.
  ///
  /// A look-up waits on two cache misses, for the slot and then for the entry. Taking many keys
  /// through each stage together lets all their misses overlap.
  template <class Found>
  [[nodiscard]] bool intern(std::span<const Key> keys, Allotment& allotment, bool shared,
                            const Found& found) {
    assert(keys.size() <= max_keys);
    std::array<std::uint64_t, max_keys> hashes;
    std::array<std::uint32_t, max_keys> positions;
    std::size_t count = 0;
    for (std::uint32_t i = 0; i < keys.size(); ++i) {
      const std::uint64_t hash = keys[i].hash();
      __builtin_prefetch(&slots_.as<std::uint32_t>()[home(hash)]);
      found(i, 0);
      // Drops empty keys without a branch, which would be mispredicted in sparse patterns.
      hashes[count] = hash;
      positions[count] = i;
      count += keys[i].empty() ? 0U : 1U;
    }
    for (std::size_t n = 0; n < count; ++n) prefetch_entry(hashes[n]);
    for (std::size_t n = 0; n < count; ++n) {
      const std::uint32_t index = find_or_add(keys[positions[n]], hashes[n], allotment, shared);
      if (index == 0) return false;
      found(positions[n], index);
    }
    return true;
  }

  /// Keeps all entries and their indices, and leaves the index to be rebuilt.
  void set_capacity(std::size_t capacity) {
    capacity = std::clamp<std::size_t>(capacity, size(), max_capacity);
    drop_index();
    entries_.resize(capacity * sizeof(Entry));
    capacity_ = static_cast<std::uint32_t>(capacity);
  }

  /// Forgets the entries from `size` on, and leaves the index to be rebuilt. Voids all allotments.
  void truncate(std::uint32_t size) {
    drop_index();
    std::memset(static_cast<void*>(&(*this)[size]), 0, (this->size() - size) * sizeof(Entry));
    size_.store(size, std::memory_order_relaxed);
  }

  [[nodiscard]] bool index_complete() const { return index_complete_; }

  /// Does some milliseconds' worth of rebuilding the index, so that the caller can stop between.
  void extend_index() {
    if (indexed_ == 0) {
      slots_.resize(std::size_t{capacity_} * slots_per_entry * sizeof(std::uint32_t));
      slot_count_ = static_cast<std::uint32_t>(capacity_ * slots_per_entry);
      index_mask_ = std::bit_ceil(capacity_) - 1;
    }
    constexpr std::uint32_t group = 64;
    const std::uint32_t end = std::min(size(), indexed_ + (1U << 18));
    while (indexed_ < end) {
      const std::uint32_t count = std::min(group, end - indexed_);
      std::array<std::uint64_t, group> hashes;
      for (std::uint32_t i = 0; i < count; ++i) {
        hashes[i] = (*this)[indexed_ + i].key.hash();
        __builtin_prefetch(&slots_.as<std::uint32_t>()[home(hashes[i])]);
      }
      for (std::uint32_t i = 0; i < count; ++i, ++indexed_) {
        if ((*this)[indexed_].key.empty()) continue;
        std::uint32_t position = home(hashes[i]);
        while (slots_.as<std::uint32_t>()[position] != 0) position = after(position);
        slots_.as<std::uint32_t>()[position] = fingerprint(hashes[i]) | indexed_;
      }
    }
    index_complete_ = indexed_ == size();
  }

 private:
  static constexpr std::uint32_t allotment_size = 128;

  [[nodiscard]] std::uint32_t home(std::uint64_t hash) const {
    return static_cast<std::uint32_t>((hash >> 32) * slot_count_ >> 32);
  }
  [[nodiscard]] std::uint32_t after(std::uint32_t position) const {
    return position + 1 == slot_count_ ? 0 : position + 1;
  }
  [[nodiscard]] std::uint32_t fingerprint(std::uint64_t hash) const {
    return static_cast<std::uint32_t>(hash) & ~index_mask_;
  }
  [[nodiscard]] std::atomic_ref<std::uint32_t> slot(std::uint32_t position) const {
    return std::atomic_ref(slots_.as<std::uint32_t>()[position]);
  }

  void prefetch_entry(std::uint64_t hash) const {
    // Relaxed: a stale value only wastes the prefetch.
    const std::uint32_t position = home(hash);
    const std::uint32_t first = slot(position).load(std::memory_order_relaxed);
    const std::uint32_t second = slot(after(position)).load(std::memory_order_relaxed);
    // A slot with the right fingerprint leaves a bare index here, and any other something larger.
    const std::uint32_t index = std::min(first ^ fingerprint(hash), second ^ fingerprint(hash));
    const Entry& entry = (*this)[index < capacity_ ? index : 0];
    __builtin_prefetch(&entry);
    __builtin_prefetch(reinterpret_cast<const char*>(&entry) + sizeof(Entry) - 1);
  }

  [[gnu::always_inline]] std::uint32_t find_or_add(const Key& key, std::uint64_t hash,
                                                   Allotment& allotment, bool shared) {
    for (std::uint32_t position = home(hash);; position = after(position)) {
      // Acquire, to see the entry that another thread wrote before it filled the slot.
      std::uint32_t held = slot(position).load(std::memory_order_acquire);
      if (held == 0) {
        if (allotment.next == allotment.end && !renew(allotment)) return 0;
        Entry& entry = (*this)[allotment.next];
        entry = Entry{key};
        const std::uint32_t filled = fingerprint(hash) | allotment.next;
        if (!shared) {
          slot(position).store(filled, std::memory_order_relaxed);
          return allotment.next++;
        }
        // Release publishes the entry; acquire reads the winner's if the race is lost.
        if (slot(position).compare_exchange_strong(held, filled, std::memory_order_acq_rel)) {
          return allotment.next++;
        }
        entry.key = Key{};
      }
      const std::uint32_t index = held ^ fingerprint(hash);
      if (index <= index_mask_ && (*this)[index].key == key) return index;
    }
  }

  [[gnu::noinline]] bool renew(Allotment& allotment) {
    // Relaxed: this only divides up the entries, and publishes nothing.
    std::uint32_t start = size();
    std::uint32_t end = 0;
    do {
      if (start == capacity_) return false;
      end = std::min(capacity_, start + allotment_size);
    } while (!size_.compare_exchange_weak(start, end, std::memory_order_relaxed));
    allotment = {start, end};
    return true;
  }

  void drop_index() {
    slots_.release();
    indexed_ = 0;
    index_complete_ = false;
  }

  Pages entries_;
  Pages slots_;
  std::uint32_t capacity_ = 0;
  std::uint32_t slot_count_ = 0;
  std::uint32_t index_mask_ = 0;
  std::uint32_t indexed_ = 0;
  bool index_complete_ = false;
  // On a cache line of its own, since every thread writes it.
  alignas(64) std::atomic<std::uint32_t> size_ = 1;
};

}  // namespace hashlife
