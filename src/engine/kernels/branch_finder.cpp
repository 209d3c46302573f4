#include "engine/kernels/branch_finder.hpp"

#include "base/fetch.hpp"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/kernels/branch_finder.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace hashlife::HWY_NAMESPACE {
namespace {

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128
BranchFinder* own_branch_finder() { return nullptr; }
#else
namespace hn = hwy::HWY_NAMESPACE;

// A quad, and the slots of a home, are each a *block* of four lanes.
static_assert(Index::guessed_slots == 4 && sizeof(Quad) == 16);

/// The vector of block(first), block(first + 1) and so on.
template <class Tag, class Block>
HWY_INLINE hn::Vec<Tag> load_blocks(Tag tag, std::size_t first, const Block& block) {
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    return block(first);
  } else {
    constexpr hn::Half<Tag> half;
    return hn::Combine(tag, load_blocks(half, first + hn::MaxLanes(half) / 4, block),
                       load_blocks(half, first, block));
  }
}

template <class Tag>
HWY_INLINE hn::Vec<Tag> load_quads(Tag tag, const Quad* quads) {
  return hn::LoadU(tag, reinterpret_cast<const std::uint32_t*>(quads));
}

/// Another thread may be filling one of them. Processors load each aligned lane whole, and a slot
/// that is seen too soon only makes a miss. The entry that it names is read by an address that
/// depends on it, which orders the two. ThreadSanitizer knows neither.
HWY_INLINE hn::Vec128<std::uint32_t> load_slots(const Index& index, std::size_t home) {
#if HWY_IS_TSAN
  const std::array slots{index.read(home), index.read(home + 1), index.read(home + 2),
                         index.read(home + 3)};
  return hn::LoadU(hn::Full128<std::uint32_t>(), slots.data());
#else
  return hn::LoadU(hn::Full128<std::uint32_t>(), &index.slots[home]);
#endif
}

/// Sets every lane to the combination of the four in its block.
template <class Vector, class Combine>
HWY_INLINE Vector over_blocks(Vector lanes, const Combine& combine) {
  lanes = combine(lanes, hn::Shuffle1032(lanes));
  return combine(lanes, hn::Shuffle2301(lanes));
}

/// Each block begins with the two halves of the product in Index::probe().
template <class Tag>
HWY_INLINE hn::Vec<Tag> places_of(Tag tag, const Index& index, const Quad* quads) {
  using Vector = hn::Vec<Tag>;
  const Vector salted = load_quads(tag, quads) + hn::LoadDup128(tag, Quad::salts.data());
  const Vector hashes = over_blocks(hn::BitCast(tag, hn::MulEven(salted, hn::Shuffle2301(salted))),
                                    [](Vector a, Vector b) HWY_ATTR { return hn::Xor(a, b); });
  return hn::BitCast(tag, hn::MulEven(hashes, hn::Set(tag, index.size / Index::guessed_slots)));
}

/// Four bits for each block, which are all set if the two agree in it.
template <class Tag>
HWY_INLINE std::uint64_t agreement(Tag tag, hn::Vec<Tag> a, hn::Vec<Tag> b) {
  // In WebAssembly, StoreMaskBits() goes through memory.
  if constexpr (hn::MaxLanes(Tag()) == 4) return hn::AllTrue(tag, a == b) ? 15 : 0;
  std::uint64_t bits = 0;
  hn::StoreMaskBits(tag, a == b, reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
}

/// For at least one vector of quads. The last vector may overlap the one before.
template <class Tag>
HWY_INLINE std::size_t find_in_vectors(Tag tag, const Table<BranchEntry>& table,
                                       std::span<const Quad> quads, NodeId* out,
                                       std::uint32_t* missed) {
  using Vector = hn::Vec<Tag>;
  constexpr std::size_t step = hn::MaxLanes(Tag()) / 4;
  static_assert(step <= spare_misses && Table<BranchEntry>::max_keys % step == 0);
  const Index index = table.index();
  const BranchEntry* const entries = &table[0];
  const std::size_t last = quads.size() - step;
  // A block for each quad, with what one stage leaves for the next.
  alignas(64) std::array<std::uint32_t, 4 * Table<BranchEntry>::max_keys> notes;
  const auto home = [&](std::size_t k) {
    return Index::guessed_slots * std::size_t{notes[4 * k + 1]};
  };

  for (std::size_t i = 0; i < quads.size(); i += step) {
    if constexpr (step == 1) {
      // For one quad this is shorter, and WebAssembly's vectors are slow to multiply.
      const Index::Probe probe = index.probe(quads[i].hash());
      notes[4 * i] = probe.fingerprint;
      notes[4 * i + 1] = probe.home / Index::guessed_slots;
    } else {
      hn::Store(places_of(tag, index, &quads[std::min(i, last)]), tag, &notes[4 * i]);
    }
    for (std::size_t k = i; k < i + step; ++k) __builtin_prefetch(&index.slots[home(k)]);
  }
  fetch_together(quads.size(), [&](std::size_t k) { return &index.slots[home(k)]; });

  const Vector entry_mask = hn::Set(tag, index.entry_mask);
  for (std::size_t i = 0; i < quads.size(); i += step) {
    const Vector prints =
        step == 1 ? hn::Set(tag, notes[4 * i])
                  : hn::AndNot(entry_mask, hn::Broadcast<0>(hn::Load(tag, &notes[4 * i])));
    const Vector slots =
        load_blocks(tag, i, [&](std::size_t k) HWY_ATTR { return load_slots(index, home(k)); });
    const Vector least = over_blocks(hn::Xor(slots, prints),
                                     [](Vector a, Vector b) HWY_ATTR { return hn::Min(a, b); });
    hn::Store(hn::IfThenElseZero(hn::Min(least, entry_mask) == least, least), tag, &notes[4 * i]);
    for (std::size_t k = 0; k < step; ++k) {
      const std::uint32_t guess = notes[4 * (i + k)];
      __builtin_prefetch(&entries[guess].key);
      __builtin_prefetch(&entries[guess].result);
      out[std::min(i, last) + k] = branch_id(guess);
    }
  }
  fetch_together(quads.size(), [&](std::size_t k) { return &entries[raw(out[k])].result; });

  std::size_t misses = 0;
  for (std::size_t i = 0; i < quads.size(); i += step) {
    const std::size_t first = std::min(i, last);
    const Vector keys = load_blocks(tag, first, [&](std::size_t k) HWY_ATTR {
      return load_quads(hn::Full128<std::uint32_t>(), &entries[raw(out[k])].key);
    });
    const std::uint64_t equal = agreement(tag, keys, load_quads(tag, &quads[first]));
    for (std::size_t k = 0; k < step; ++k) {
      missed[misses] = static_cast<std::uint32_t>(first + k);
      misses += (~equal >> 4 * k & 15) != 0 ? 1U : 0U;
    }
  }
  return misses;
}

std::size_t find_branches(const Table<BranchEntry>& table, std::span<const Quad> quads, NodeId* out,
                          std::uint32_t* missed) {
  constexpr hn::CappedTag<std::uint32_t, 16> widest;
  return quads.size() < hn::MaxLanes(widest) / 4
             ? find_in_vectors(hn::Full128<std::uint32_t>(), table, quads, out, missed)
             : find_in_vectors(widest, table, quads, out, missed);
}

BranchFinder* own_branch_finder() { return &find_branches; }
#endif

}  // namespace
}  // namespace hashlife::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hashlife {

BranchFinder* branch_finder(InstructionSet set) {
  return HASHLIFE_DISPATCH(set, own_branch_finder)();
}

}  // namespace hashlife
#endif
