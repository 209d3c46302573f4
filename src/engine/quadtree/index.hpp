#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>

namespace hashlife {

/// A view of the slots that find a Table's entries by linear probing. Thread-safe.
/// kernels/branch_finder.cpp does what probe() and guess() do, in vectors.
///
/// A slot holds an entry's number in its low bits and hash bits in the rest, so a probe rarely
/// reads an entry that is not the one it wants. A free slot is 0.
struct Index {
  /// The slots that guess() reads. Homes and the size are multiples of it, so that those slots
  /// never reach into a second cache line, which no prefetch would have asked for.
  static constexpr std::uint32_t guessed_slots = 4;

  /// What a look-up needs of a hash.
  struct Probe {
    std::uint32_t home;
    std::uint32_t fingerprint;
  };

  std::uint32_t* slots = nullptr;
  std::uint32_t size = 0;
  std::uint32_t entry_mask = 0;

  [[nodiscard]] std::uint32_t after(std::uint32_t position) const {
    return position + 1 == size ? 0 : position + 1;
  }
  /// The hash's top half, as a fraction of the size: the whole part is the home, and the rest tells
  /// apart the keys that share it.
  [[nodiscard]] Probe probe(std::uint64_t hash) const {
    const std::uint64_t place = (hash >> 32) * (size / guessed_slots);
    return {static_cast<std::uint32_t>(place >> 32) * guessed_slots,
            static_cast<std::uint32_t>(place) & ~entry_mask};
  }
  [[nodiscard]] std::uint32_t read(std::size_t position) const {
    // Acquire, to see the entry that another thread wrote before it filled the slot.
    return std::atomic_ref(slots[position]).load(std::memory_order_acquire);
  }

  /// The first slot from home that is free or may hold the key, or else the last that guess()
  /// reads. It takes no branch.
  [[nodiscard]] std::uint32_t first_to_try(Probe probe) const {
    std::uint32_t position = probe.home;
    std::uint32_t passing = 1;
    for (std::size_t i = 0; i + 1 < guessed_slots; ++i) {
      const std::uint32_t held = read(probe.home + i);
      passing &= (held != 0 ? 1U : 0U) & ((held ^ probe.fingerprint) > entry_mask ? 1U : 0U);
      position += passing;
    }
    return position;
  }

  /// For rebuilding: gives a slot to an entry that has none. Relaxed, since no thread follows a
  /// slot to its entry meanwhile.
  void add(Probe probe, std::uint32_t entry, bool shared) const {
    // A home's slots fill in order, so counting finds the first free one without a branch.
    std::uint32_t position = probe.home;
    for (std::size_t i = 0; i + 1 < guessed_slots; ++i) {
      position += read(probe.home + i) != 0 ? 1U : 0U;
    }
    for (;; position = after(position)) {
      const std::atomic_ref slot(slots[position]);
      std::uint32_t held = slot.load(std::memory_order_relaxed);
      if (held != 0) continue;
      const std::uint32_t filled = probe.fingerprint | entry;
      if (!shared) {
        slot.store(filled, std::memory_order_relaxed);
        return;
      }
      if (slot.compare_exchange_strong(held, filled, std::memory_order_relaxed)) return;
    }
  }

  /// An entry near its home that is probably the one, or else 0. It takes no branch.
  [[nodiscard]] std::uint32_t guess(Probe probe) const {
    // A slot with the right fingerprint leaves a bare number here, and any other something larger.
    const auto left = [&](std::size_t i) { return read(probe.home + i) ^ probe.fingerprint; };
    static_assert(guessed_slots == 4);
    // By value: std::min's references make GCC go through memory.
    const auto lesser = [](std::uint32_t a, std::uint32_t b) { return a < b ? a : b; };
    const std::uint32_t least = lesser(lesser(left(0), left(1)), lesser(left(2), left(3)));
    return least & -static_cast<std::uint32_t>(least <= entry_mask);
  }
};

}  // namespace hashlife
