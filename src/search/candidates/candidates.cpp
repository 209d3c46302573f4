#include "search/candidates/candidates.hpp"

#include "hashlife/error.hpp"
#include "io/sources/soup.hpp"
#include "search/candidates/shapes.hpp"

namespace hashlife {

std::string Candidates::id_of(const Candidate& candidate) const {
  const Cells& cells = candidate.cells;
  if (cells.empty()) return bare_rle(cells);
  // On a torus, as on the plane, every place is alike.
  if (settings_.rule.grid().value_or(Grid{}).shape == Grid::Shape::torus) {
    return bare_rle(normalised(cells));
  }
  const Box box = box_of(cells).moved(Cell{} - grid_centre());
  return "#CXRLE Pos=" + std::to_string(box.low.x) + "," + std::to_string(box.low.y) + "\n" +
         framed_rle({box.width(), box.height()}, normalised(cells));
}

Cell Candidates::grid_centre() const {
  const Cell size = settings_.rule.grid() ? frame() : Cell{};
  return {size.x / 2, size.y / 2};
}

void Candidates::check_frame_fits_grid() const {
  const Cell size = frame();
  const Grid grid = settings_.rule.grid().value_or(Grid{});
  if ((grid.width != 0 && size.x > grid.width) || (grid.height != 0 && size.y > grid.height)) {
    throw InputError("the patterns do not fit the grid of " + settings_.rule.name());
  }
}

std::optional<Bookmark> Candidates::for_each_number(
    Range range, CandidateVisitor& visitor,
    const std::function<std::optional<Candidate>(std::int64_t)>& make) {
  for (std::int64_t number = range.first; number < range.end; ++number) {
    const std::optional<Candidate> candidate = make(number);
    if (candidate && !visitor.visit(*candidate)) return Bookmark{number, ""};
  }
  return std::nullopt;
}

std::unique_ptr<Candidates> candidates_for(const SearchSettings& settings) {
  using enum SearchSettings::Kind;
  if (!settings.catagolue.empty() && settings.kind != soups) {
    throw InputError("Catagolue's symmetries are for soups");
  }
  switch (settings.kind) {
    case polyominoes: return connected_candidates(settings, false);
    case polyplets: return connected_candidates(settings, true);
    case box: return box_candidates(settings);
    case file: return given_candidates(settings);
    case collisions: return collision_candidates(settings);
    case perturbations: return perturbation_candidates(settings);
    case soups: break;
  }
  return soup_candidates(settings);
}

}  // namespace hashlife
