#include "report/analysis_text.hpp"

#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

#include <algorithm>

#include "hashlife/error.hpp"
#include "report/json.hpp"
#include "report/objects_text.hpp"
#include "report/wording.hpp"

namespace hashlife::report {
namespace {

std::string cells(const Integer& count) {
  return grouped(count) + (count == 1 ? " cell" : " cells");
}

/// A field whose items are joined by commas and wrapped.
std::string list_field(std::string_view label, const std::vector<std::string>& items) {
  constexpr std::size_t width = 66;
  std::string text;
  std::string line;
  for (const std::string& item : items) {
    if (!line.empty() && line.size() + item.size() + 2 > width) {
      text += field(std::exchange(label, ""), std::exchange(line, "") + ",");
    }
    line += (line.empty() ? "" : ", ") + item;
  }
  return text + field(label, line);
}

/// A field with a line for each of the first few items.
template <class Item, class Describe>
std::string lines_field(std::string_view label, const std::vector<Item>& items,
                        const Describe& describe) {
  constexpr std::size_t most = 12;
  const std::size_t shown = items.size() <= most ? items.size() : most - 2;
  std::string text;
  for (std::size_t i = 0; i < shown; ++i) text += field(i == 0 ? label : "", describe(items[i]));
  if (shown < items.size()) {
    text += field("", "and " + grouped(items.size() - shown) + " more, which --json lists");
  }
  return text;
}

std::string periodic_phrase(const Periodic& periodic) {
  const Motion& motion = periodic.motion;
  switch (periodic.kind) {
    case Periodic::Kind::still_life: return "is a still life";
    case Periodic::Kind::oscillator: return "is an oscillator of period " + grouped(motion.period);
    case Periodic::Kind::spaceship: break;
  }
  return "is a " + motion.speed() + " spaceship of period " + grouped(motion.period);
}

/// Such as "t^1.5" or "t (log t)^2".
std::string law_phrase(double exponent, int logarithms) {
  std::string power = exponent == 1 ? "t" : absl::StrFormat("t^%g", exponent);
  if (logarithms == 0) return power;
  return (exponent == 0 ? "" : power + " ") +
         (logarithms == 1 ? "log t" : absl::StrFormat("(log t)^%d", logarithms));
}

std::string growth_phrase(const Growth& growth) {
  if (growth.explosive) return "explodes: it grows quadratically, filling space with chaos";
  if (growth.cells_per_generation) {
    return absl::StrFormat("grows by %.6g cells a generation", *growth.cells_per_generation);
  }
  if (growth.quadratic_coefficient) {
    return absl::StrFormat("grows quadratically, as %.6g t^2", *growth.quadratic_coefficient);
  }
  if (growth.sawtooth) {
    return "grows as a sawtooth that keeps returning to " +
           cells(growth.sawtooth->least_population);
  }
  // A proof's description can be cut short by a limit.
  if (growth.order != Growth::Order::other) {
    return growth.order == Growth::Order::linear ? "grows linearly" : "grows quadratically";
  }
  if (!growth.exponent) return "grows, but no law was found for it";
  return (growth.logarithms ? "grows as " : "grows roughly as ") +
         law_phrase(*growth.exponent, growth.logarithms.value_or(0));
}

std::string bouncing_phrase(const Bouncing& bouncing) {
  return std::array{"bounces for ever along a lengthening track, with a bounded population",
                    "grows as a sawtooth", "grows without bound, along a lengthening track"}
      .at(static_cast<std::size_t>(bouncing.population));
}

std::string move_phrase(const Motion& motion) {
  return "(" + motion.dx.str() + ", " + motion.dy.str() + ") in each period, heading " +
         motion.direction();
}

std::string rules_phrase(const RuleRange& rules) {
  return rules.least == rules.greatest ? rules.least + ", and no other totalistic rule"
                                       : "every rule from " + rules.least + " to " + rules.greatest;
}

using Facts = std::vector<std::pair<std::string, std::string>>;

void add_periodic_facts(Facts& facts, const Periodic& periodic) {
  if (periodic.kind == Periodic::Kind::spaceship) {
    facts.emplace_back("Moves", move_phrase(periodic.motion));
  }
  constexpr std::size_t longest_code = 200;
  if (!periodic.apgcode.empty() && periodic.apgcode.size() <= longest_code) {
    facts.emplace_back("Apgcode", periodic.apgcode);
  }
  if (!periodic.symmetry.empty()) facts.emplace_back("Symmetry", periodic.symmetry);
  if (const auto& rules = periodic.totalistic_rules) {
    facts.emplace_back("Works in", rules_phrase(*rules));
  }
  if (periodic.kind == Periodic::Kind::still_life) return;
  if (periodic.mod) facts.emplace_back("Mod", grouped(*periodic.mod));
  if (periodic.rotor && periodic.stator) {
    facts.emplace_back(
        "Rotor", cells(*periodic.rotor) + ", and " + grouped(*periodic.stator) + " in the stator");
  }
  if (periodic.heat) facts.emplace_back("Heat", absl::StrFormat("%.2f", *periodic.heat));
  if (periodic.volatility && periodic.strict_volatility) {
    facts.emplace_back("Volatility", absl::StrFormat("%.2f, strictly %.2f", *periodic.volatility,
                                                     *periodic.strict_volatility));
  }
}

std::string source_phrase(const GrowthSource& source) {
  const Motion& motion = source.motion;
  const std::string period = " of period " + grouped(motion.period);
  const bool moves = !motion.speed().empty();
  std::string kind = source.makes_debris ? "puffer" : "stretcher";
  if (source.makes_ships) kind = source.makes_debris ? "puffer and rake" : "rake";
  if (source.makes_ships && !moves) kind = "gun";
  return moves ? motion.speed() + " " + kind + period + ", heading " + motion.direction()
               : kind + period;
}

void add_sawtooth_facts(Facts& facts, const Sawtooth& sawtooth) {
  constexpr std::size_t most_shown = 5;
  std::string times;
  for (std::size_t i = 0; i < std::min(most_shown, sawtooth.returns.size()); ++i) {
    times += grouped(sawtooth.returns[i]) + "; ";
  }
  facts.emplace_back("Returns", "at generations " + times + "...");
  facts.emplace_back("Teeth", sawtooth.expansion_factor > 0
                                  ? absl::StrFormat("each is %g times as long as the last",
                                                    sawtooth.expansion_factor)
                                  : "their lengths were not seen to keep one ratio");
}

/// What was seen, and how any law was tested.
void add_sample_facts(Facts& facts, const Growth& growth) {
  const Sample& last = growth.samples.back();
  const auto reading = [](const Sample& sample) {
    return abbreviated(sample.population) + " cells at generation " +
           abbreviated(sample.generation);
  };
  const Sample& earlier =
      *std::ranges::lower_bound(growth.samples, last.generation / 16, {}, &Sample::generation);
  facts.emplace_back("Seen", reading(earlier) + ", and " + reading(last));
  if (growth.fitted.empty() || growth.predicted.empty()) return;
  facts.emplace_back("Law", "fitted up to generation " +
                                abbreviated(growth.fitted.back().generation) + ", it predicted " +
                                grouped(growth.predicted.size()) + " later samples");
  if (growth.exponent && !growth.logarithms) {
    facts.emplace_back("", "it may lack a factor that swings, or is as slow as a logarithm");
  }
}

void add_bouncing_facts(Facts& facts, const Bouncing& bouncing,
                        const std::optional<Growth>& growth) {
  facts.emplace_back("Rounds", "each has " + grouped(bouncing.events) +
                                   (bouncing.events == 1 ? " event" : " events") + ", and is " +
                                   grouped(bouncing.factor) + " times as long as the last");
  if (growth) facts.emplace_back("Inferred", "it " + growth_phrase(*growth));
}

bool is_inexact(const Analysis& analysis, std::string_view key) {
  return std::ranges::count(analysis.inexact, key) != 0;
}

/// For what is listed after the facts.
void add_doubts(Facts& facts, const Analysis& analysis) {
  constexpr auto doubts = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"census", "an ov_ object in the census could not be taken apart, and may be several"},
      {"ships", "an ov_ ship may be several ships, which were released earlier"},
      {"ships.released", "a ship was not watched all the way, so its release may be later"},
      {"growth.streams.first_release", "a stream's first release was estimated"},
      {"growth.sources", "the sources, streams and debris are incomplete"},
  });
  std::string label = "Not certain";
  for (const auto& [key, words] : doubts) {
    if (is_inexact(analysis, key)) facts.emplace_back(std::exchange(label, ""), words);
  }
}

