#include "io/sources/soup.hpp"

#include <absl/strings/numbers.h>
#include <absl/strings/str_replace.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <optional>
#include <utility>

#include "base/strings.hpp"
#include "engine/geometry/state_cells.hpp"
#include "engine/rules/neighbourhood.hpp"
#include "hashlife/error.hpp"
#include "io/files/sha256.hpp"
#include "io/sources/catagolue.hpp"

namespace hashlife {
namespace {

/// The symmetries of a group, as a bit for each; 0 for an unknown name.
unsigned group_named(std::string_view name) {
  constexpr auto groups = std::to_array<std::pair<std::string_view, unsigned>>({{"C1", 0x01},
                                                                                {"C2", 0x09},
                                                                                {"C4", 0x69},
                                                                                {"D2", 0x03},
                                                                                {"D2_x", 0x11},
                                                                                {"D4", 0x0F},
                                                                                {"D4_x", 0x99},
                                                                                {"D8", 0xFF}});
  for (const auto& [its_name, group] : groups) {
    if (its_name == name) return group;
  }
  return 0;
}

/// Two bytes decide each place in a soup, from the digests of "ID:0", "ID:1" and so on.
class SoupDice {
 public:
  explicit SoupDice(std::string_view id) : id_(id) {}

  /// From 0 to 65535. It is quickest for places in order.
  int roll(std::size_t place) {
    const std::size_t number = 2 * place / digest_.size();
    if (std::exchange(number_, number) != number) {
      digest_ = Sha256().add(id_).add(":").add(std::to_string(number)).finish();
    }
    const std::size_t at = 2 * place % digest_.size();
    return digest_[at] * 256 + digest_[at + 1];
  }

