#include "search/survey/surveyor.hpp"

#include <bit>

#include "base/hash_map.hpp"
#include "engine/pattern/engine.hpp"
#include "hashlife/error.hpp"
#include "search/candidates/pattern_feed.hpp"
#include "search/candidates/shapes.hpp"
#include "search/survey/hit_filter.hpp"
#include "search/survey/results.hpp"
#include "search/survey/seeds.hpp"

namespace hashlife {
namespace {

class Surveyor {
 public:
  Surveyor(const SearchSettings& settings, std::int64_t lifespan_to_beat, FateFinder& finder)
      : settings_(settings),
        lifespan_to_beat_(lifespan_to_beat),
        finder_(finder),
        wanted_(wanted_code(settings)),
        results_(batch_.results) {}

  void survey(std::int64_t number, const Cells& cells, const std::string& name = "") {
    constexpr std::size_t most_bytes_kept = std::size_t{1} << 19;
    if (universe_ && universe_->usage().memory_bytes > most_bytes_kept) universe_.reset();
    find_ = {number, "", 0, name};
    cells_ = &cells;
    const Cell centre = grid_centre(settings_);
    const Cells centred = centre == Cell{} ? Cells() : moved(cells, Cell{} - centre);
    const Cells& placed = centre == Cell{} ? cells : centred;
    const bool counts_growth = !settings_.catagolue.empty();
    const Fate& fate = finder_.follow(placed, counts_growth || !wanted_.empty());
    ++results_.patterns;
    if (fate.verdict == Verdict::undecided) {
      tally(results_.undecided, oddity_samples);
    } else if (fate.verdict == Verdict::grows) {
      tally(results_.growing, oddity_samples);
      for (const std::string& code : fate.growth_census) {
        if (counts_growth) tally(results_.census[code], census_samples);
      }
    } else {
      count_ash(fate);
      count_life(fate, placed);
    }
    if (seeks_hits(settings_) && is_hit(fate, placed)) add_hit(fate, placed);
  }

  /// A pattern that comes as text may be bad.
  void survey(std::int64_t number, const std::string& text) {
    const bool own = settings_.kind == SearchSettings::Kind::file;
    Cells cells;
    std::string name;
    try {
      const Document document =
          read_fed_pattern(universe(), text, number,
                           own ? settings_.reading : ReadOptions{Format::rle, settings_.rule});
      cells = checked_cells(document.pattern, number);
      name = document.metadata.name;
      std::ranges::copy(document.warnings, std::back_inserter(batch_.warnings));
    } catch (const InputError& error) {
      ++results_.rejected.count;
      insert_find(results_.rejected.samples, {number, "", 0, error.what()}, oddity_samples);
      batch_.errors.emplace_back(error.what());
      return;
    }
    survey(number, cells, name);
  }

  [[nodiscard]] BatchResults finish() { return std::move(batch_); }

 private:
  /// For reading and writing. Making one for each small pattern would cost more than following it.
  [[nodiscard]] const Universe& universe() {
    return universe_ ? *universe_ : universe_.emplace(finder_.universe());
  }

  [[nodiscard]] Cells checked_cells(const Pattern& pattern, std::int64_t number) const try {
    check_two_states(pattern.rule());
    if (pattern.rule() != settings_.rule) {
      throw InputError("its rule is " + pattern.rule().name() + ", but the search is in " +
                       settings_.rule.name());
    }
    return searchable_cells(pattern, settings_.rule);
  } catch (const InputError& error) {
    throw InputError("pattern " + std::to_string(number + 1) + ": " + error.what());
  }

  [[nodiscard]] const std::string& code_of(const Object& object) const {
    return finder_.recogniser().apgcode(*object.species);
  }

  void count_ash(const Fate& fate) {
    for (const Object& object : fate.objects) {
      // The tallies are found by species, which spares a look-up by name for each object.
      auto known = tallies_.find(object.species);
      if (known == tallies_.end()) {
        known = tallies_.try_emplace(object.species, &results_.census[code_of(object)]).first;
      }
      tally(*known->second, census_samples);
    }
    if (settings_.kind != SearchSettings::Kind::collisions) return;
    std::string outcome;
    for (const CensusEntry& entry : finder_.recogniser().census(fate.objects)) {
      outcome += (outcome.empty() ? "" : ",") + entry.apgcode + ":" + std::to_string(entry.count);
    }
    tally(results_.outcomes[outcome], oddity_samples);
  }

