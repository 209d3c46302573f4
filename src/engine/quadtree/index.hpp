#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>

namespace hashlife {

/// A view of the slots that find a Table's entries by linear probing. Thread-safe.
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

  [[nodiscard]] std::uint32_t home(std::uint64_t hash) const {
    return static_cast<std::uint32_t>((hash >> 32) * size >> 32) & ~(guessed_slots - 1);
  }
  [[nodiscard]] std::uint32_t after(std::uint32_t position) const {
    return position + 1 == size ? 0 : position + 1;
  }
  [[nodiscard]] std::uint32_t fingerprint(std::uint64_t hash) const {
    return static_cast<std::uint32_t>(hash) & ~entry_mask;
  }
  [[nodiscard]] Probe probe(std::uint64_t hash) const { return {home(hash), fingerprint(hash)}; }
  [[nodiscard]] std::uint32_t read(std::size_t position) const {
    // Acquire, to see the entry that another thread wrote before it filled the slot.
    return std::atomic_ref(slots[position]).load(std::memory_order_acquire);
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
