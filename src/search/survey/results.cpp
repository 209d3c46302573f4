#include "search/survey/results.hpp"

#include <algorithm>

namespace hashlife {
namespace {

void merge_finds(std::vector<Find>& list, const std::vector<Find>& more, std::size_t places) {
  for (const Find& find : more) insert_find(list, find, places);
}

std::map<std::string, Tally> shared_entries(const std::map<std::string, Tally>& tallies,
                                            const std::map<std::string, Tally>& other) {
  std::map<std::string, Tally> shared;
  for (const auto& [key, tally] : other) {
    if (const auto found = tallies.find(key); found != tallies.end()) shared.insert(*found);
  }
  return shared;
}

}  // namespace

void merge_tally(Tally& tally, const Tally& more, std::size_t places) {
  tally.count += more.count;
  merge_finds(tally.samples, more.samples, places);
}

SearchResults part_touched_by(const SearchResults& results, const SearchResults& other) {
  return {results.patterns, shared_entries(results.census, other.census),
          results.longest,  results.highest_peaks,
          results.diehards, results.histogram,
          results.growing,  results.undecided,
          results.rejected, shared_entries(results.outcomes, other.outcomes),
          results.hits,     results.explosive};
}

void restore_part(SearchResults& results, SearchResults part) noexcept {
  for (const auto tallies : {&SearchResults::census, &SearchResults::outcomes}) {
    for (const auto& [key, tally] : part.*tallies) (results.*tallies).erase(key);
    (results.*tallies).merge(part.*tallies);
    (part.*tallies).swap(results.*tallies);
  }
  results = std::move(part);
}

std::size_t bytes_of(const SearchResults& results) {
  constexpr std::size_t bytes_an_entry = 128;
  std::size_t bytes = 0;
  for (const auto* const tallies : {&results.census, &results.outcomes}) {
    for (const auto& [key, tally] : *tallies) {
      bytes += bytes_an_entry + key.size();
      for (const Find& find : tally.samples) {
        bytes += sizeof(Find) + find.id.size() + find.name.size();
      }
    }
  }
  return bytes;
}

void insert_find(std::vector<Find>& list, const Find& find, std::size_t places) {
  const auto before = [](const Find& a, const Find& b) {
    return std::tie(b.value, a.number, a.id) < std::tie(a.value, b.number, b.id);
  };
  const auto place = std::ranges::lower_bound(list, find, before);
  if (place == list.end() || *place != find) list.insert(place, find);
  if (list.size() > places) list.pop_back();
}

void SearchResults::merge(const SearchResults& other, int top) {
  patterns += other.patterns;
  for (const auto& [apgcode, tally] : other.census) {
    merge_tally(census[apgcode], tally, census_samples);
  }
  for (const auto list :
       {&SearchResults::longest, &SearchResults::highest_peaks, &SearchResults::diehards}) {
    merge_finds(this->*list, other.*list, static_cast<std::size_t>(top));
  }
  for (const auto& [bin, count] : other.histogram) histogram[bin] += count;
  merge_tally(growing, other.growing, oddity_samples);
  merge_tally(undecided, other.undecided, oddity_samples);
  merge_tally(explosive, other.explosive, oddity_samples);
  merge_tally(rejected, other.rejected, oddity_samples);
  for (const auto& [outcome, tally] : other.outcomes) {
    merge_tally(outcomes[outcome], tally, oddity_samples);
  }
  merge_tally(hits, other.hits, oddity_samples);
}

}  // namespace hashlife
