#include "engine/tiles/tiles.hpp"

#include <algorithm>
#include <bit>
#include <ranges>

#include "base/numbers.hpp"
#include "engine/quadtree/builder.hpp"

namespace hashlife {
namespace {

constexpr std::int64_t tile_side = Tile::side;

/// Puts a small pattern at the origin in the middle of a tile, where it wakes the fewest.
constexpr Cell tile_offset{16, 16};

/// More would not stay in a core's cache.
constexpr std::size_t most_histories = 256;

Cell place_of(Cell cell) {
  return {floor_div(cell.x + tile_offset.x, tile_side),
          floor_div(cell.y + tile_offset.y, tile_side)};
}

Cell corner_of(Cell place) { return place * tile_side - tile_offset; }
Cell corner_of(const Tile& tile) { return corner_of(Cell{tile.x, tile.y}); }

Box box_of(const Tile& tile) {
  return {corner_of(tile), corner_of(tile) + Cell{tile_side - 1, tile_side - 1}};
}

std::size_t opposite(std::size_t direction) { return 8 - direction; }
std::uint16_t bit_of(std::size_t direction) { return static_cast<std::uint16_t>(1U << direction); }

using PlacedRows = std::pair<Cell, const Tile::Rows*>;

Cells cells_of_rows(std::vector<PlacedRows> parts) {
  std::ranges::sort(parts, {}, &PlacedRows::first);
  Cells cells;
  cells.reserve(16 * parts.size());
  for (auto band = parts.begin(); band != parts.end();) {
    const auto end = std::find_if(
        band, parts.end(), [&](const PlacedRows& part) { return part.first.y != band->first.y; });
    // Most rows are empty, and a branch for each would be slow.
    std::uint64_t occupied = 0;
    for (const auto& [place, rows] : std::span(band, end)) {
      for (std::size_t y = 0; y < rows->size(); ++y) {
        occupied |= static_cast<std::uint64_t>((*rows)[y] != 0) << y;
      }
    }
    for (; occupied != 0; occupied &= occupied - 1) {
      const std::int64_t y = std::countr_zero(occupied);
      for (const auto& [place, rows] : std::span(band, end)) {
        for (std::uint64_t row = (*rows)[static_cast<std::size_t>(y)]; row != 0; row &= row - 1) {
          cells.push_back(corner_of(place) + Cell{std::countr_zero(row) - Tile::generations, y});
        }
      }
    }
    band = end;
  }
  return cells;
}

std::vector<PlacedRows> rows_of_tiles(std::span<const Tile* const> tiles) {
  std::vector<PlacedRows> parts;
  parts.reserve(tiles.size());
  for (const Tile* tile : tiles) {
    if (tile->occupied) parts.emplace_back(Cell{tile->x, tile->y}, &tile->rows());
  }
  return parts;
}

}  // namespace

Tiles::Tiles(const Kernel& kernel, bool odd, Detail detail, unsigned threads)
    : round_{&kernel, odd, detail, detail == Detail::envelope || gains_by_history(kernel)},
      crew_(threads) {}

void Tiles::clear() {
  unused_.insert(unused_.end(), tiles_.begin(), tiles_.end());
  tiles_.clear();
  awake_.clear();
  by_place_.clear();
  envelope_.clear();
  totals_ = {};
  release_at_ = 0;
}

Tile& Tiles::tile_at(Cell place) {
  Tile*& slot = by_place_[place];
  if (slot != nullptr) return *slot;
  if (unused_.empty()) {
    const bool new_history = round_.uses_history && histories_.size() < most_histories;
    const std::size_t envelope_bytes = round_.detail == Detail::envelope ? 2 * sizeof(Tile) : 0;
    memory_.cover((pool_.size() + 1) * (bytes_per_tile + envelope_bytes) +
                  (histories_.size() + 1) * sizeof(Tile::History));
    if (new_history) histories_.emplace_back();
    unused_.push_back(&pool_.emplace_back());
    if (round_.uses_history) {
      pool_.back().history = &histories_[(pool_.size() - 1) % most_histories];
    }
  }
  Tile& tile = *(slot = unused_.back());
  unused_.pop_back();
  Tile::History* const history = tile.history;
  std::construct_at(&tile);
  tile.history = history;
  tile.lot = static_cast<std::uint8_t>(
      mix(mix(static_cast<std::uint64_t>(place.x), static_cast<std::uint64_t>(place.y)), 0));
  tile.y = place.y;
  tile.x = place.x;
  tiles_.push_back(&tile);
  for (int dy = -1; dy <= 1; ++dy) {
    for (int dx = -1; dx <= 1; ++dx) {
      const auto found = by_place_.find(place + Cell{dx, dy});
      const std::size_t direction = Tile::direction(dx, dy);
      if (found == by_place_.end()) {
        tile.around[direction] = &blank_;
        tile.missing |= bit_of(direction);
        continue;
      }
      tile.around[direction] = found->second;
      found->second->around[opposite(direction)] = &tile;
      found->second->missing &= static_cast<std::uint16_t>(~bit_of(opposite(direction)));
    }
  }
  return tile;
}

void Tiles::add_neighbours(Tile& tile, unsigned directions) {
  while ((directions & tile.missing) != 0) {
    const int direction = std::countr_zero(directions & tile.missing);
    tile_at({tile.x + direction % 3 - 1, tile.y + direction / 3 - 1});
  }
}

void Tiles::wake_around(Tile& tile, unsigned directions) {
  add_neighbours(tile, directions);
  for (; directions != 0; directions &= directions - 1) {
    Tile* const other = tile.around[static_cast<std::size_t>(std::countr_zero(directions))];
    if (!std::exchange(other->awake, true)) awake_.push_back(other);
  }
}

/// The same for all that were stepped. Where they changed cannot be predicted, so each neighbour is
/// written to the list and then perhaps kept.
void Tiles::wake_for_changes() {
  std::array<Tile*, 128> reached;
  std::size_t count = 0;
  for (Tile* const& tile : stepped_) {
    const unsigned directions = tile->changed;
    if ((directions & tile->missing) != 0) add_neighbours(*tile, directions);
    for (std::size_t i = 0; i < tile->around.size(); ++i) {
      reached[count] = tile->around[i];
      count += directions >> i & 1;
    }
    if (count + tile->around.size() <= reached.size() && &tile != &stepped_.back()) continue;
    std::size_t sleepers = 0;
    for (Tile* const other : std::span(reached).first(std::exchange(count, 0))) {
      reached[sleepers] = other;
      sleepers += std::exchange(other->awake, true) ? 0U : 1U;
    }
    awake_.insert(awake_.end(), reached.data(), reached.data() + sleepers);
  }
}

void Tiles::toggle(std::span<const Cell> cells) {
  Tile* tile = nullptr;
  for (const Cell cell : cells) {
    if (tile == nullptr || !box_of(*tile).meets({cell, cell})) tile = &tile_at(place_of(cell));
    const Cell at = cell - corner_of(*tile);
    const std::uint64_t bit = std::uint64_t{1} << (at.x + Tile::generations);
    std::uint64_t& row = tile->rows()[static_cast<std::size_t>(at.y)];
    row ^= bit;
    tile->occupied = row != 0 || tile->rows() != blank_.rows();
    wake_around(*tile, directions_reached(at.y < Tile::generations ? bit : 0, bit,
                                          at.y >= tile_side - Tile::generations ? bit : 0));
  }
}

void Tiles::add(Cell corner, const Leaf& cells) {
  constexpr std::int64_t slab = 16;
  static_assert(tile_side % slab == 0 && tile_offset.x % slab == 0 && tile_offset.y % slab == 0);
  for (const Cell part : {Cell{0, 0}, Cell{slab, 0}, Cell{0, slab}, Cell{slab, slab}}) {
    const Cell place = place_of(corner + part);
    const Cell at = corner + part - corner_of(place);
    std::array<std::uint64_t, slab> rows{};
    std::array<std::uint64_t, 2> halves{};
    for (std::size_t y = 0; y < rows.size(); ++y) {
      const std::uint64_t row = cells.rows[static_cast<std::size_t>(part.y) + y] >> part.x & 0xFFFF;
      rows[y] = row << (at.x + Tile::generations);
      halves[y / Tile::generations] |= rows[y];
    }
    if ((halves[0] | halves[1]) == 0) continue;
    Tile& tile = tile_at(place);
    std::uint64_t* const own = tile.rows().data() + at.y;
    std::transform(rows.begin(), rows.end(), own, own, std::bit_or());
    tile.occupied = true;
    wake_around(tile, directions_reached(at.y == 0 ? halves[0] : 0, halves[0] | halves[1],
                                         at.y + slab == tile_side ? halves[1] : 0));
  }
}

void Tiles::step_awake_tiles() {
  if (round_.detail == Detail::envelope) {
    std::vector<Tile::Rows> envelopes(stepped_.size());
    step_tiles(round_, stepped_, totals_, envelopes.data());
    for (std::size_t i = 0; i < envelopes.size(); ++i) {
      Tile::Rows& rows = envelope_[{stepped_[i]->x, stepped_[i]->y}];
      std::ranges::transform(rows, envelopes[i], rows.begin(), std::bit_or());
    }
    return;
  }
  Round round = round_;
  const bool shared = crew_.would_share(stepped_.size());
  if (shared || stepped_.size() > most_histories / 2) round.uses_history = false;
  shared ? crew_.step(round, stepped_, totals_) : step_tiles(round, stepped_, totals_, nullptr);
}

void Tiles::step_round(Boxes* boxes) {
  constexpr std::size_t usual_rows = std::size_t{32} * Tile::generations;
  round_.kernel->note_rows(awake_.size() * usual_rows);
  if (tiles_.size() > release_at_) release_empty_tiles();
  stepped_.swap(awake_);
  awake_.clear();
  step_awake_tiles();
  if (boxes != nullptr) *boxes = measure_boxes();
  ++rounds_;
  work_ += std::ssize(stepped_);
  for (Tile* tile : stepped_) {
    tile->current ^= 1U;
    tile->last_round = rounds_;
    tile->awake = false;
  }
  wake_for_changes();
}

/// A tile that sleeps through empty rounds acts just as a missing one does.
void Tiles::release_empty_tiles() {
  std::erase_if(tiles_, [&](Tile* tile) {
    if (tile->awake || tile->occupied || tile->populations != blank_.populations) return false;
    for (std::size_t direction = 0; direction < tile->around.size(); ++direction) {
      Tile* const other = tile->around[direction];
      if (other == &blank_) continue;
      other->around[opposite(direction)] = &blank_;
      other->missing |= bit_of(opposite(direction));
    }
    by_place_.erase(Cell{tile->x, tile->y});
    unused_.push_back(tile);
    return true;
  });
  release_at_ = tiles_.size() + tiles_.size() / 4 + 64;
}

/// Between stepping a round and making its rows current. Only the outermost tiles are measured.
Tiles::Boxes Tiles::measure_boxes() {
  const auto include = [](std::optional<Box>& box, const Box& part) {
    box = box.value_or(part).joined(part);
  };
  Boxes places;
  Box within{{1, 1}, {0, 0}};  // The places that are inside all of those, and not on an edge.
  rim_.clear();
  for (Tile* const tile : tiles_ | std::views::reverse) {
    const Box place{{tile->x, tile->y}, {tile->x, tile->y}};
    if (tile->populations == blank_.populations || within.meets(place)) continue;
    rim_.push_back(tile);
    within = {{-max_time, -max_time}, {max_time, max_time}};
    for (std::size_t i = 0; i < places.size(); ++i) {
      if (tile->populations[i] != 0) include(places[i], place);
      const Box inner = places[i].value_or(place).grown(-1);
      within = {{std::max(within.low.x, inner.low.x), std::max(within.low.y, inner.low.y)},
                {std::min(within.high.x, inner.high.x), std::min(within.high.y, inner.high.y)}};
    }
  }
  Boxes boxes;
  for (Tile* const tile : rim_) {
    if (within.meets({{tile->x, tile->y}, {tile->x, tile->y}})) continue;
    const std::int64_t last_round = tile->awake ? rounds_ + 1 : tile->last_round;
    if (std::exchange(tile->measured_round, last_round) != last_round) {
      measure_extents(round_, *tile);
    }
    for (std::size_t i = 0; i < boxes.size(); ++i) {
      if (tile->populations[i] == 0) continue;
      const auto [left, right, top, bottom] = tile->extents[i];
      include(boxes[i], Box{{left, top}, {right, bottom}}.moved(corner_of(*tile)));
    }
  }
  return boxes;
}

Cells Tiles::envelope() const {
  std::vector<PlacedRows> parts;
  for (const auto& [place, rows] : envelope_) parts.emplace_back(place, &rows);
  return cells_of_rows(std::move(parts));
}

Cells Tiles::cells() const { return cells_of_rows(rows_of_tiles(tiles_)); }

Tree Tiles::tree(Store& store, const Point& origin) const {
  std::vector<PlacedRows> parts = rows_of_tiles(tiles_);
  if (parts.empty()) return {};
  std::ranges::sort(parts, {}, &PlacedRows::first);
  const auto column = [](const PlacedRows& part) { return part.first.x; };
  const Cell low = corner_of(Cell{column(std::ranges::min(parts, {}, column)), parts[0].first.y});
  TreeBuilder builder(store, {origin.x + low.x, origin.y + low.y});
  for (auto band = parts.begin(); band != parts.end();) {
    const auto end = std::find_if(
        band, parts.end(), [&](const PlacedRows& part) { return part.first.y != band->first.y; });
    for (std::int64_t y = 0; y < tile_side;) {
      const std::int64_t top = corner_of(band->first).y - low.y + y;
      const std::int64_t height = std::min(tile_side - y, builder.rows_in_band_from(top));
      for (const auto& [place, rows] : std::span(band, end)) {
        builder.add_rows(corner_of(place).x - low.x, top,
                         {rows->data() + y, rows->data() + y + height}, Tile::generations);
      }
      y += height;
    }
    band = end;
  }
  return builder.finish();
}

bool Tiles::alive(Cell cell) const {
  const auto found = by_place_.find(place_of(cell));
  if (found == by_place_.end()) return false;
  const Cell at = cell - corner_of(*found->second);
  return (found->second->rows()[static_cast<std::size_t>(at.y)] >> (at.x + Tile::generations) &
          1) != 0;
}

Cells Tiles::cells_in(const Box& box, bool before_round) const {
  Cells cells;
  const Box places{place_of(box.low), place_of(box.high)};
  for (Cell place = places.low; place.y <= places.high.y; ++place.y) {
    for (place.x = places.low.x; place.x <= places.high.x; ++place.x) {
      const auto found = by_place_.find(place);
      if (found == by_place_.end()) continue;
      const Tile& tile = *found->second;
      const Tile::Rows& rows =
          before_round && tile.last_round == rounds_ ? tile.spare() : tile.rows();
      const Cell corner = corner_of(place);
      const Box part = box.moved(Cell{} - corner);
      const std::uint64_t columns =
          ~0ULL << (std::max<std::int64_t>(part.low.x, 0) + Tile::generations) &
          ~0ULL >> (63 - Tile::generations - std::min(part.high.x, tile_side));
      for (std::int64_t y = std::max<std::int64_t>(part.low.y, 0);
           y <= std::min(part.high.y, tile_side - 1); ++y) {
        for (std::uint64_t row = rows[static_cast<std::size_t>(y)] & columns; row != 0;
             row &= row - 1) {
          cells.push_back(corner + Cell{std::countr_zero(row) - Tile::generations, y});
        }
      }
    }
  }
  std::ranges::sort(cells);
  return cells;
}

std::vector<Cells> Tiles::restless_islands() const {
  constexpr std::size_t max_tiles = 6;
  std::vector<Cells> islands;
  std::vector<const Tile*> island;
  for (const Tile* start : awake_) {
    // Each island is reported once, from the first of its tiles that is awake.
    const auto earlier = [&](const Tile* tile) {
      return tile->awake && corner_of(*tile) < corner_of(*start);
    };
    const auto is_busy = [](const Tile* tile) { return tile->awake && tile->occupied; };
    const auto before = std::span(start->around).first(Tile::direction(0, 0));
    if (!start->occupied || std::ranges::count_if(before, is_busy) != 0) continue;
    island.assign(1, start);
    for (std::size_t i = 0; i < island.size() && island.size() <= max_tiles; ++i) {
      for (const Tile* other : island[i]->around) {
        if (other->occupied && std::ranges::find(island, other) == island.end()) {
          island.push_back(other);
        }
      }
    }
    // The common ships' populations repeat in four generations, and chaos's seldom do.
    int unsteady = 0;
    for (std::size_t i = 0; i < 4; ++i) {
      int gain = 0;
      for (const Tile* tile : island) gain += tile->populations[i + 4] - tile->populations[i];
      unsteady += gain != 0 ? 1 : 0;
    }
    if (island.size() <= max_tiles && unsteady == 0 && std::ranges::none_of(island, earlier)) {
      islands.push_back(cells_of_rows(rows_of_tiles(island)));
    }
  }
  return islands;
}

std::int64_t Tiles::distance_from(const Box& box) const {
  std::int64_t nearest = std::numeric_limits<std::int64_t>::max();
  for (const Tile* tile : tiles_) {
    const Box other = box_of(*tile);
    const std::int64_t gap = std::max({other.low.x - box.high.x, box.low.x - other.high.x,
                                       other.low.y - box.high.y, box.low.y - other.high.y});
    nearest = std::min(nearest, tile->occupied ? gap : nearest);
  }
  return nearest;
}

}  // namespace hashlife
