#include "analysis/building/scene.hpp"

#include "analysis/contents/live_cells.hpp"
#include "engine/geometry/partition.hpp"
#include "engine/geometry/rect.hpp"
#include "engine/pattern/engine.hpp"
#include "engine/pattern/listed_cells.hpp"
#include "engine/pattern/size_and_motion.hpp"
#include "hashlife/error.hpp"

namespace hashlife {
namespace {

std::string place_phrase(const Rect& box) {
  return " at (" + box.x.str() + ", " + box.y.str() + ")";
}

}  // namespace

Scene::Scene(const Pattern& pattern)
    : live_(live_cells_on_plane(pattern)), recogniser_(live_.rule(), live_.generation() % 2 != 0) {
  if (live_.population() > most_cells || width_and_height(live_) > max_time / 16) {
    throw InputError(
        "the pattern is too large to take apart: it may have 2^20 cells, within 2^56 of each "
        "other");
  }
  const Rect box = live_.bounding_box().value_or(Rect{});
  home_ = {box.x, box.y};
  cells_ = cells_of(live_, home_);
}

SortedCells Scene::sort(const Cells& cells, Time max_period) {
  const MemoryHold memory(cells.size() * ObjectRecogniser::bytes_per_cell);
  constexpr std::int64_t cells_for_each_generation = 2048;
  return sort_clusters(clusters_of(cells), recogniser_, max_period,
                       cells_for_each_generation * max_period + 16 * std::ssize(cells));
}

Pattern Scene::pattern_of(const Cells& cells, Time time) const {
  return Access(live_).pattern_of(cells, home_, live_.rule(), live_.generation() + time);
}

Rect Scene::rect_round(const Cells& cells) const { return moved(rect_of(box_of(cells)), home_); }

Cells Scene::cells_in(const Pattern& pattern) const { return cells_of(pattern, home_); }

std::string Scene::phrase_for(const Object& object) const {
  const std::string& code = recogniser_.apgcode(*object.species);
  const std::string name = recogniser_.name(code);
  return "the " + (name.empty() ? code : name) + place_phrase(rect_round(object.cells(0)));
}

std::string Scene::phrase_for(const Cells& region) const {
  return "an active region of " + std::to_string(region.size()) +
         (region.size() == 1 ? " cell" : " cells") + place_phrase(rect_round(region));
}

Cells with_cells(const Cells& cells, const Cells& more) {
  Cells all;
  std::ranges::set_union(cells, more, std::back_inserter(all));
  return all;
}

Cells without_cells(const Cells& cells, const Cells& gone) {
  Cells rest;
  std::ranges::set_difference(cells, gone, std::back_inserter(rest));
  return rest;
}

}  // namespace hashlife