void add_growth_facts(Facts& facts, const Growth& growth, bool from_is_sampled) {
  if (growth.from) {
    facts.emplace_back("Regular from", "generation " + grouped(*growth.from) +
                                           (from_is_sampled ? ", in the generations sampled" : ""));
  }
  if (const auto& rules = growth.totalistic_rules) {
    facts.emplace_back("Works in", rules_phrase(*rules));
  }
  if (growth.sawtooth) {
    add_sawtooth_facts(facts, *growth.sawtooth);
  } else if (!growth.samples.empty()) {
    add_sample_facts(facts, growth);
  }
  // Sources that are alike share a line.
  std::vector<std::string> phrases;
  std::ranges::transform(growth.sources, std::back_inserter(phrases), source_phrase);
  std::string label = phrases.size() == 1 ? "Source" : "Sources";
  while (!phrases.empty()) {
    const std::string phrase = phrases.front();
    const std::size_t count = std::erase(phrases, phrase);
    facts.emplace_back(std::exchange(label, ""),
                       phrase + (count > 1 ? " (" + grouped(count) + " of them)" : ""));
  }
  if (const auto& rate = growth.wick_cells_per_generation) {
    facts.emplace_back("Wick", absl::StrFormat("gains %.6g cells a generation", *rate));
  }
  label = "In transit";
  for (const Debris& entry : growth.in_transit) {
    facts.emplace_back(std::exchange(label, ""),
                       "gains " + counted({entry.apgcode, entry.name, entry.count}) + " every " +
                           grouped(entry.period) +
                           " generations; each is destroyed or turned later");
  }
}

