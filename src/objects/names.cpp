#include "objects/names.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "base/strings.hpp"
#include "hashlife/analysis.hpp"
#include "hashlife/search.hpp"

namespace hashlife {
namespace {

using CodeAndName = std::pair<std::string_view, std::string_view>;

constexpr auto common_names = std::to_array<CodeAndName>({
    {"xs4_33", "block"},
    {"xs4_252", "tub"},
    {"xs5_253", "boat"},
    {"xs6_696", "beehive"},
    {"xs6_356", "ship"},
    {"xs6_25a4", "barge"},
    {"xs6_39c", "aircraft carrier"},
    {"xs6_bd", "snake"},
    {"xs7_2596", "loaf"},
    {"xs7_25ac", "long boat"},
    {"xs7_178c", "eater 1"},
    {"xs7_3lo", "long snake"},
    {"xs8_6996", "pond"},
    {"xs8_69ic", "mango"},
    {"xs8_25ak8", "long barge"},
    {"xs8_35ac", "long ship"},
    {"xs8_3pm", "shillelagh"},
    {"xs8_178k8", "tub with tail"},
    {"xs8_312ko", "canoe"},
    {"xs9_31ego", "integral sign"},
    {"xs9_4aar", "hat"},
    {"xs9_178ko", "trans-boat with tail"},
    {"xs9_178kc", "cis-boat with tail"},
    {"xs9_25ako", "very long boat"},
    {"xs10_g8o652z01", "boat-tie"},
    {"xs10_35ako", "very long ship"},
    {"xs10_32qr", "block on table"},
    {"xs11_g8o652z11", "boat tie ship"},
    {"xs11_g0s453z11", "elevener"},
    {"xs12_g8o653z11", "ship-tie"},
    {"xs12_raar", "table on table"},
    {"xs14_g88m952z121", "half-bakery"},
    {"xs14_69bqic", "paperclip"},
    {"xs14_g88b96z123", "big S"},
    {"xs14_69bo8a6", "fourteener"},
    {"xs16_g88m996z1221", "bi-pond"},
    {"xs17_2ege1ege2", "twin hat"},
    {"xs18_rhe0ehr", "dead spark coil"},
    {"xp2_7", "blinker"},
    {"xp2_7e", "toad"},
    {"xp2_318c", "beacon"},
    {"xp2_2a54", "clock"},
    {"xp2_31ago", "bipole"},
    {"xp2_rhewehr", "spark coil"},
    {"xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"},
    {"xp4_37bkic", "mold"},
    {"xp8_gk2gb3z11", "figure eight"},
    {"xp15_4r4z4r4", "pentadecathlon"},
    {"xq4_153", "glider"},
    {"xq4_6frc", "lightweight spaceship"},
    {"xq4_27dee6", "middleweight spaceship"},
    {"xq4_27deee6", "heavyweight spaceship"},
});

/// These are read, but never printed.
constexpr auto short_names = std::to_array<CodeAndName>({
    {"xs6_39c", "carrier"},
    {"xs7_178c", "eater"},
    {"xq4_6frc", "LWSS"},
    {"xq4_27dee6", "MWSS"},
    {"xq4_27deee6", "HWSS"},
});

}  // namespace

std::string common_name(std::string_view apgcode, const Rule& rule) {
  const auto* const found = std::ranges::find(common_names, apgcode, &CodeAndName::first);
  const bool known = found != common_names.end() && rule.table() == Rule().table();
  return std::string(known ? found->second : "");
}

std::string apgcode_named(std::string_view name) {
  const auto letters = [](std::string_view text) {
    std::string kept = to_lower(text);
    std::erase_if(kept, [](char c) { return c == '-' || c == ' '; });
    return kept;
  };
  using Names = std::span<const CodeAndName>;
  const std::string wanted = letters(name);
  for (const Names names : {Names(common_names), Names(short_names)}) {
    for (const auto& [apgcode, known] : names) {
      if (letters(known) == wanted) return std::string(apgcode);
    }
  }
  return "";
}

std::string oversized_apgcode(bool moves, const Integer& period, const Integer& population) {
  if (moves) return "ov_q" + period.str();
  return period == 1 ? "ov_s" + population.str() : "ov_p" + period.str();
}

}  // namespace hashlife
