#include "search/survey/seeds.hpp"

#include <algorithm>

#include "analysis/objects/apgcode.hpp"
#include "base/hash_map.hpp"
#include "hashlife/error.hpp"
#include "io/sources/catagolue.hpp"
#include "io/sources/soup.hpp"
#include "search/candidates/perturbations.hpp"
#include "search/candidates/shapes.hpp"
#include "search/survey/hit_filter.hpp"

namespace hashlife {
namespace {

using Kind = SearchSettings::Kind;
using SeedVisitor = std::function<void(std::int64_t, const Cells&)>;

SoupShape shape_of(const SearchSettings& settings) {
  return {settings.width, settings.height, settings.density, settings.symmetry};
}

/// Of the frame that the patterns are made in.
Cell frame_of(const SearchSettings& settings) {
  if (settings.kind == Kind::polyominoes || settings.kind == Kind::polyplets) {
    return {settings.cells, settings.cells};
  }
  if (settings.kind == Kind::soups && !settings.catagolue.empty()) {
    return catagolue_size(settings.catagolue, settings.seed);
  }
  const bool framed = settings.kind == Kind::soups || settings.kind == Kind::box;
  return framed ? Cell{settings.width, settings.height} : Cell{};
}

/// Whether normalised cells come first among their images that are no larger than `limit`.
bool is_canonical(const Cells& cells, const std::vector<Symmetry>& symmetries, Cell limit) {
  return std::ranges::none_of(symmetries, [&](Symmetry symmetry) {
    const Cells image = normalised(cells, symmetry);
    const Box box = box_of(image);
    return image < cells && box.width() <= limit.x && box.height() <= limit.y;
  });
}

/// Redelmeier's method (1981), which makes each connected set once, up to translation. The sets of
/// a smaller size are numbered, and each stands for all that are grown from it.
class Grower {
 public:
  Grower(const SearchSettings& settings, Range range, SeedVisitor visit)
      : size_(static_cast<std::size_t>(settings.cells)),
        diagonal_(settings.kind == Kind::polyplets),
        symmetries_(symmetries_of(settings.rule)),
        range_(range),
        visit_(std::move(visit)) {
    // Each number then stands for a few hundred patterns, unless counting them would take too long.
    numbered_size_ = static_cast<std::size_t>(
        std::clamp(settings.cells - (diagonal_ ? 4 : 5), 1, diagonal_ ? 7 : 10));
  }

  /// Returns how many numbers there are, or at least the end of the range.
  std::int64_t run() {
    seen_[Cell{}] = true;
    grow({Cell{}});
    return count_;
  }

 private:
  void grow(Cells untried) {
    while (!untried.empty() && going_) {
      cells_.push_back(untried.back());
      untried.pop_back();
      if (cells_.size() == numbered_size_) ++count_;
      const bool wanted = cells_.size() != numbered_size_ || count_ > range_.first;
      going_ = count_ <= range_.end;
      if (wanted && going_) cells_.size() == size_ ? report() : grow_round_last(untried);
      cells_.pop_back();
    }
  }

  void grow_round_last(const Cells& untried) {
    Cells next = untried;
    for (int i = 0; i < 9; ++i) {
      const Cell cell = cells_.back() + Cell{i % 3 - 1, i / 3 - 1};
      if ((diagonal_ || i % 2 == 1) && cell > Cell{} && seen_.try_emplace(cell).second) {
        next.push_back(cell);
      }
    }
    grow(next);
    for (std::size_t i = untried.size(); i < next.size(); ++i) seen_.erase(next[i]);
  }

  void report() {
    const Cells cells = normalised(cells_);
    if (is_canonical(cells, symmetries_, {std::ssize(cells), std::ssize(cells)})) {
      visit_(count_ - 1, cells);
    }
  }

