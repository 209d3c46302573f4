#include "report/search.hpp"

#include <absl/strings/str_format.h>

#include <algorithm>

#include "report/wording.hpp"

namespace hashlife::report {
namespace {

constexpr std::string_view approximations =
    "The histogram counts when each population settles, which can be a little before the lifespan. "
    "The census leaves out patterns that grow or are undecided.";

std::vector<CensusEntry> ranked_census(const SearchSettings& settings,
                                       const SearchResults& results) {
  std::vector<CensusEntry> census;
  census.reserve(results.census.size());
  for (const auto& [apgcode, tally] : results.census) {
    census.push_back({apgcode, common_name(apgcode, settings.rule), tally.count});
  }
  std::ranges::stable_sort(census, std::greater(), &CensusEntry::count);
  return census;
}

Json finds_json(const SearchSettings& settings, const std::vector<Find>& finds,
                const char* value_key = nullptr) {
  Json list = Json::array();
  for (const Find& find : finds) {
    list.push_back({{"soup", find.id}, {"pattern", settings.source_of(find.id)}});
    if (value_key != nullptr) list.back()[value_key] = to_json(Integer(find.value));
  }
  return list;
}

std::string finds_text(const SearchSettings& settings, const std::string& title,
                       const std::vector<Find>& finds) {
  std::string text = finds.empty() ? "" : "\n" + title + "\n";
  for (const Find& find : finds) {
    absl::StrAppendFormat(&text, "%13s  %s\n", grouped(find.value), settings.source_of(find.id));
  }
  return text;
}

std::string census_text(const SearchSettings& settings, const SearchResults& results) {
  constexpr std::size_t commonest = 12;
  constexpr std::size_t rarest = 8;
  const std::vector<CensusEntry> census = ranked_census(settings, results);
  std::string text = census.empty() ? "" : "\nCensus\n";
  for (std::size_t i = 0; i < census.size(); ++i) {
    if (i >= commonest && i + rarest < census.size()) {
      if (i == commonest) {
        text += "          ...  " + grouped(census.size() - commonest - rarest) +
                " more kinds, which --json lists\n";
      }
      continue;
    }
    const CensusEntry& entry = census[i];
    const std::vector<Find>& samples = results.census.at(entry.apgcode).samples;
    const std::string sample =
        i < commonest || samples.empty() ? "" : ", in " + settings.source_of(samples.front().id);
    absl::StrAppendFormat(&text, "%13s  %s%s\n", grouped(entry.count),
                          entry.name.empty() ? entry.apgcode : entry.name, sample);
  }
  return text;
}

std::string histogram_text(const SearchResults& results) {
  std::int64_t tallest = 1;
  for (const auto& [bin, count] : results.histogram) tallest = std::max(tallest, count);
  std::string text = results.histogram.empty() ? "" : "\nLifespans, from\n";
  for (const auto& [bin, count] : results.histogram) {
    const std::string bar(static_cast<std::size_t>((40 * count + tallest - 1) / tallest), '#');
    absl::StrAppendFormat(&text, "%13s  %s %s\n", grouped(bin), bar, grouped(count));
  }
  return text;
}

}  // namespace

Json search_json(const SearchLedger& ledger) {
  const SearchSettings& settings = ledger.settings();
  const SearchResults& results = ledger.results();
  Json json{{"rule", settings.rule.name()},
            {"seed", settings.kind == SearchSettings::Kind::soups ? Json(settings.seed) : Json()},
            {"soups", results.patterns},
            {"complete", !ledger.next_range(0)},
            {"census", Json::array()},
            {"longest", finds_json(settings, results.longest, "lifespan")},
            {"highest_peaks", finds_json(settings, results.highest_peaks, "peak")},
            {"diehards", finds_json(settings, results.diehards, "lifespan")},
            {"histogram", Json::array()},
            {"growing",
             {{"count", results.growing.count},
              {"samples", finds_json(settings, results.growing.samples)}}},
            {"undecided",
             {{"count", results.undecided.count},
              {"samples", finds_json(settings, results.undecided.samples)}}},
            {"approximate", approximations}};
  for (const CensusEntry& entry : ranked_census(settings, results)) {
    json["census"].push_back(to_json(entry));
    json["census"].back()["samples"] =
        finds_json(settings, results.census.at(entry.apgcode).samples);
  }
  for (const auto& [bin, count] : results.histogram) {
    json["histogram"].push_back({{"from", to_json(Integer(bin))},
                                 {"to", to_json(std::max<Integer>(0, Integer(bin) * 2 - 1))},
                                 {"count", count}});
  }
  return json;
}

std::string search_text(const SearchLedger& ledger) {
  const SearchSettings& settings = ledger.settings();
  const SearchResults& results = ledger.results();
  std::string text =
      grouped(results.patterns) +
      (settings.kind == SearchSettings::Kind::soups ? " soups in " : " patterns in ") +
      settings.rule.name() +
      (ledger.next_range(0) ? ", of a search that is not finished.\n" : ".\n");
  for (const auto& [label, tally] :
       {std::pair{"Growing", &results.growing}, {"Undecided", &results.undecided}}) {
    if (!tally->samples.empty()) {
      text += field(label, grouped(tally->count) + ", such as " +
                               settings.source_of(tally->samples.front().id));
    }
  }
  std::string notes(approximations);
  for (std::size_t end = notes.find(". "); end != std::string::npos; end = notes.find(". ")) {
    notes[end + 1] = '\n';
  }
  return text + census_text(settings, results) +
         finds_text(settings, "Longest lifespans", results.longest) +
         finds_text(settings, "Highest peaks", results.highest_peaks) +
         finds_text(settings, "Longest diehards", results.diehards) + histogram_text(results) +
         "\n" + notes + "\n";
}

}  // namespace hashlife::report
