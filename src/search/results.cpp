#include "search/results.hpp"

#include <algorithm>

namespace hashlife {
namespace {

void merge_finds(std::vector<Find>& list, const std::vector<Find>& more, std::size_t places) {
  for (const Find& find : more) insert_find(list, find, places);
}

}  // namespace

void merge_tally(Tally& tally, const Tally& more, std::size_t places) {
  tally.count += more.count;
  merge_finds(tally.samples, more.samples, places);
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
}

}  // namespace hashlife
