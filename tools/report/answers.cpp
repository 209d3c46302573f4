#include "report/answers.hpp"

#include "report/analysis_text.hpp"
#include "report/wording.hpp"

namespace hashlife::report {
namespace {

Json census_list(const std::vector<CensusEntry>& census) {
  Json list = Json::array();
  for (const CensusEntry& entry : census) list.push_back(to_json(entry));
  return list;
}

Json signal_json(const Signal& signal) {
  return {{"name", text_or_null(signal.name)},
          {"apgcode", text_or_null(signal.apgcode)},
          {"direction", text_or_null(signal.direction)},
          {"bounding_box", to_json(signal.bounding_box)}};
}

std::string signal_phrase(const Signal& signal) {
  const std::string name = called(signal.name, signal.apgcode);
  return (name.empty() ? "active region" : name) + " at (" + signal.bounding_box.x.str() + ", " +
         signal.bounding_box.y.str() + ")" +
         (signal.direction.empty() ? "" : " heading " + signal.direction);
}

std::string turn_phrase(const std::optional<int>& turn) {
  if (!turn) return "";
  if (*turn == 0) return ", straight on";
  if (*turn == 180) return ", turned back";
  return ", turned " + std::to_string(std::abs(*turn)) + " degrees " +
         (*turn < 0 ? "left" : "right");
}

}  // namespace

Json event_json(const Integer& generation, const Integer& start) {
  return {{"generation", to_json(generation)},
          {"absolute_generation", to_json(start + generation)},
          {"proven", true},
          {"generations_examined", to_json(generation)},
          {"stopped_by", nullptr}};
}

std::string event_line(const Integer& generation, const Integer& start) {
  return "Generation " + grouped(generation) +
         (start == 0 ? "" : " (" + grouped(start + generation) + " by the pattern's own count)") +
         "\n";
}

Json to_json(const WhenEnding& ending) {
  // How far it had looked when a proof came depends on the clock, and says nothing.
  return {
      {"generation", nullptr},
      {"absolute_generation", nullptr},
      {"proven", ending.never_again},
      {"generations_examined", ending.never_again ? Json() : to_json(ending.generations_examined)},
      {"stopped_by", ending.stopped_by ? Json(name_of_limit(*ending.stopped_by)) : Json()}};
}

std::string ending_line(const WhenEnding& ending, bool found_any) {
  if (!ending.stopped_by) return found_any ? "Never again (proven).\n" : "Never (proven).\n";
  const std::string cause = why_stopped(*ending.stopped_by);
  if (ending.generations_examined < 0) return "Not known: " + cause + ".\n";
  return (found_any ? "Not again by generation " : "Not by generation ") +
         brief(ending.generations_examined) + ": " + cause + ".\n";
}

Json to_json(const Recipe& recipe) {
  Json json{{"bounding_box", to_json(recipe.pattern.bounding_box())},
            {"gliders", recipe.cost},
            {"ships", census_list(recipe.ships)},
            {"target", census_list(recipe.target)},
            {"rewindable", !recipe.rewinds_only},
            {"rewinds_only", to_json(recipe.rewinds_only)}};
  const Json fate = to_json(recipe.result, "", recipe.pattern.rule());
  for (const char* const key :
       {"verdict", "proven", "reason", "inexact", "lifespan", "census", "growth"}) {
    json[key] = fate[key];
  }
  return json;
}

std::string recipe_line(const Recipe& recipe) {
  const Rect box = recipe.pattern.bounding_box().value_or(Rect{});
  const Analysis& fate = recipe.result;
  const std::string result =
      fate.census && fate.lifespan
          ? census_sum(*fate.census) + " at generation " + grouped(*fate.lifespan)
          : "a pattern that " + hedged_headline(fate);
  return "At (" + box.x.str() + ", " + box.y.str() + "): " + census_sum(recipe.ships) +
         (recipe.target.empty() ? "" : " + " + census_sum(recipe.target)) + " -> " + result +
         (recipe.rewinds_only
              ? "; rewinds only to generation " + grouped(-Integer(*recipe.rewinds_only))
              : "; rewinds for ever") +
         "\n";
}

Json to_json(const Conduit& conduit) {
  Json outputs = Json::array();
  for (const ConduitOutput& output : conduit.outputs) {
    Json& entry = outputs.emplace_back(signal_json(output.signal));
    entry["delay"] = output.delay;
    entry["turn"] = output.turn ? Json(*output.turn) : Json();
    entry["flipped"] = output.flipped ? Json(*output.flipped) : Json();
  }
  return {{"input", signal_json(conduit.input)},
          {"outputs", outputs},
          {"delay", conduit.outputs.empty() ? Json() : Json(conduit.outputs.front().delay)},
          {"recovers", conduit.recovers},
          {"inputs_per_cycle", conduit.recovers ? Json(conduit.inputs_per_cycle) : Json()},
          {"period", conduit.period},
          {"repeat_time", conduit.repeat_time ? Json(*conduit.repeat_time) : Json()},
          {"dependent_repeat_time",
           conduit.dependent_repeat_time ? Json(*conduit.dependent_repeat_time) : Json()}};
}

std::string conduit_text(const Conduit& conduit) {
  std::string text = field("Input", signal_phrase(conduit.input));
  if (conduit.outputs.empty()) {
    text += field("Outputs", conduit.recovers ? "none" : "none were found");
  }
  std::string label = conduit.outputs.size() == 1 ? "Output" : "Outputs";
  for (const ConduitOutput& output : conduit.outputs) {
    text +=
        field(std::exchange(label, ""), signal_phrase(output.signal) + turn_phrase(output.turn) +
                                            (output.flipped.value_or(false) ? ", flipped" : "") +
                                            ", after " + grouped(output.delay) + " generations");
  }
  if (!conduit.recovers) return text + field("Catalysts", "were not seen to recover");
  text += field("Catalysts",
                conduit.inputs_per_cycle == 1
                    ? "recover"
                    : "recover after every " + grouped(conduit.inputs_per_cycle) + " inputs");
  const std::string steps =
      conduit.period == 1 ? ""
                          : ", in multiples of the catalysts' period of " + grouped(conduit.period);
  text += field("Repeat time", conduit.repeat_time
                                   ? grouped(*conduit.repeat_time) + steps
                                   : "none: a second input fails however late it comes");
  if (const auto& other = conduit.dependent_repeat_time; other && other != conduit.repeat_time) {
    text += field("", grouped(*other) + " if the output's first glider is suppressed");
  }
  return text;
}

}  // namespace hashlife::report
