#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cassert>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "base/fetch.hpp"
#include "base/pages.hpp"
#include "base/thread_pool.hpp"
#include "engine/quadtree/index.hpp"

namespace hashlife {

/// A run of entries that one thread may fill without asking the others.
struct Allotment {
  std::uint32_t next = 0;
  std::uint32_t end = 0;
};

/// A hash-consing table: it gives each distinct key one entry, and that entry's index.
///
/// Entries lie in order of creation, so those made together share cache lines. An Index
/// finds them. Entry 0 stands for the empty key; any other entry with an empty key is an unused
/// part of an allotment.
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
  [[nodiscard]] std::size_t mapped_bytes() const { return entries_.bytes() + slots_.bytes(); }
  [[nodiscard]] std::uint32_t capacity() const { return capacity_; }
  [[nodiscard]] bool full() const { return size() == capacity_; }

  /// The index for a key that is not empty, or 0 if the table is full. Needs a complete index.
  [[nodiscard]] std::uint32_t intern(const Key& key, Allotment& allotment, bool shared = false) {
    return find_or_add(index_, key, index_.probe(key.hash()), allotment, shared);
  }

  /// Calls found(i, index) for each keys[i], perhaps more than once; the last call counts. False
  /// if the table filled up first. Needs a complete index.
  ///
  /// A look-up waits on two cache misses, for the slot and then for the entry. Taking many keys
  /// through each stage together lets all their misses overlap. Only the last stage, for keys that
  /// are new or far from home, branches on the data, which no processor can predict.
  template <class Found>
  [[nodiscard]] bool intern(std::span<const Key> keys, Allotment& allotment, bool shared,
                            const Found& found) {
    assert(keys.size() <= max_keys);
    std::array<Index::Probe, max_keys> probes;
    std::array<std::uint32_t, max_keys> numbers;
    const Index index = index_;  // A copy, which the compiler can keep in registers.
    const Entry* const entries = &(*this)[0];
    for (std::size_t i = 0; i < keys.size(); ++i) {
      probes[i] = index.probe(keys[i].hash());
      __builtin_prefetch(&index.slots[probes[i].home]);
    }
    fetch_together(keys.size(), [&](std::size_t i) { return &index.slots[probes[i].home]; });
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const Entry* const candidate = &entries[numbers[i] = index.guess(probes[i])];
      __builtin_prefetch(candidate);
      __builtin_prefetch(reinterpret_cast<const char*>(candidate + 1) - 1);
    }
    fetch_together(keys.size(), [&](std::size_t i) { return &entries[numbers[i]]; });
    // An empty key nearly always guesses entry 0, which is right.
    std::array<std::uint32_t, max_keys> wrong;
    std::size_t unsettled = 0;
    for (std::uint32_t i = 0; i < keys.size(); ++i) {
      const std::uint32_t candidate = numbers[i];
      found(i, candidate);
      wrong[unsettled] = i;
      unsettled += entries[candidate].key == keys[i] ? 0U : 1U;
    }
    for (const std::uint32_t i : std::span(wrong.data(), unsettled)) {
      std::uint32_t entry = 0;
      if (!keys[i].empty()) {
        entry = find_or_add(index, keys[i], probes[i], allotment, shared);
        if (entry == 0) return false;
      }
      found(i, entry);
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
  void extend_index(ThreadPool& pool) {
    if (indexed_ == 0) {
      const auto slot_count = static_cast<std::uint32_t>(
          (capacity_ * slots_per_entry + Index::guessed_slots - 1) & ~(Index::guessed_slots - 1));
      slots_.resize(std::size_t{slot_count} * sizeof(std::uint32_t));
      index_ = {slots_.as<std::uint32_t>(), slot_count, std::bit_ceil(capacity_) - 1};
    }
    // Each part of the slots has one writer. Every part hashes every key, so many would not pay.
    const std::uint32_t parts = size() < (1U << 15) ? 1 : std::min(pool.size(), 8U);
    const std::uint32_t end = std::min(size(), indexed_ + (parts << 18));
    std::vector<std::uint32_t> spilt;
    std::uint32_t taken = 0;
    const auto bound = [&](std::uint64_t part) {
      return static_cast<std::uint32_t>(index_.size * part / parts);
    };
    ThreadPool alone;
    (parts == 1 ? alone : pool)
        .run_tasks(
            [&] { return taken < parts ? std::optional(taken++) : std::nullopt; },
            [&](std::uint32_t part) { return index_part(end, bound(part), bound(part + 1)); },
            [&](std::uint32_t /*part*/, const std::vector<std::uint32_t>& spill) {
              spilt.insert(spilt.end(), spill.begin(), spill.end());
            });
    for (const std::uint32_t index : spilt) {
      const std::uint64_t hash = (*this)[index].key.hash();
      std::uint32_t position = index_.home(hash);
      while (index_.slots[position] != 0) position = index_.after(position);
      index_.slots[position] = index_.fingerprint(hash) | index;
    }
    indexed_ = end;
    index_complete_ = indexed_ == size();
  }

 private:
  static constexpr std::uint32_t allotment_size = 128;

  /// Indexes the entries up to `end` whose homes are in slots [low, high). Returns those that find
  /// no room there.
  std::vector<std::uint32_t> index_part(std::uint32_t end, std::uint32_t low, std::uint32_t high) {
    struct Pending {
      std::uint32_t position;
      std::uint32_t filled;
    };
    const Index layout = index_;
    std::uint32_t* const slots = layout.slots;
    if (indexed_ == 0) slots_.touch(low * sizeof *slots, high * sizeof *slots);
    std::vector<std::uint32_t> spill;
    std::array<Pending, 1024> pending;
    for (std::uint32_t index = indexed_; index < end;) {
      std::size_t count = 0;
      for (; index < end && count < pending.size(); ++index) {
        const Key& key = (*this)[index].key;
        const std::uint64_t hash = key.hash();
        pending[count] = {layout.home(hash), layout.fingerprint(hash) | index};
        // Multiplied, since && would branch on which part the hash falls in.
        count += (layout.home(hash) - low < high - low ? 1U : 0U) * (key.empty() ? 0U : 1U);
      }
      constexpr std::size_t ahead = 32;
      for (std::size_t i = 0; i < count + ahead; ++i) {
        if (i < count) __builtin_prefetch(&slots[pending[i].position], 1);
        if (i < ahead) continue;
        auto [position, filled] = pending[i - ahead];
        while (position < high && slots[position] != 0) ++position;
        if (position < high) {
          slots[position] = filled;
        } else {
          spill.push_back(filled & layout.entry_mask);
        }
      }
    }
    return spill;
  }

  [[gnu::always_inline]] std::uint32_t find_or_add(const Index& index, const Key& key,
                                                   Index::Probe probe, Allotment& allotment,
                                                   bool shared) {
    for (std::uint32_t position = probe.home;; position = index.after(position)) {
      std::uint32_t held = index.read(position);
      if (held == 0) {
        if (allotment.next == allotment.end && !renew(allotment)) return 0;
        Entry& entry = (*this)[allotment.next];
        entry = Entry{key};
        const std::uint32_t filled = probe.fingerprint | allotment.next;
        const std::atomic_ref slot(index.slots[position]);
        if (!shared) {
          // Relaxed: there is one thread, and the pool's lock orders this before any other starts.
          slot.store(filled, std::memory_order_relaxed);
          return allotment.next++;
        }
        // Release publishes the entry; acquire reads the winner's if the race is lost.
        if (slot.compare_exchange_strong(held, filled, std::memory_order_acq_rel)) {
          return allotment.next++;
        }
        entry.key = Key{};
      }
      const std::uint32_t entry = held ^ probe.fingerprint;
      if (entry <= index.entry_mask && (*this)[entry].key == key) return entry;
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
  Index index_;
  std::uint32_t capacity_ = 0;
  std::uint32_t indexed_ = 0;
  bool index_complete_ = false;
  // On a cache line of its own, since every thread writes it. Relaxed: no entry is reached through
  // it while threads run.
  alignas(64) std::atomic<std::uint32_t> size_ = 1;
};

}  // namespace hashlife
