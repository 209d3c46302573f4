#include "search/ledger/migration.hpp"

#include <algorithm>

#include "analysis/objects/apgcode.hpp"
#include "analysis/objects/names.hpp"
#include "engine/pattern/listed_cells.hpp"
#include "hashlife/formats.hpp"
#include "search/candidates/candidates.hpp"
#include "search/survey/fate_finder.hpp"
#include "search/survey/results.hpp"

namespace hashlife {
namespace {

using CensusByCode = std::map<std::string, Tally>;

/// Empty unless version 1 took the species for oversized.
std::string old_oversized_code(const Species& species) {
  constexpr std::int64_t max_side = 40;
  const auto fits = [](const Box& box) { return std::max(box.width(), box.height()) <= max_side; };
  if (std::ranges::any_of(species.boxes, fits)) return "";
  return oversized_apgcode(species.moves(), species.period(), species.cycle.phases.front().size());
}

/// Finds the cells of a sample. They are empty if there is no such candidate.
struct SampleSeeker final : CandidateVisitor {
  SampleSeeker(const Find& its_sample, const Candidates& its_candidates)
      : sample(its_sample), candidates(its_candidates) {
    candidates.for_each({{sample.number, sample.number + 1}, {}}, *this);
  }

  bool visit(const Candidate& candidate) override {
    if (candidates.id_of(candidate) == sample.id) cells = candidate.cells;
    return cells.empty();
  }
  const Universe& universe() override { return own_universe; }

  const Find& sample;
  const Candidates& candidates;
  Universe own_universe{{0, 1}};
  Cells cells;
};

/// Moves the objects of each sample from an ov_ tally to their own.
void name_oversized(const std::string& code, const Tally& tally, const SearchSettings& settings,
                    CensusByCode& renamed) {
  FateFinder finder(settings.rule, Resources().resolved().memory_bytes);
  const std::unique_ptr<const Candidates> candidates = candidates_for(settings);
  Tally rest{tally.count, {}};
  for (const Find& sample : tally.samples) {
    const std::int64_t before = rest.count;
    for (const Object& object :
         finder.follow(SampleSeeker(sample, *candidates).cells, false).objects) {
      if (rest.count == 0 || old_oversized_code(*object.species) != code) continue;
      --rest.count;
      merge_tally(renamed[finder.recogniser().apgcode(*object.species)], {1, {sample}},
                  census_samples);
    }
    if (rest.count == before) rest.samples.push_back(sample);
  }
  if (rest.count > 0) merge_tally(renamed[code], rest, census_samples);
}

}  // namespace

CensusByCode renamed_census(const CensusByCode& census, const SearchSettings& settings) {
  // A rule with all the symmetries of the square has no others.
  const bool same_codes = symmetries_of(settings.rule).size() == all_symmetries.size();
  const Universe universe({0, 1});
  CensusByCode renamed;
  for (const auto& [code, tally] : census) {
    if (code.starts_with("ov_")) {
      name_oversized(code, tally, settings, renamed);
      continue;
    }
    std::optional<std::string> today;
    if (!same_codes) {
      const Pattern object = parse(universe, code, {Format::apgcode, settings.rule}, code).pattern;
      today = find_apgcode(cells_of(object), settings.rule, false);
    }
    merge_tally(renamed[today.value_or(code)], tally, census_samples);
  }
  return renamed;
}

}  // namespace hashlife