  void count_life(const Fate& fate, const Cells& placed) {
    const auto bin = std::bit_floor(static_cast<std::uint64_t>(fate.population_settles));
    ++results_.histogram[static_cast<Time>(bin)];
    record(results_.highest_peaks, fate.peak);
    if (fate.verdict == Verdict::dies) record(results_.diehards, finder_.lifespan(placed));
    if (fate.proven_at >=
        std::max(lifespan_to_beat_, value_to_beat(results_.longest, settings_.top))) {
      record(results_.longest, finder_.lifespan(placed));
    }
  }

  [[nodiscard]] bool is_hit(const Fate& fate, const Cells& placed) {
    const auto wanted = [&](const std::string& code) { return is_wanted(code, wanted_); };
    if (fate.verdict == Verdict::undecided) return false;
    if (fate.verdict == Verdict::grows) {
      return !settings_.min_lifespan && std::ranges::any_of(fate.growth_census, wanted);
    }
    const auto is_it = [&](const Object& object) { return wanted(code_of(object)); };
    if (!wanted_.empty() && std::ranges::none_of(fate.objects, is_it)) return false;
    const Time least = settings_.min_lifespan.value_or(0);
    return fate.proven_at >= least && finder_.lifespan(placed) >= least;
  }

  void add_hit(const Fate& fate, const Cells& placed) {
    const bool grows = fate.verdict == Verdict::grows;
    const Find hit = find_with(grows ? -1 : finder_.lifespan(placed));
    ++results_.hits.count;
    insert_find(results_.hits.samples, hit, oddity_samples);
    const Metadata metadata{
        settings_.kind == SearchSettings::Kind::soups ? settings_.source_of(hit.id) : hit.name,
        "",
        {grows ? "Grows for ever" : "Lifespan " + std::to_string(hit.value)}};
    const Pattern pattern =
        Access(universe())
            .pattern_of(settings_.rule.grid() ? placed : normalised(placed), {}, settings_.rule);
    batch_.hits.push_back({hit.number, to_text(pattern, {Format::rle, metadata})});
  }

  [[nodiscard]] const Find& find_with(std::int64_t value) {
    if (find_.id.empty()) find_.id = id_of(settings_, find_.number, *cells_);
    find_.value = value;
    return find_;
  }

  void record(std::vector<Find>& list, std::int64_t value) {
    if (value < value_to_beat(list, settings_.top)) return;
    insert_find(list, find_with(value), static_cast<std::size_t>(settings_.top));
  }

  void tally(Tally& counted, std::size_t places) {
    ++counted.count;
    if (counted.samples.size() < places || counted.samples.back().number == find_.number) {
      insert_find(counted.samples, find_with(0), places);
    }
  }

  const SearchSettings& settings_;
  std::int64_t lifespan_to_beat_;
  FateFinder& finder_;
  std::string wanted_;
  std::optional<Universe> universe_;
  BatchResults batch_;
  SearchResults& results_;
  HashMap<std::shared_ptr<const Species>, Tally*> tallies_;
  // The pattern in hand. Its id is made when first wanted.
  Find find_;
  const Cells* cells_ = nullptr;
};

}  // namespace

BatchResults survey(const SearchSettings& settings, const Batch& batch,
                    std::int64_t lifespan_to_beat, FateFinder& finder) {
  Surveyor surveyor(settings, lifespan_to_beat, finder);
  if (comes_as_text(settings)) {
    for (std::int64_t number = batch.range.first; const std::string& text : batch.patterns) {
      surveyor.survey(number++, text);
    }
  } else {
    for_each_seed(settings, batch.range,
                  [&](std::int64_t number, const Cells& cells) { surveyor.survey(number, cells); });
  }
  return surveyor.finish();
}

}  // namespace hashlife
