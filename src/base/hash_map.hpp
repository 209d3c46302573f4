#pragma once

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <type_traits>
#include <utility>

#include "base/limits.hpp"
#include "hashlife/error.hpp"

namespace hashlife {

/// Abseil's flat_hash_map, made to survive a failed allocation. Not thread-safe.
///
/// Abseil's own is left corrupt if it throws while growing or while copying a key, and crashes in
/// its destructor. So this does both beforehand. Any insertion voids references and iterators, even
/// one of a key that is there already. An insertion may throw Stopped.
template <class Key, class Value>
class HashMap : private absl::flat_hash_map<Key, Value> {
  using Base = absl::flat_hash_map<Key, Value>;

 public:
  using Base::begin, Base::end, Base::size;
  using Base::clear, Base::erase;
  using Base::contains, Base::find;

  /// The entry for the key, and whether it is new and so has `value`.
  // NOLINTNEXTLINE(performance-unnecessary-value-param): it is moved.
  std::pair<typename Base::iterator, bool> try_emplace(const Key& key, Value value = {}) {
    if constexpr (!std::is_nothrow_copy_constructible_v<Key>) {
      if (const auto found = find(key); found != end()) return {found, false};
    }
    if (size() % 4096 == 4095) check_stop();
    // Abseil leaves a table its size for as long as it is at most 25/32 full.
    if (4 * size() >= 3 * Base::capacity()) grow();
    return Base::try_emplace(Key(key), std::move(value));
  }

  Value& operator[](const Key& key) { return try_emplace(key).first->second; }

  template <class Test>
  void erase_if(const Test& test) {
    absl::erase_if(static_cast<Base&>(*this), test);
  }

 private:
  [[gnu::noinline]] void grow() {
    Base larger(std::max<std::size_t>(31, 2 * Base::capacity() + 1));
    larger.merge(static_cast<Base&>(*this));
    Base::swap(larger);
  }
};

}  // namespace hashlife
