#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cassert>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>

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

  /// At most four slots in seven are in use, which keeps probes short.
  static constexpr std::size_t index_bytes_per_entry = 7;
  /// With one byte for the collector's records.
  static constexpr std::size_t bytes_per_entry = sizeof(Entry) + index_bytes_per_entry + 1;
  static constexpr std::size_t max_capacity = 0x7FFFFF00;
  /// The most keys that one call of intern() takes.
  static constexpr std::size_t max_keys = 1152;

  [[nodiscard]] Entry& operator[](std::uint32_t index) const { return entries_.as<Entry>()[index]; }

  /// Entries handed out so far, with entry 0 and the unused parts of allotments.
  [[nodiscard]] std::uint32_t size() const { return size_.load(std::memory_order_relaxed); }
  [[nodiscard]] std::size_t mapped_bytes() const { return entries_.bytes() + slots_.bytes(); }
  [[nodiscard]] std::uint32_t capacity() const { return capacity_; }
  [[nodiscard]] bool full() const { return size() == capacity_; }

  /// The index for a key that is not empty, or 0 if the table is full. Needs a complete index.
  [[nodiscard]] std::uint32_t intern(const Key& key, Allotment& allotment, bool shared = false) {
    const Index index = index_;
    return find_or_add(index, key, index.probe(key.hash()), allotment, shared);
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

  /// Only while it is complete.
  [[nodiscard]] const Index& index() const { return index_; }
  [[nodiscard]] bool index_complete() const { return index_complete_; }

  /// Does some milliseconds' worth of rebuilding the index, so that the caller can stop between.
  void extend_index(ThreadPool& pool) {
    if (indexed_ == 0) {
      constexpr std::size_t home_bytes = Index::guessed_slots * sizeof(std::uint32_t);
      const auto slot_count = static_cast<std::uint32_t>(
          (std::uint64_t{capacity_} * index_bytes_per_entry / home_bytes + 1) *
          Index::guessed_slots);
      slots_.resize(std::size_t{slot_count} * sizeof(std::uint32_t));
      index_ = {slots_.as<std::uint32_t>(), slot_count, std::bit_ceil(capacity_) - 1};
    }
    ThreadPool alone;
    ThreadPool& crew = size() < (1U << 15) ? alone : pool;
    const auto share_out = [&](std::size_t first, std::size_t end, const auto& work) {
      const auto bound = [&](std::uint64_t part) {
        return static_cast<std::size_t>(first + (end - first) * part / crew.size());
      };
      unsigned taken = 0;
      crew.run_tasks([&] { return taken < crew.size() ? std::optional(taken++) : std::nullopt; },
                     [&](unsigned part) { return work(bound(part), bound(part + 1)), true; },
                     [](unsigned /*part*/, bool /*done*/) {});
    };
    if (indexed_ == 0) {
      share_out(0, slots_.bytes(),
                [&](std::size_t first, std::size_t end) { slots_.touch(first, end); });
    }
    const auto end = static_cast<std::uint32_t>(
        std::min<std::uint64_t>(size(), indexed_ + (std::uint64_t{crew.size()} << 18)));
    share_out(indexed_, end, [&](std::size_t from, std::size_t to) {
      index_entries(static_cast<std::uint32_t>(from), static_cast<std::uint32_t>(to),
                    crew.size() > 1);
    });
    indexed_ = end;
    index_complete_ = indexed_ == size();
  }

 private:
  static constexpr std::uint32_t allotment_size = 128;

  /// Gives slots to the entries in [first, end). If `shared`, other threads are doing the same.
  void index_entries(std::uint32_t first, std::uint32_t end, bool shared) {
    const Index index = index_;
    const Entry* const entries = &(*this)[0];
    std::array<Index::Probe, 256> probes;
    for (std::uint32_t count = 0; first < end; first += count) {
      count = std::min(std::uint32_t{probes.size()}, end - first);
      for (std::uint32_t i = 0; i < count; ++i) {
        probes[i] = index.probe(entries[first + i].key.hash());
        __builtin_prefetch(&index.slots[probes[i].home], 1);
      }
      fetch_together(count, [&](std::size_t i) { return &index.slots[probes[i].home]; });
      for (std::uint32_t i = 0; i < count; ++i) {
        if (!entries[first + i].key.empty()) index.add(probes[i], first + i, shared);
      }
    }
  }

  [[gnu::always_inline]] std::uint32_t find_or_add(const Index& index, const Key& key,
                                                   Index::Probe probe, Allotment& allotment,
                                                   bool shared) {
    for (std::uint32_t position = index.first_to_try(probe);; position = index.after(position)) {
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
