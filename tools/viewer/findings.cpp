#include "viewer/findings.hpp"

#include <absl/strings/str_cat.h>

#include <algorithm>

#include "hashlife/error.hpp"
#include "report/analysis_text.hpp"
#include "report/objects_text.hpp"
#include "report/plot.hpp"
#include "report/wording.hpp"

namespace hashlife::viewer {
namespace {

/// With `start` added to each generation that the headline, the facts or a phrase names.
Analysis renumbered(Analysis analysis, const Integer& start) {
  if (analysis.lifespan) *analysis.lifespan += start;
  if (analysis.peak) analysis.peak->generation += start;
  if (std::optional<Growth>& growth = analysis.growth; growth) {
    if (std::optional<Integer>& from = growth->from; from) *from += start;
    for (Stream& stream : growth->streams) stream.first_release += start;
    for (auto* const samples : {&growth->samples, &growth->fitted, &growth->predicted}) {
      for (Sample& sample : *samples) sample.generation += start;
    }
    if (std::optional<Sawtooth>& sawtooth = growth->sawtooth; sawtooth) {
      for (Integer& time : sawtooth->returns) time += start;
    }
  }
  for (Ship& ship : analysis.ships) {
    if (ship.track) ship.track->timing += start;
  }
  return analysis;
}

/// Its limits are not the command line's, and the user has not typed them.
std::string why_cut_short(std::optional<Limit> limit, std::size_t memory_bytes) {
  if (limit == Limit::interrupt) return "it was cancelled before this description was complete";
  const std::string allowance = limit == Limit::memory
                                    ? report::grouped(memory_bytes >> 20) + " MiB of memory"
                                    : absl::StrCat(AnalysisOptions().timeout.count(), " seconds");
  return "the rest of this description needs more than the " + allowance +
         " that an analysis has here";
}

}  // namespace

report::Json findings(const Analysis& analysis, const Pattern& start, const std::string& name,
                      std::size_t memory_bytes) {
  const Integer& first = start.generation();
  const Analysis shown = renumbered(analysis, first);
  std::string headline = report::headline(shown);
  auto facts = report::facts(shown, start.rule());
  for (auto& [label, fact] : facts) {
    if (label == "Cut short") fact = why_cut_short(analysis.stopped_by, memory_bytes);
  }
  if (first != 0) {
    // These compare a seed with its lifespan, and a later generation is no seed.
    std::erase_if(facts, [](const auto& fact) { return fact.first == "Ratios"; });
    // It may have happened at any time until now.
    if (analysis.lifespan == 0 && !analysis.periodic) {
      headline = (analysis.verdict == Verdict::dies ? "has died" : "has settled") +
                 std::string(" by generation ") + report::grouped(first);
    }
  }
  report::Json json = report::to_json(analysis, name, start.rule());
  json["start"] = report::to_json(first);
  json["headline"] = headline;
  json["facts"] = facts;
  const std::optional<std::string> plot = report::plot_of_inference(analysis, "Growth");
  json["plot"] = plot ? report::Json(*plot) : report::Json();
  for (std::size_t i = 0; i < json["ships"].size(); ++i) {
    json["ships"][i]["phrase"] = report::ship_phrase(shown.ships.at(i));
  }
  if (const std::optional<Growth>& growth = shown.growth) {
    for (std::size_t i = 0; const Stream& stream : growth->streams) {
      json["growth"]["streams"][i++]["phrase"] = report::stream_phrase(stream);
    }
  }
  return json;
}

report::Json objects_in(const Pattern& pattern, const Rect& area, const std::string& only) {
  constexpr std::size_t most = 5000;
  report::Json objects = report::Json::array();
  const auto add = [&](const ListedObject& object) {
    objects.push_back({{"apgcode", report::text_or_null(object.apgcode)},
                       {"bounding_box", report::to_json(object.bounding_box)},
                       {"phrase", report::object_phrase(object)}});
    return objects.size() < most;
  };
  Control control;
  control.deadline = std::chrono::steady_clock::now() + std::chrono::seconds(2);
  const bool stopped =
      !pattern.crop(area).empty() && list_objects(pattern, {only, area}, add, control).stopped;
  return {{"whole", !stopped && objects.size() < most}, {"objects", objects}};
}

Motion motion_to_follow(const Analysis& analysis) {
  std::vector<Motion> motions;
  if (analysis.periodic) {
    motions.push_back(analysis.periodic->motion);
  } else if (analysis.growth) {
    for (const GrowthSource& source : analysis.growth->sources) motions.push_back(source.motion);
  } else {
    for (const Ship& ship : analysis.ships) motions.push_back(ship.motion);
  }
  std::erase_if(motions, [](const Motion& motion) { return motion.dx == 0 && motion.dy == 0; });
  if (motions.empty()) throw InputError("no ship was found; select one to follow it");
  const Motion first = motions[0];
  const bool together = std::ranges::all_of(motions, [&](const Motion& motion) {
    return motion.dx * first.period == first.dx * motion.period &&
           motion.dy * first.period == first.dy * motion.period;
  });
  if (!together) throw InputError("the ships go different ways; select one to follow it");
  return first;
}

}  // namespace hashlife::viewer