  std::size_t size_;
  bool diagonal_;
  std::vector<Symmetry> symmetries_;
  Range range_;
  SeedVisitor visit_;
  std::size_t numbered_size_;
  Cells cells_;  // In the order of growth.
  HashMap<Cell, bool> seen_;
  std::int64_t count_ = 0;
  bool going_ = true;
};

/// A pattern's number is its cells as bits, in reading order.
void for_each_in_box(const SearchSettings& settings, Range range, const SeedVisitor& visit) {
  const std::vector<Symmetry> symmetries = symmetries_of(settings.rule);
  for (std::int64_t number = std::max<std::int64_t>(range.first, 1); number < range.end; ++number) {
    Cells cells;
    for (int i = 0; number >> i != 0; ++i) {
      if ((number >> i & 1) != 0) cells.push_back({i % settings.width, i / settings.width});
    }
    if (box_of(cells).low != Cell{} ||
        !is_canonical(cells, symmetries, {settings.width, settings.height})) {
      continue;
    }
    visit(number, cells);
  }
}

}  // namespace

std::string SearchSettings::source_of(const std::string& id) const {
  if (kind != Kind::soups) return id;
  if (catagolue.empty()) return soup_source(shape_of(*this), id);
  return std::string(soup_prefix) + catagolue + ":" + id;
}

void check_common_settings(const SearchSettings& settings) {
  check_two_states(settings.rule);
  if (settings.top < 1 || settings.top > 10'000) {
    throw InputError("a list of records has from 1 to 10,000 places");
  }
  if (settings.min_lifespan.value_or(0) < 0) throw InputError("a lifespan cannot be negative");
  std::ignore = wanted_code(settings);
  if (settings.catagolue.empty()) return;
  if (settings.kind != Kind::soups || shape_of(settings) != SoupShape{}) {
    throw InputError("Catagolue's symmetries are for soups, and fix their size and density");
  }
  if (settings.seed.find(':') != std::string::npos) {
    throw InputError("the seed of Catagolue's soups cannot have a colon");
  }
}

std::int64_t work_of(const SearchSettings& settings) {
  check_common_settings(settings);
  if (settings.kind == Kind::perturbations) return Perturbations(settings).count();
  const bool connected = settings.kind == Kind::polyominoes || settings.kind == Kind::polyplets;
  const Cell size = frame_of(settings);
  const Grid grid = settings.rule.grid().value_or(Grid{});
  if ((grid.width != 0 && size.x > grid.width) || (grid.height != 0 && size.y > grid.height)) {
    throw InputError("the patterns do not fit the grid of " + settings.rule.name());
  }
  if (connected) {
    if (settings.cells < 1 || settings.cells > 24) {
      throw InputError("a connected pattern can have from 1 to 24 cells");
    }
    constexpr std::int64_t all = std::numeric_limits<std::int64_t>::max();
    return Grower(settings, {all, all}, nullptr).run();
  }
  if (settings.kind == Kind::box) {
    if (std::min(size.x, size.y) < 1 || size.x * size.y > 49) {
      throw InputError("a box can have from 1 to 49 cells");
    }
    return std::int64_t{1} << size.x * size.y;
  }
  shape_of(settings).check();
  if (settings.soups < 1) throw InputError("a search needs at least one soup");
  return settings.soups;
}

std::int64_t range_length(const SearchSettings& settings) {
  const Cell size = frame_of(settings);
  switch (settings.kind) {
    case Kind::soups: return std::clamp<std::int64_t>(256'000 / (size.x * size.y), 1, 1000);
    case Kind::box: return 16'384;
    case Kind::collisions:
    case Kind::perturbations: return 100;
    default: return 8;
  }
}

std::string describe(const SearchSettings& settings) {
  std::string common = " in " + settings.rule.name() + ", top " + std::to_string(settings.top);
  if (settings.min_lifespan) common += ", hits from " + std::to_string(*settings.min_lifespan);
  if (!settings.containing.empty()) common += ", hits with " + wanted_code(settings);
  const auto pattern = [&](std::size_t i) {
    return id_of(settings, 0, searchable_cells(settings.patterns[i], settings.rule));
  };
  switch (settings.kind) {
    case Kind::soups: return settings.source_of(settings.seed) + common;
    case Kind::polyominoes: return "polyominoes of " + std::to_string(settings.cells) + common;
    case Kind::polyplets: return "polyplets of " + std::to_string(settings.cells) + common;
    case Kind::file:
      return "given patterns" + std::string(settings.reading.rule ? ", all" : "") + common;
    case Kind::collisions: return "collisions of " + pattern(0) + " and " + pattern(1) + common;
    case Kind::perturbations:
      return "changes within " + std::to_string(settings.margin) + " of " + pattern(0) + common;
    case Kind::box: break;
  }
  return "box " + std::to_string(settings.width) + "x" + std::to_string(settings.height) + common;
}

void for_each_seed(const SearchSettings& settings, Range range, const SeedVisitor& visit) {
  if (settings.kind == Kind::box) {
    for_each_in_box(settings, range, visit);
  } else if (settings.kind == Kind::soups) {
    const SoupShape shape = shape_of(settings);
    for (std::int64_t number = range.first; number < range.end; ++number) {
      const std::string id = id_of(settings, number, {});
      visit(number, settings.catagolue.empty() ? make_soup(shape, id)
                                               : catagolue_soup(settings.catagolue, id));
    }
  } else if (settings.kind == Kind::perturbations) {
    const Perturbations changes(settings);
    for (std::int64_t number = range.first; number < range.end; ++number) {
      visit(number, changes.at(number));
    }
  } else {
    Grower(settings, range, visit).run();
  }
}

Cell grid_centre(const SearchSettings& settings) {
  const Cell size = settings.rule.grid() ? frame_of(settings) : Cell{};
  return {size.x / 2, size.y / 2};
}

std::string id_of(const SearchSettings& settings, std::int64_t number, const Cells& cells) {
  if (settings.kind == Kind::soups) return settings.seed + std::to_string(number);
  if (cells.empty()) return bare_rle(cells);
  // On a torus, as on the plane, every place is alike.
  if (settings.rule.grid().value_or(Grid{}).shape == Grid::Shape::torus) {
    return bare_rle(normalised(cells));
  }
  const Box box = box_of(cells).moved(Cell{} - grid_centre(settings));
  return "#CXRLE Pos=" + std::to_string(box.low.x) + "," + std::to_string(box.low.y) + "\n" +
         framed_rle({box.width(), box.height()}, normalised(cells));
}

}  // namespace hashlife
