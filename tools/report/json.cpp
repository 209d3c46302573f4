#include "report/json.hpp"

#include "hashlife/digest.hpp"
#include "report/analysis_text.hpp"
#include "report/objects_text.hpp"
#include "report/wording.hpp"

namespace hashlife::report {
namespace {

Json number_or_null(const std::optional<double>& number) { return number ? Json(*number) : Json(); }

Json count_or_null(const std::optional<std::int64_t>& count) {
  return count ? Json(*count) : Json();
}

void spell_big_integers(Json& json) {
  if (json.is_binary()) {
    json = big_integer_text(json);
  } else if (json.is_structured()) {
    for (Json& item : json) spell_big_integers(item);
  }
}

void add_motion(Json& json, const Motion& motion) {
  json["period"] = to_json(motion.period);
  json["dx"] = to_json(motion.dx);
  json["dy"] = to_json(motion.dy);
  json["speed"] = text_or_null(motion.speed());
}

void add_track(Json& json, const std::optional<Track>& track) {
  json["lane"] = track ? to_json(track->lane) : Json();
  json["timing"] = track ? to_json(track->timing) : Json();
  json["symmetry"] = track ? Json(name_of(track->symmetry)) : Json();
  json["offset"] = track ? Json(track->offset) : Json();
  const std::optional<Track::Colour> colour = track ? track->colour : std::nullopt;
  json["colour"] = colour ? Json(name_of(*colour)) : Json();
}

Json ship_json(const Ship& ship) {
  Json json{{"apgcode", ship.apgcode},
            {"name", text_or_null(ship.name)},
            {"released", to_json(ship.released)},
            {"direction", ship.motion.direction()}};
  add_motion(json, ship.motion);
  json["x"] = to_json(ship.position.x);
  json["y"] = to_json(ship.position.y);
  add_track(json, ship.track);
  return json;
}

void add_rule_ranges(Json& json, const std::optional<RuleRange>& totalistic,
                     const std::optional<RuleRange>& isotropic) {
  const auto add_range = [&](const std::string& noun, const std::optional<RuleRange>& range) {
    json["least_" + noun] = range ? Json(range->least) : Json();
    json["greatest_" + noun] = range ? Json(range->greatest) : Json();
  };
  add_range("rule", totalistic);
  add_range("isotropic_rule", isotropic);
}

Json periodic_json(const Periodic& periodic) {
  Json json{{"kind", name_of(periodic.kind)}};
  add_motion(json, periodic.motion);
  json["apgcode"] = text_or_null(periodic.apgcode);
  json["heat"] = number_or_null(periodic.heat);
  json["volatility"] = number_or_null(periodic.volatility);
  json["mod"] = count_or_null(periodic.mod);
  json["rotor"] = count_or_null(periodic.rotor);
  json["stator"] = count_or_null(periodic.stator);
  json["strict_volatility"] = number_or_null(periodic.strict_volatility);
  json["envelope"] = to_json(periodic.envelope);
  json["symmetry"] = text_or_null(periodic.symmetry);
  add_rule_ranges(json, periodic.totalistic_rules, periodic.isotropic_rules);
  return json;
}

Json growth_json(const Growth& growth) {
  Json json{{"order", name_of(growth.order)},
            {"cells_per_generation", number_or_null(growth.cells_per_generation)},
            {"quadratic_coefficient", number_or_null(growth.quadratic_coefficient)},
            {"period", nullptr},
            {"dx", nullptr},
            {"dy", nullptr},
            {"speed", nullptr},
            {"from", to_json(growth.from)},
            {"streams", Json::array()},
            {"sources", Json::array()},
            {"debris", Json::array()},
            {"in_transit", Json::array()},
            {"wick_cells_per_generation", number_or_null(growth.wick_cells_per_generation)},
            {"law", nullptr},
            {"exponent", number_or_null(growth.exponent)},
            {"logarithms", growth.logarithms ? Json(*growth.logarithms) : Json()},
            {"explosive", growth.explosive},
            {"sawtooth", nullptr}};
  if (growth.source) add_motion(json, *growth.source);
  add_rule_ranges(json, growth.totalistic_rules, growth.isotropic_rules);
  for (const Stream& stream : growth.streams) {
    json["streams"].push_back({{"apgcode", stream.apgcode},
                               {"name", text_or_null(stream.name)},
                               {"direction", stream.motion.direction()},
                               {"speed", stream.motion.speed()},
                               {"period", to_json(stream.period)},
                               {"first_release", to_json(stream.first_release)},
                               {"x", to_json(stream.position.x)},
                               {"y", to_json(stream.position.y)},
                               {"lane", to_json(stream.lane)}});
  }
  for (const GrowthSource& source : growth.sources) {
    Json& entry = json["sources"].emplace_back(Json::object());
    add_motion(entry, source.motion);
    entry["bounding_box"] = to_json(source.bounding_box);
    entry["makes_ships"] = source.makes_ships;
    entry["makes_debris"] = source.makes_debris;
  }
  const auto add_debris = [](Json& list, const std::vector<Debris>& entries) {
    for (const Debris& debris : entries) {
      list.push_back({{"apgcode", debris.apgcode},
                      {"name", text_or_null(debris.name)},
                      {"count", debris.count},
                      {"period", to_json(debris.period)}});
    }
  };
  add_debris(json["debris"], growth.debris);
  add_debris(json["in_transit"], growth.in_transit);
  if (const auto& law = growth.law) {
    json["law"] = {{"start", to_json(law->start)},
                   {"period", to_json(law->period)},
                   {"terms", Json::array({to_json(law->terms[0]), to_json(law->terms[1]),
                                          to_json(law->terms[2])})}};
  }
  if (const auto& sawtooth = growth.sawtooth) {
    const double factor = sawtooth->expansion_factor;
    json["sawtooth"] = {{"least_population", to_json(sawtooth->least_population)},
                        {"expansion_factor", factor > 0 ? Json(factor) : Json()},
                        {"returns", Json::array()}};
    for (const Integer& time : sawtooth->returns) {
      json["sawtooth"]["returns"].push_back(to_json(time));
    }
  }
  return json;
}

}  // namespace

std::string why_stopped(Limit limit) {
  if (limit == Limit::interrupt) return "it was interrupted";
  return std::string("the limit on ") + name_of_limit(limit) + " was reached";
}

const char* name_of_limit(Limit limit) {
  switch (limit) {
    case Limit::generations: return "generations";
    case Limit::time: return "time";
    case Limit::interrupt: return "interrupt";
    case Limit::memory: break;
  }
  return "memory";
}

Json to_json(const Integer& number) {
  if (abs(number) <= std::int64_t{1} << 53) return number.convert_to<std::int64_t>();
  const std::string digits = number.str();
  return Json::binary(std::vector<std::uint8_t>(digits.begin(), digits.end()));
}

std::string big_integer_text(const Json& json) {
  return {json.get_binary().begin(), json.get_binary().end()};
}

Json to_json(const Rect& box) {
  return {{"x", to_json(box.x)},
          {"y", to_json(box.y)},
          {"width", to_json(box.width)},
          {"height", to_json(box.height)}};
}

Json to_json(const Pattern& pattern) {
  Json states;
  if (pattern.rule().states() > 2) {
    states = Json::object();
    for (int state = 0; const Integer& count : pattern.state_counts()) {
      if (count != 0) states[std::to_string(state)] = to_json(count);
      ++state;
    }
  }
  return {{"rule", pattern.rule().name()},
          {"generation", to_json(pattern.generation())},
          {"population", to_json(pattern.population())},
          {"bounding_box", to_json(pattern.bounding_box())},
          {"states", states}};
}

Json to_json(const Document& document) {
  Json json{{"format", format_name(document.format)},
            {"name", text_or_null(document.metadata.name)},
            {"author", text_or_null(document.metadata.author)}};
  json.update(to_json(document.pattern));
  json["digest"] = digest(document.pattern);
  json["comments"] = document.metadata.comments;
  return json;
}

Json to_json(const CensusEntry& entry) {
  return {{"apgcode", entry.apgcode}, {"name", text_or_null(entry.name)}, {"count", entry.count}};
}

Json to_json(const ListedObject& object) {
  Json json{{"apgcode", text_or_null(object.apgcode)},
            {"name", text_or_null(object.name)},
            {"bounding_box", to_json(object.bounding_box)},
            {"population", object.population}};
  const std::optional<Motion>& motion = object.motion;
  json["direction"] = motion ? text_or_null(motion->direction()) : Json();
  for (const char* const key : {"period", "dx", "dy", "speed"}) json[key] = nullptr;
  if (motion) add_motion(json, *motion);
  add_track(json, object.track);
  return json;
}

Json to_json(const Match& match) {
  return {{"x", to_json(match.position.x)},
          {"y", to_json(match.position.y)},
          {"symmetry", name_of(match.symmetry)},
          {"phase", match.phase}};
}

Json summary_json(const Matches& matches) {
  return {{"count", to_json(matches.count())}, {"period", count_or_null(matches.period())}};
}

Json to_json(const Analysis& analysis, const std::string& source, const Rule& rule) {
  Json json{{"source", source},
            {"rule", rule.name()},
            {"verdict", name_of(analysis.verdict)},
            {"proven", analysis.proven},
            {"reason", text_or_null(analysis.reason)},
            {"generations_examined", to_json(analysis.generations_examined)},
            {"lifespan", to_json(analysis.lifespan)},
            {"initial_population", to_json(analysis.initial_population)},
            {"initial_bounding_box", to_json(analysis.initial_bounding_box)},
            {"final_population", to_json(analysis.final_population)}};
  for (const char* const key : {"final_population_range", "ratios", "peak", "census",
                                "escaped_gliders", "ships", "periodic", "growth", "bouncing"}) {
    json[key] = nullptr;
  }
  json["cycle_length"] = to_json(analysis.cycle_length);
  json["inexact"] = analysis.inexact;
  json["cut_short"] = analysis.cut_short;
  json["stopped_by"] = analysis.stopped_by ? Json(name_of_limit(*analysis.stopped_by)) : Json();
  json["mcps"] = count_or_null(analysis.mcps);
  if (const auto& range = analysis.final_population_range) {
    json["final_population_range"] = Json::array({to_json((*range)[0]), to_json((*range)[1])});
  }
  for (const auto& [name, value] : ratios(analysis)) {
    json["ratios"][std::string(name)] = number_or_null(value);
  }
  if (const auto& peak = analysis.peak) {
    json["peak"] = {{"population", to_json(peak->population)},
                    {"generation", to_json(peak->generation)},
                    {"exact", peak->exact}};
  }
  if (analysis.census) {
    json["census"] = Json::array();
    json["ships"] = Json::array();
    for (const CensusEntry& entry : *analysis.census) json["census"].push_back(to_json(entry));
    for (const Ship& ship : analysis.ships) json["ships"].push_back(ship_json(ship));
    json["escaped_gliders"] = escaped_gliders(analysis);
  }
  if (analysis.periodic) json["periodic"] = periodic_json(*analysis.periodic);
  if (analysis.growth) json["growth"] = growth_json(*analysis.growth);
  if (const auto& bouncing = analysis.bouncing) {
    json["bouncing"] = {{"factor", to_json(bouncing->factor)},
                        {"events", bouncing->events},
                        {"population", name_of(bouncing->population)}};
  }
  return json;
}

Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

std::string json_line(Json json) {
  spell_big_integers(json);
  const std::string line = json.dump(-1, ' ', false, Json::error_handler_t::replace);
  // JSON lets some control characters stand, which a terminal would obey.
  const bool escape_all = printable(line) != line;
  return (escape_all ? json.dump(-1, ' ', true, Json::error_handler_t::replace) : line) + '\n';
}

}  // namespace hashlife::report
