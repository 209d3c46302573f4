#include "analysis/contents/needle.hpp"

#include <algorithm>

#include "analysis/objects/apgcode.hpp"
#include "base/hash_map.hpp"
#include "base/limits.hpp"
#include "base/strings.hpp"
#include "engine/geometry/rect.hpp"
#include "engine/lists/cell_stepper.hpp"
#include "engine/lists/neighbourhoods.hpp"
#include "engine/pattern/listed_cells.hpp"
#include "hashlife/error.hpp"
#include "hashlife/find.hpp"

namespace hashlife {
namespace {

void check_small(const std::string& what, const Integer& width, const Integer& height,
                 const Integer& population) {
  if (std::max(width, height) > Matches::max_side) {
    throw InputError(what + " is too large: it may be " + std::to_string(Matches::max_side) +
                     " cells wide and high at most");
  }
  if (population > Matches::max_cells) {
    throw InputError(what + " is too large: it may have " + std::to_string(Matches::max_cells) +
                     " live cells at most, over all the phases");
  }
}

void check_near(const Integer& distance) {
  if (distance > Matches::max_side) {
    throw InputError(
        "the replacement keeps its place relative to the needle, and must start within " +
        std::to_string(Matches::max_side) + " cells of it");
  }
}

/// Its bounding box.
Rect checked_box(const std::string& what, const Pattern& pattern) {
  const Rule& rule = pattern.rule();
  if (rule.states() > 2 && !rule.has_marks() && pattern.state_counts().size() > 2) {
    throw InputError(what + " has more than two states, under the rule " + quote(rule.name()));
  }
  Rect box = pattern.bounding_box().value_or(Rect{});
  check_small(what, box.width, box.height, pattern.population());
  return box;
}

NeedleForm form_of(const Cells& cells, Symmetry symmetry, std::int64_t phase) {
  Cells image = turned(cells, symmetry);
  const Cell frame = box_of(image).grown(1).low;
  return {symmetry, phase, box_of(cells).low, frame, moved(std::move(image), Cell{} - frame), {}};
}

std::vector<NeedleForm::Probe> probes_of(const Cells& cells) {
  std::vector<NeedleForm::Probe> probes;
  for_each_neighbourhood(cells, [&](Cell cell, unsigned round) {
    if (round == 0) return;
    probes.push_back({static_cast<std::uint16_t>(cell.x), static_cast<std::uint16_t>(cell.y),
                      (round & centre_bit) != 0});
  });
  // Most places are ruled out by the first few live cells, or in a crowd by the dead among them.
  std::ranges::rotate(probes, std::ranges::find(probes, true, &NeedleForm::Probe::alive));
  return probes;
}

}  // namespace

Needle::Needle(const Pattern& needle, const Pattern& haystack, bool exact)
    : rule(haystack.rule()), odd(needle.generation() % 2 != 0) {
  if (needle.empty()) throw InputError("the needle is empty: it has no live cell to look for");
  const Rect box = checked_box("the needle", needle);
  corner = {box.x, box.y};
  std::vector<Cells> phases{cells_of(needle, corner)};
  const CellStepper stepper(rule, odd);
  std::int64_t budget = exact ? 0 : Matches::max_cells;
  if (std::optional<Cycle> cycle = stepper.find_cycle(phases[0], Matches::max_cells, budget)) {
    period = cycle->period();
    phases = std::move(cycle->phases);
  }

  // Under a strobing rule, only every other phase can be in a given generation.
  const bool alternates = period && stepper.strobes();
  const bool out_of_step = odd != (haystack.generation() % 2 != 0);
  const std::vector<Symmetry> symmetries =
      exact ? std::vector{Symmetry::identity} : symmetries_of(rule);
  HashMap<Cells, bool> seen;
  for (std::size_t phase = alternates && out_of_step ? 1 : 0; phase < phases.size();
       phase += alternates ? 2 : 1) {
    const Box extent = box_of(phases[phase]);
    check_small("a phase of the needle", extent.width(), extent.height(), 0);
    frame_side = std::max({frame_side, extent.width() + 2, extent.height() + 2});
    for (const Symmetry symmetry : symmetries) {
      check_stop();
      NeedleForm form = form_of(phases[phase], symmetry, static_cast<std::int64_t>(phase));
      if (!seen.try_emplace(form.cells).second) continue;
      form.probes = probes_of(form.cells);
      forms.push_back(std::move(form));
    }
  }
}

std::vector<Cells> Needle::forms_of(const Pattern& replacement) const {
  const Rect box = checked_box("the replacement", replacement);
  if (!replacement.empty()) check_near(std::max(abs(box.x - corner.x), abs(box.y - corner.y)));
  const CellStepper stepper(rule, odd);
  Cells cells = replacement.empty() ? Cells() : cells_of(replacement, corner);
  std::int64_t phase = 0;
  std::int64_t population = std::ssize(cells);
  std::vector<Cells> images;
  for (const NeedleForm& form : forms) {
    check_stop();
    for (; phase < form.phase && !cells.empty(); ++phase) {
      cells = stepper.step(cells, phase);
      const Box extent = cells.empty() ? Box{} : box_of(cells);
      population += std::ssize(cells);
      check_small("the replacement", extent.width(), extent.height(), population);
    }
    images.push_back(moved(turned(cells, form.symmetry), Cell{} - form.frame));
    if (cells.empty()) continue;
    // It may have flown away from the needle in the meantime.
    const Cell start = box_of(cells).low - form.start;
    check_near(std::max(std::abs(start.x), std::abs(start.y)));
  }
  return images;
}

}  // namespace hashlife
