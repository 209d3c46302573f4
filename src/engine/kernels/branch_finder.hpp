#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/kernels/instruction_set.hpp"
#include "engine/quadtree/entries.hpp"
#include "engine/quadtree/table.hpp"

namespace hashlife {

/// Looks up at most Table::max_keys branches, several to a vector, in the stages of
/// Table::intern(). It sets out[i] to the branch whose children are quads[i], or else lists i in
/// `missed`, perhaps twice. Returns the length of the list. It misses the branches that are new,
/// and a few others.
///
/// It may run while other threads add to the table, whose index must be complete.
using BranchFinder = std::size_t(const Table<BranchEntry>& table, std::span<const Quad> quads,
                                 NodeId* out, std::uint32_t* missed);

/// `missed` needs room for so many more than the quads.
inline constexpr std::size_t spare_misses = 4;

/// Null if the instruction set has no vectors.
[[nodiscard]] BranchFinder* branch_finder(InstructionSet set);

}  // namespace hashlife