/// A field for each period.
std::string debris_fields(const std::vector<Debris>& debris) {
  std::string text;
  std::vector<std::string> items;
  for (auto entry = debris.begin(); entry != debris.end(); ++entry) {
    items.push_back(counted({entry->apgcode, entry->name, entry->count}));
    if (entry + 1 != debris.end() && entry[1].period == entry->period) continue;
    items.front().insert(0, "every " + grouped(entry->period) + " generations: ");
    text += list_field(text.empty() ? "Debris" : "", std::exchange(items, {}));
  }
  return text;
}

}  // namespace

std::string_view name_of(Verdict verdict) {
  return std::array{"settles", "dies", "grows", "undecided", "bounces"}.at(
      static_cast<std::size_t>(verdict));
}

std::string_view name_of(Bouncing::Population population) {
  return std::array{"bounded", "sawtooth", "unbounded"}.at(static_cast<std::size_t>(population));
}

std::string_view name_of(Periodic::Kind kind) {
  return std::array{"still life", "oscillator", "spaceship"}.at(static_cast<std::size_t>(kind));
}

std::string_view name_of(Growth::Order order) {
  return std::array{"linear", "quadratic", "other"}.at(static_cast<std::size_t>(order));
}

McpsEffort mcps_effort_named(const std::string& name) {
  if (name == "none") return McpsEffort::none;
  if (name == "quick") return McpsEffort::quick;
  if (name == "thorough") return McpsEffort::thorough;
  throw InputError("the effort for the MCPS is none, quick or thorough, not '" + name + "'");
}

std::int64_t escaped_gliders(const Analysis& analysis) {
  return std::ranges::count(analysis.ships, "xq4_153", &Ship::apgcode);
}

std::vector<std::pair<std::string_view, std::optional<double>>> ratios(const Analysis& analysis) {
  if (!analysis.lifespan || !analysis.final_population) return {};
  const auto ratio = [](const Integer& a, const Integer& b) {
    return b == 0 ? std::nullopt : std::optional(a.convert_to<double>() / b.convert_to<double>());
  };
  return {{"L/I", ratio(*analysis.lifespan, analysis.initial_population)},
          {"F/I", ratio(*analysis.final_population, analysis.initial_population)},
          {"F/L", ratio(*analysis.final_population, *analysis.lifespan)},
          {"L/MCPS", ratio(*analysis.lifespan, analysis.mcps.value_or(0))}};
}

std::string counted(const CensusEntry& entry) {
  const std::string name = called(entry.name, entry.apgcode);
  const bool plain = name.find_first_not_of("abcdefghijklmnopqrstuvwxyz -RS") == std::string::npos;
  const bool numbered = name.size() > 2 && name.find_first_of("0123456789") == name.size() - 1;
  const bool is_plural = name.ends_with('s') && name.find(" with ") == std::string::npos;
  if (entry.name.empty() || (!plain && !numbered) || is_plural) {
    return (entry.count == 1 ? "one " : grouped(entry.count) + " copies of ") + name;
  }
  if (entry.count == 1) return (name.find_first_of("aeiouR") == 0 ? "an " : "a ") + name;
  std::size_t end = name.size();
  for (const char* const link :
       {" with ", " on ", " and ", " at ", " siamese ", " of ", " bend "}) {
    end = std::min(end, name.find(link));
  }
  std::string head = name.substr(0, end);
  if (head.ends_with("af")) head.replace(head.size() - 1, 1, "ve");
  if (head.ends_with('y') && !head.ends_with("ey")) head.replace(head.size() - 1, 1, "ie");
  if (head.ends_with('x') || head.ends_with("ch") || head.ends_with("sh")) head += 'e';
  return grouped(entry.count) + " " + head + (head.ends_with('S') ? "'s" : "s") + name.substr(end);
}

std::string census_sum(const std::vector<CensusEntry>& census) {
  std::vector<std::string> terms;
  std::ranges::transform(census, std::back_inserter(terms), counted);
  return terms.empty() ? "nothing" : absl::StrJoin(terms, " + ");
}

