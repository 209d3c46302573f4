#include "io/checkpoints/digests.hpp"

#include <absl/strings/escaping.h>

#include <boost/endian/buffers.hpp>

#include "engine/pattern/engine.hpp"
#include "engine/quadtree/fold.hpp"
#include "io/files/sha256.hpp"
#include "io/formats/codec.hpp"

namespace hashlife {
namespace {

std::string hexadecimal(const Sha256::Digest& digest) {
  return absl::BytesToHexString({reinterpret_cast<const char*>(digest.data()), digest.size()});
}

}  // namespace

std::string digest_of(std::string_view bytes) { return hexadecimal(Sha256().add(bytes).finish()); }

std::string text_digest(const Pattern& pattern) {
  const Access access(pattern);
  return access.store().build([&] {
    Sha256 sha;
    const Metadata none;
    const Writing writing = Writing::of(access, pattern, none);
    write_through([&](std::string_view text) { sha.add(text); }, false,
                  [&](Sink& out) { macrocell_codec.write(writing, out); });
    if (const std::string_view rule = pattern.rule().file_text(); !rule.empty()) sha.add(rule);
    return hexadecimal(sha.finish());
  });
}

std::string lean_digest(const Pattern& pattern) {
  static_assert(leaf_side == 32);
  const Access access(pattern);
  return access.store().build([&] {
    Sha256 sha;
    sha.add(pattern.rule().full_name() + '\n' + pattern.generation().str() + '\n' +
            std::string(pattern.rule().file_text()));
    std::uint64_t count = 0;
    const auto add_node = [&](const auto& words, Level level) {
      std::array<boost::endian::little_uint32_buf_t, 1 + leaf_side> record{};
      record[0] = static_cast<std::uint32_t>(level);
      for (std::size_t i = 0; i < words.size(); ++i) {
        record[i + 1] = static_cast<std::uint32_t>(words[i]);
      }
      sha.add({reinterpret_cast<const char*>(record.data()), 4 * (1 + words.size())});
      return ++count;
    };
    HashMap<NodeId, std::uint64_t> numbers;
    const Planes planes = access.planes(pattern);
    for (const Tree plane : planes) {
      const std::uint64_t root = fold(
          access.store(), plane, numbers,
          [&](const Leaf& leaf) { return add_node(leaf.rows, leaf_level); }, add_node);
      if (planes.size() > 1) add_node(std::array{root}, 0);
    }
    return hexadecimal(sha.finish());
  });
}

}  // namespace hashlife
