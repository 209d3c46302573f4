#pragma once

#include <algorithm>
#include <optional>

#include "base/memory_account.hpp"
#include "engine/pattern/engine.hpp"

namespace hashlife {

/// The account of one long piece of work on a universe's patterns, for which the tables make room.
/// The most that it ever held stays set aside while it lives, since the heap seldom gives memory
/// back. Not thread-safe.
class WorkingMemory final : public MemoryAccount {
 public:
  /// Once anything is charged, it sets aside at least `least_bytes`.
  explicit WorkingMemory(Universe universe, std::size_t limit_bytes = unlimited,
                         std::size_t least_bytes = 0)
      : MemoryAccount(limit_bytes), universe_(std::move(universe)), least_bytes_(least_bytes) {}
  WorkingMemory(const WorkingMemory&) = delete;
  WorkingMemory& operator=(const WorkingMemory&) = delete;
  ~WorkingMemory() override {
    if (!set_aside_) return;
    const Access access(universe_);
    set_aside_.reset();
  }

 private:
  void make_room(std::size_t total_bytes) override {
    const Access access(universe_);
    if (!set_aside_) set_aside_.emplace(0, &access.store().account());
    set_aside_->cover(std::max(total_bytes, least_bytes_));
  }

  Universe universe_;
  std::size_t least_bytes_;
  std::optional<MemoryHold> set_aside_;
};

}  // namespace hashlife