 private:
  std::string_view id_;
  std::size_t number_ = npos;  // Of the digest.
  Sha256::Digest digest_{};
};

constexpr std::string_view soup_address_path = "/hashsoup/";

/// The path goes on with the symmetry, the id and the rule.
std::string rle_at_address(std::string_view address) {
  const std::string_view path =
      address.substr(address.find(soup_address_path) + soup_address_path.size());
  const std::vector<std::string_view> parts = split(path.substr(0, path.find_first_of("?#")), '/');
  if (parts.size() < 2 || parts[1].empty()) {
    throw InputError(quote(address) + ": expected .../hashsoup/SYMMETRY/ID/RULE");
  }
  const std::string symmetry =
      absl::StrReplaceAll(std::string(parts[0]), {{"%2B", "+"}, {"%2b", "+"}});
  const Cells cells = catagolue_soup(symmetry, parts[1]);
  std::string rle = framed_rle(catagolue_size(symmetry, parts[1]), cells);
  if (parts.size() > 2 && !parts[2].empty()) {
    rle.insert(rle.find('\n'), ", rule = " + std::string(parts[2]));
  }
  return rle;
}

}  // namespace

void SoupShape::check() const {
  constexpr int max_side = 1024;
  if (std::min(width, height) < 1 || std::max(width, height) > max_side) {
    throw InputError("a soup's sides are from 1 to 1024 cells");
  }
  if (!(density > 0 && density < 1)) throw InputError("a soup's density is between 0 and 1");
  const unsigned group = group_named(symmetry);
  if (group == 0) throw InputError("a soup's symmetry is C1, C2, C4, D2, D2_x, D4, D4_x or D8");
  if (group > 0x0F && width != height) {
    throw InputError("a soup with symmetry " + symmetry + " must be square");
  }
}

Cells make_soup(const SoupShape& shape, std::string_view id) {
  if (shape == SoupShape{}) return catagolue_soup("C1", id);
  const unsigned group = group_named(shape.symmetry);
  const auto place_of = [&](std::int64_t x, std::int64_t y) {
    return static_cast<std::size_t>(y * shape.width + x);
  };
  SoupDice dice(id);
  // Of the cells that the group makes alike, the first decides for all.
  std::vector<std::optional<bool>> alive(place_of(0, shape.height));
  Cells cells(alive.size());
  std::size_t count = 0;
  for (Cell cell; cell.y < shape.height; ++cell.y) {
    for (cell.x = 0; cell.x < shape.width; ++cell.x) {
      const std::size_t place = place_of(cell.x, cell.y);
      if (!alive[place]) {
        const bool lives = dice.roll(place) < shape.density * 65536;
        for (unsigned rest = group; rest != 0; rest &= rest - 1) {
          const auto [x, y] = apply(static_cast<Symmetry>(std::countr_zero(rest)),
                                    2 * cell.x + 1 - shape.width, 2 * cell.y + 1 - shape.height);
          alive[place_of((x + shape.width - 1) / 2, (y + shape.height - 1) / 2)] = lives;
        }
      }
      cells[count] = cell;
      count += alive[place].value_or(false) ? 1U : 0U;
    }
  }
  cells.resize(count);
  return cells;
}

std::string soup_source(const SoupShape& shape, std::string_view id) {
  std::string source(soup_prefix);
  if (shape != SoupShape{} || id.find(':') != npos) {
    std::array<char, 32> digits{};
    const std::string density(
        digits.data(),
        std::to_chars(digits.data(), digits.data() + digits.size(), shape.density).ptr);
    source += std::to_string(shape.width) + "x" + std::to_string(shape.height) + ":" + density +
              ":" + shape.symmetry + ":";
  }
  return source.append(id);
}

bool names_soup(std::string_view text) {
  return text.starts_with(soup_prefix) ||
         (text.find(soup_address_path) != npos && text.find_first_of(" \n!") == npos);
}

std::string soup_rle(std::string_view source) {
  if (!source.starts_with(soup_prefix)) return rle_at_address(source);
  std::string_view id = source.substr(soup_prefix.size());
  SoupShape shape;
  if (const std::vector<std::string_view> parts = split(id, ':'); parts.size() > 1) {
    const std::vector<std::string_view> sides = split(parts[0], 'x');
    const bool parsed = parts.size() >= 4 && sides.size() == 2 &&
                        absl::SimpleAtoi(std::string(sides[0]), &shape.width) &&
                        absl::SimpleAtoi(std::string(sides[1]), &shape.height) &&
                        absl::SimpleAtod(std::string(parts[1]), &shape.density);
    if (!parsed && (parts.size() == 2 || is_catagolue_symmetry(parts[0]))) {
      id.remove_prefix(parts[0].size() + 1);
      const Cells cells = catagolue_soup(parts[0], id);
      return framed_rle(catagolue_size(parts[0], id), cells);
    }
    if (!parsed) {
      throw InputError(quote(source) +
                       ": expected soup:ID, soup:SYMMETRY:ID or soup:WxH:DENSITY:SYMMETRY:ID");
    }
    shape.symmetry = parts[2];
    id = {parts[3].data(), id.data() + id.size()};
  }
  shape.check();
  return framed_rle({shape.width, shape.height}, make_soup(shape, id));
}

std::string framed_rle(Cell size, const Cells& cells) {
  return "x = " + std::to_string(size.x) + ", y = " + std::to_string(size.y) + "\n" +
         bare_rle(cells);
}

std::string bare_rle(const Cells& cells) {
  std::string rle;
  const auto put = [&](std::int64_t count, const std::string& symbol) {
    if (count > 0) rle += (count > 1 ? std::to_string(count) : "") + symbol;
  };
  const auto symbol_of = [](int state) {
    const char letter = state == 1 ? 'o' : static_cast<char>('A' + (state - 1) % 24);
    return state > 24 ? std::string{static_cast<char>('o' + (state - 1) / 24), letter}
                      : std::string{letter};
  };
  const StateCells all = with_states(cells);
  Cell next;
  for (std::size_t start = 0, end = 1; start < all.size(); start = end++) {
    const auto& [first, state] = all[start];
    while (end < all.size() && all[end].cell == all[end - 1].cell + Cell{1, 0} &&
           all[end].state == state) {
      ++end;
    }
    put(first.y - next.y, "$");
    put(first.x - (first.y == next.y ? next.x : 0), "b");
    put(static_cast<std::int64_t>(end - start), symbol_of(state));
    next = all[end - 1].cell + Cell{1, 0};
  }
  return (rle.empty() ? "b" : rle) + '!';
}

}  // namespace hashlife
