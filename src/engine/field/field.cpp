#include "engine/field/field.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <set>

#include "base/numbers.hpp"
#include "engine/field/overwrite.hpp"
#include "engine/kernels/state_bytes.hpp"
#include "engine/quadtree/scan.hpp"
#include "engine/rules/definition.hpp"
#include "engine/rules/rule_file.hpp"
#include "hashlife/error.hpp"

namespace hashlife {
namespace {

/// Cells start within half of this from the origin, and no run is long enough to get here.
constexpr std::int64_t field_limit = max_time;

std::int64_t plot_side(const Rule& rule) {
  return std::clamp<std::int64_t>(std::bit_ceil(16U * static_cast<unsigned>(rule.range())), 128,
                                  2048);
}

void take_in(std::optional<Box>& box, const Box& more) { box = box ? box->joined(more) : more; }

/// Calls visit(plot, first, last, offset) for each part of the span that is in one plot and within
/// the limits, or comes within them by wrapping round.
template <class Visit>
void for_each_part(std::int64_t first, std::int64_t last, std::int64_t least, std::int64_t most,
                   bool wraps, std::int64_t side, const Visit& visit) {
  const std::int64_t end = (wraps ? last : std::min(last, most)) + 1;
  for (std::int64_t at = wraps ? first : std::max(first, least); at < end;) {
    const std::int64_t wrapped =
        at >= least && at <= most ? at : least + floor_mod(at - least, most + 1 - least);
    const std::int64_t within = wrapped & (side - 1);
    const std::int64_t length = std::min({end - at, side - within, most + 1 - wrapped});
    visit(wrapped >> std::countr_zero(static_cast<std::uint64_t>(side)), within,
          within + length - 1, at - first);
    at += length;
  }
}

}  // namespace

bool Field::is_quick_for(const Rule& rule) {
  const Rule::Definition& definition = rule.definition();
  if (definition.function) return definition.function->quick_calls() > 1;
  return definition.ranged || definition.family == Rule::Family::generations;
}

double Field::bytes_for_grid(const Rule& rule) {
  const Grid grid = rule.grid().value_or(Grid{});
  // However narrow the grid, it takes whole plots, and may start anywhere within a leaf.
  const auto covered = [side = plot_side(rule)](std::int64_t length) {
    const std::int64_t plots = (length + leaf_side) / side + 1;
    return static_cast<double>(plots * side);
  };
  return 3 * covered(grid.width) * covered(grid.height);
}

bool Field::can_span(const Store& store, const Planes& cells) {
  const Rect box = bounding_box(store, cells).value_or(Rect{});
  return std::max(box.width, box.height) < field_limit / 2;
}

Field::Field(Store& store, const Rule& rule, const PlaneRoots& cells, bool odd)
    : store_(store),
      kernel_(window_kernel(rule)),
      range_(rule.range()),
      side_(plot_side(rule)),
      plane_count_(
          static_cast<std::size_t>(std::bit_width(static_cast<unsigned>(rule.states() - 1)))),
      limits_(Box{}.grown(field_limit)),
      wraps_(rule.grid().value_or(Grid{Grid::Shape::plane}).shape == Grid::Shape::torus),
      memory_(0, &store.account()),
      odd_(odd) {
  if (!can_span(store, cells.planes())) {
    throw InputError("under this rule, the cells must lie within 2^59 of each other");
  }
  const Rect box = bounding_box(store, cells.planes()).value_or(Rect{});
  const Grid grid = rule.grid().value_or(Grid{});
  const auto place = [](const Integer& first_cell, std::int64_t side, const Integer& leaf_corner,
                        std::int64_t& least, std::int64_t& most) -> Integer {
    const Integer first = side == 0 ? first_cell : Integer(-(side / 2));
    const auto within_leaf = floor_mod<Integer>(first - leaf_corner, leaf_side);
    if (side != 0) {
      least = narrow(within_leaf);
      most = least + side - 1;
    }
    return first - within_leaf;
  };
  const Point leaf = corner(min_tree_level);
  origin_ = {place(box.x, grid.width, leaf.x, limits_.low.x, limits_.high.x),
             place(box.y, grid.height, leaf.y, limits_.low.y, limits_.high.y)};
  load(cells);
  if (rule.definition().fills_space) wake_all_space();
  for (PlacedPlot& placed : plots_) changed_.push_back(&placed);
}

/// Empty space is no longer quiet, so all of it counts as changed.
void Field::wake_all_space() {
  const auto plots_along = [&](std::int64_t last) {
    return static_cast<std::uint64_t>(last / side_ + 1);
  };
  memory_.cover(bytes_for(plots_along(limits_.high.x) * plots_along(limits_.high.y)));
  for_each_piece(limits_,
                 [&](const Piece& piece) { plot_at(piece.plot).second.changed = piece.box; });
}

template <class Visit>
void Field::for_each_piece(const Box& box, const Visit& visit) const {
  using Number = std::int64_t;
  for_each_part(box.low.y, box.high.y, limits_.low.y, limits_.high.y, wraps_, side_,
                [&](Number row, Number top, Number bottom, Number down) {
                  for_each_part(
                      box.low.x, box.high.x, limits_.low.x, limits_.high.x, wraps_, side_,
                      [&](Number column, Number left, Number right, Number across) {
                        visit(Piece{{column, row}, {{left, top}, {right, bottom}}, {across, down}});
                      });
                });
}

std::size_t Field::index_of(Cell within_plot) const {
  return static_cast<std::size_t>(within_plot.y * side_ + within_plot.x);
}

/// With the two windows and the kernel's own memory.
std::size_t Field::bytes_for(std::uint64_t plots) const {
  // Too many for any limit must not wrap round to a few.
  const std::size_t each = 2 * index_of({0, side_}) + 512;
  const std::size_t most = MemoryAccount::unlimited / each + 1;
  return 6 * window_bytes_ + static_cast<std::size_t>(std::min<std::uint64_t>(plots, most)) * each;
}

Field::PlacedPlot* Field::find_plot(Cell place) {
  if (last_found_ != nullptr && last_found_->first == place) return last_found_;
  const auto found = plots_.find(place);
  return found == plots_.end() ? nullptr : last_found_ = &*found;
}

Field::PlacedPlot& Field::plot_at(Cell place) {
  if (PlacedPlot* const found = find_plot(place)) return *found;
  memory_.cover(bytes_for(plots_.size() + 1));
  Plot plot;
  for (auto& states : plot.states) states.resize(index_of({0, side_}) + Window::slack);
  return *plots_.emplace(place, std::move(plot)).first;
}

/// Only now and then, since an empty plot beside a change will soon be wanted again.
void Field::drop_empty_plots() {
  if (plots_.size() <= plots_kept_ + plots_kept_ / 8 + 4) return;
  std::erase_if(plots_, [](const PlacedPlot& placed) {
    const Plot& plot = placed.second;
    return plot.populations[0] + plot.populations[1] == 0 && !plot.changed && !plot.due;
  });
  last_found_ = nullptr;
  plots_kept_ = plots_.size();
}

void Field::load(const PlaneRoots& cells) {
  const auto each_leaf = [&](const auto& visit) {
    for (std::size_t bit = 0; const Tree plane : cells.planes()) {
      for_each_band(store_, plane, origin_, [&](std::int64_t y, std::span<const BandLeaf> leaves) {
        for (const BandLeaf& leaf : leaves) {
          visit(Cell{leaf.x / side_, y / side_}, Cell{leaf.x % side_, y % side_}, *leaf.cells, bit);
        }
      });
      ++bit;
    }
  };
  // Memory is charged between two walks, since that may move the nodes.
  std::set<Cell> places;
  each_leaf([&](Cell place, Cell /*at*/, const Leaf& /*leaf*/, std::size_t /*bit*/) {
    if (places.insert(place).second) store_.account().check_room(bytes_for(places.size()));
  });
  memory_.cover(bytes_for(places.size()));
  each_leaf([&](Cell place, Cell at, const Leaf& leaf, std::size_t bit) {
    Plot& plot = plot_at(place).second;
    for (std::size_t index = index_of(at); const std::uint32_t row : leaf.rows) {
      spread_bits(row, bit, &plot.states[0][index]);
      index += index_of({0, 1});
    }
    take_in(plot.used, {at, at + Cell{leaf_side - 1, leaf_side - 1}});
  });
  for (auto& [place, plot] : plots_) {
    plot.changed = plot.used;
    plot.populations[0] = std::ssize(plot.states[0]) - std::ranges::count(plot.states[0], 0);
    populations_[0] += plot.populations[0];
  }
}

/// Marks all that is within range of a plot's changes.
void Field::mark_due(PlacedPlot& source) {
  const auto mark = [&](PlacedPlot& placed, const Box& box) {
    if (!placed.second.due) due_.push_back(&placed);
    take_in(placed.second.due, box);
  };
  const Box changed = source.second.changed.value_or(Box{});
  if (is_inland(source.first, changed)) {
    mark(source, changed.grown(range_));
    return;
  }
  for_each_piece(changed.moved(source.first * side_).grown(range_),
                 [&](const Piece& piece) { mark(plot_at(piece.plot), piece.box); });
}

bool Field::step(const Control& control) {
  due_.clear();
  for (PlacedPlot* const placed : changed_) mark_due(*placed);
  drop_empty_plots();
  changed_.clear();
  is_quiet_ = false;
  // Reading the clock costs as much as a few hundred cells.
  constexpr int cells_between_looks_log2 = 14;
  for (PlacedPlot* const placed : due_) {
    const std::int64_t before = work_;
    step_plot(placed->first, placed->second);
    if (placed->second.changed) changed_.push_back(placed);
    if ((before ^ work_) >> cells_between_looks_log2 != 0 && control.should_stop()) return false;
  }
  is_quiet_ = changed_.empty();
  now_ ^= 1;
  odd_ = !odd_;
  is_first_step_ = false;
  return true;
}

void Field::reserve_windows(std::size_t size) {
  if (window_.size() >= size + 2 * Window::slack) return;
  window_bytes_ = size + size / 8 + 2 * Window::slack;
  memory_.cover(bytes_for(plots_.size()));
  window_.assign(window_bytes_, 0);
  next_.assign(window_bytes_, 0);
}

/// Copies the box into window_, whose rows are `stride` apart.
void Field::gather(const Box& box, std::size_t stride) {
  std::fill_n(window_.data(), stride * static_cast<std::size_t>(box.height()), 0);
  for_each_piece(box, [&](const Piece& piece) {
    const PlacedPlot* const found = find_plot(piece.plot);
    if (found == nullptr || found->second.populations[now_] == 0) return;
    const std::uint8_t* from = &found->second.states[now_][index_of(piece.box.low)];
    std::uint8_t* to = &window_[static_cast<std::size_t>(piece.offset.y) * stride +
                                static_cast<std::size_t>(piece.offset.x)];
    for (std::int64_t rows = piece.box.height(); rows > 0; --rows, from += side_, to += stride) {
      std::memcpy(to, from, static_cast<std::size_t>(piece.box.width()));
    }
  });
}

/// Whether a box within a plot still lies in it, and in the grid, when grown by the range.
bool Field::is_inland(Cell place, const Box& box) const {
  const auto holds = [](const Box& outer, const Box& inner) {
    return outer.low.x <= inner.low.x && outer.low.y <= inner.low.y &&
           inner.high.x <= outer.high.x && inner.high.y <= outer.high.y;
  };
  const Box grown = box.grown(range_);
  return holds({{}, {side_ - 1, side_ - 1}}, grown) && holds(limits_, grown.moved(place * side_));
}

void Field::step_plot(Cell place, Plot& plot) {
  const Box due = std::exchange(plot.due, std::nullopt).value_or(Box{});
  const Box bordered = due.moved(place * side_).grown(range_);
  const bool in_place = !kernel_->reads_between_rows() && is_inland(place, due);
  const std::size_t stride =
      in_place ? index_of({0, 1}) : Window::stride_for(static_cast<std::size_t>(bordered.width()));
  reserve_windows(stride * static_cast<std::size_t>(bordered.height()));
  if (!in_place) gather(bordered, stride);
  // The origin has an even x and an odd y.
  const Window window{
      in_place ? &plot.states[now_][index_of(due.grown(range_).low)] : window_.data(),
      next_.data(),
      stride,
      static_cast<std::size_t>(due.width()),
      static_cast<std::size_t>(due.height()),
      (due.low.x + due.low.y) % 2 == 0,
      odd_};
  kernel_->step(window);
  work_ += bordered.width() * bordered.height();

  const std::size_t later = now_ ^ 1;
  const Overwritten result =
      overwrite(window, &plot.states[later][index_of(due.low)], index_of({0, 1}));
  plot.populations[later] += result.gained;
  populations_[later] += result.gained;
  // The cells that were loaded did not come from the empty generation before them.
  if (!is_first_step_) plot.changed.reset();
  if (result.changed) take_in(plot.changed, result.changed->moved(due.low));
  if (plot.changed) take_in(plot.used, *plot.changed);
}

std::vector<std::uint64_t> Field::sample_changes() const {
  constexpr std::int64_t square = 16;
  const std::size_t one_in = std::bit_ceil(changed_.size() / 16 + 1);
  std::vector<std::uint64_t> hashes;
  for (const PlacedPlot* const placed : changed_) {
    const auto& [place, plot] = *placed;
    const auto lot = mix(static_cast<std::uint64_t>(place.x), static_cast<std::uint64_t>(place.y));
    if ((lot & (one_in - 1)) != 0) continue;
    const Box box = plot.changed.value_or(Box{});
    const Cell first{(box.low.x + box.high.x) / 2 & -square,
                     (box.low.y + box.high.y) / 2 & -square};
    std::uint64_t hash = 0;
    bool differs = false;
    for (std::int64_t y = first.y; y < first.y + square; ++y) {
      const std::size_t index = index_of({first.x, y});
      std::array<std::uint64_t, 2> row{};
      std::memcpy(row.data(), &plot.states[now_][index], square);
      hash = mix(mix(hash, row[0]), row[1]);
      differs = differs || std::memcmp(row.data(), &plot.states[now_ ^ 1][index], square) != 0;
    }
    if (differs) hashes.push_back(hash);
  }
  return hashes;
}

/// Adds one plane, with the plot at `first` for its origin.
void Field::add_rows(TreeBuilder& builder, std::size_t bit, Cell first) const {
  for (auto band = plots_.begin(); band != plots_.end();) {
    const auto end = plots_.lower_bound({first.x, band->first.y + 1});
    for (std::int64_t y = 0; y < side_; ++y) {
      for (const auto& [place, plot] : std::ranges::subrange(band, end)) {
        if (!plot.used || y < plot.used->low.y || y > plot.used->high.y) continue;
        const Cell at = (place - first) * side_;
        for (std::int64_t x = plot.used->low.x & -leaf_side; x <= plot.used->high.x;
             x += leaf_side) {
          builder.add_bits(at.x + x, at.y + y,
                           gather_bits(&plot.states[now_][index_of({x, y})], bit));
        }
      }
    }
    band = end;
  }
}

Planes Field::planes() const {
  if (plots_.empty()) return {Tree{}};
  Cell first = plots_.begin()->first;
  for (const auto& [place, plot] : plots_) first.x = std::min(first.x, place.x);
  return store_.build([&] {
    Planes planes;
    for (std::size_t bit = 0; bit < plane_count_; ++bit) {
      TreeBuilder builder(store_, {origin_.x + first.x * side_, origin_.y + first.y * side_});
      add_rows(builder, bit, first);
      planes.push_back(builder.finish());
    }
    return without_empty_top(std::move(planes));
  });
}

Field::Copy Field::copy() const {
  Copy copy{population(),
            {},
            std::make_unique<MemoryHold>(plots_.size() * index_of({0, side_}), &store_.account())};
  for (const auto& [place, plot] : plots_) {
    if (plot.populations[now_] != 0) copy.plots.emplace(place, plot.states[now_]);
  }
  return copy;
}

bool Field::matches(const Copy& copy) const {
  return copy.population == population() && std::ranges::all_of(copy.plots, [&](const auto& kept) {
           const auto found = plots_.find(kept.first);
           return found != plots_.end() && found->second.states[now_] == kept.second;
         });
}

}  // namespace hashlife