std::string headline(const Analysis& analysis) {
  if (analysis.periodic) return periodic_phrase(*analysis.periodic);
  if (analysis.bouncing) return bouncing_phrase(*analysis.bouncing);
  if (analysis.growth) return growth_phrase(*analysis.growth);
  if (!analysis.lifespan) return "is undecided: " + analysis.reason;
  const std::string when = " at generation " + grouped(*analysis.lifespan);
  if (analysis.verdict == Verdict::dies) return "dies" + when;
  return "settles" + when + " with " + cells(analysis.final_population.value_or(0));
}

std::string hedged_headline(const Analysis& analysis) {
  return headline(analysis) + (analysis.growth && !analysis.proven ? " (not proven)" : "");
}

Facts facts(const Analysis& analysis, const Rule& rule) {
  Facts facts;
  const Rect box = analysis.initial_bounding_box.value_or(Rect{});
  facts.emplace_back("Start", cells(analysis.initial_population) + " in " + grouped(box.width) +
                                  " x " + grouped(box.height) + ", rule " + printable(rule.name()));
  if (!analysis.proven) {
    facts.emplace_back("Examined",
                       brief(analysis.generations_examined) + " generations" +
                           (analysis.growth ? "; the growth is inferred, not proven" : ""));
  }
  if (analysis.cut_short) {
    facts.emplace_back("Cut short", why_stopped(analysis.stopped_by.value_or(Limit::interrupt)) +
                                        " before this description was complete");
  }
  if (const auto& peak = analysis.peak; peak && !analysis.periodic) {
    facts.emplace_back(analysis.proven ? "Peak" : "Peak so far",
                       cells(peak->population) + " at generation " + grouped(peak->generation) +
                           (peak->exact ? "" : ", of the generations sampled"));
  }
  if (const auto& range = analysis.final_population_range; range && (*range)[0] != (*range)[1]) {
    facts.emplace_back(analysis.periodic ? "Population" : "Afterwards",
                       grouped((*range)[0]) + " to " + cells((*range)[1]));
  }
  if (analysis.cycle_length && !analysis.periodic && analysis.verdict == Verdict::settles) {
    facts.emplace_back("Cycle length", grouped(*analysis.cycle_length));
  }
  std::string quotients;
  for (const auto& [name, value] : ratios(analysis)) {
    if (value) {
      quotients +=
          absl::StrFormat("%s%s %.4g", quotients.empty() ? "" : ", ", std::string(name), *value);
    }
  }
  if (analysis.lifespan.value_or(0) > 0) {
    if (analysis.mcps) facts.emplace_back("MCPS", grouped(*analysis.mcps));
    facts.emplace_back("Ratios", quotients);
  }
  if (analysis.periodic) add_periodic_facts(facts, *analysis.periodic);
  if (analysis.bouncing) add_bouncing_facts(facts, *analysis.bouncing, analysis.growth);
  if (analysis.growth) {
    add_growth_facts(facts, *analysis.growth,
                     is_inexact(analysis, "growth") || is_inexact(analysis, "growth.from"));
  }
  add_doubts(facts, analysis);
  return facts;
}

std::string ship_phrase(const Ship& ship) {
  return called(ship.name, ship.apgcode) + " heading " + ship.motion.direction() + " from (" +
         ship.position.x.str() + ", " + ship.position.y.str() + ")" + track_phrase(ship.track);
}

std::string stream_phrase(const Stream& stream) {
  return called(stream.name, stream.apgcode) + " heading " + stream.motion.direction() +
         " on lane " + stream.lane.str() + ", every " + grouped(stream.period) +
         " generations from generation " + grouped(stream.first_release);
}

std::string full_report(const Analysis& analysis, std::string_view source, const Rule& rule) {
  std::string text = std::string(source) + " " + headline(analysis) +
                     (analysis.proven ? " (proven).\n\n" : ".\n\n");
  for (const auto& [label, value] : facts(analysis, rule)) text += field(label, value);
  if (analysis.census && !analysis.census->empty()) {
    std::vector<std::string> items;
    std::ranges::transform(*analysis.census, std::back_inserter(items), counted);
    const CensusEntry& first = analysis.census->front();
    const bool said_already =
        analysis.periodic && items.size() == 1 && first.count == 1 && first.name.empty();
    if (!said_already) text += list_field("Census", items);
  }
  if (!analysis.periodic && !analysis.ships.empty()) {
    const std::size_t width = grouped(analysis.ships.back().released).size();
    text += lines_field("Released at", analysis.ships, [&](const Ship& ship) {
      return absl::StrFormat("%*s  %s", width, grouped(ship.released), ship_phrase(ship));
    });
  }
  if (analysis.growth) {
    text += lines_field("Streams", analysis.growth->streams, stream_phrase);
    text += debris_fields(analysis.growth->debris);
  }
  return text;
}

}  // namespace hashlife::report
