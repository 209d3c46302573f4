#pragma once

#include "engine/jumping/jumper.hpp"
#include "engine/quadtree/planes.hpp"
#include "hashlife/control.hpp"

namespace hashlife {

/// Advances a tree on the unbounded plane by any number of generations, and returns how many were
/// completed: fewer only if `control` stopped it. `odd` is the parity of the tree's generation.
/// Throws MemoryError if not even one generation fits, or if memory is too small to make headway.
///
/// One HashLife step could go the whole way, but would have nothing to show if it were stopped. So
/// this takes a series of steps, each short beside the time already spent. Whenever it reports
/// progress, `tree` holds that generation. `backward` is as for Jumper::step().
Integer jump(Jumper& jumper, Root& tree, Root& backward, const Integer& generations, bool odd,
             const Control& control);

/// A tree that the jumper can advance under its rule, and the way back. Both may collect.
[[nodiscard]] Tree packed(const Jumper& jumper, const PlaneRoots& cells);
[[nodiscard]] Planes unpacked(const Jumper& jumper, const Root& tree);

}  // namespace hashlife
