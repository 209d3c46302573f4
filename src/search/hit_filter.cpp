#include "search/hit_filter.hpp"

#include "base/strings.hpp"
#include "candidates/shapes.hpp"
#include "formats/apgcode.hpp"
#include "hashlife/error.hpp"
#include "objects/recogniser.hpp"

namespace hashlife {
namespace {

bool is_family(std::string_view code) {
  const std::string_view kind = code.substr(0, 2);
  return (kind == "xs" || kind == "xp" || kind == "xq" || kind == "yl") &&
         (code.size() == 2 || all_digits(code.substr(2)));
}

}  // namespace

std::string wanted_code(const SearchSettings& settings) {
  const std::string named = apgcode_named(settings.containing);
  const std::string& code = named.empty() ? settings.containing : named;
  if (code.empty()) return code;
  if (settings.rule.grid()) throw InputError("objects are not told apart on a bounded grid");
  if (is_family(code)) return code;
  if (!looks_like_apgcode(code) || code.starts_with("zz")) {
    throw InputError(quote(code) + " is no apgcode of an object, common name, or family like xp15");
  }
  if (!code.starts_with('x')) return code;

  const Pattern object =
      parse(Universe({0, 1}), code, {Format::apgcode, settings.rule}, quote(code)).pattern;
  const Cells cells = searchable_cells(object, settings.rule);
  ObjectRecogniser recogniser(settings.rule, false);
  Effort effort{Time{1} << 16, ObjectRecogniser::max_cycle_cells};
  std::vector<Object> parts;
  if (cells.empty() || !recogniser.identify(cells, 0, effort, parts)) {
    throw InputError(quote(code) + " does not repeat in " + settings.rule.name());
  }
  const std::string& first = recogniser.apgcode(*parts.front().species);
  if (parts.size() > 1) {
    throw InputError(quote(code) + " counts as " + std::to_string(parts.size()) +
                     " objects, such as " + first);
  }
  return first;
}

bool is_wanted(std::string_view code, std::string_view wanted) {
  return code.starts_with(wanted) &&
         (code.size() == wanted.size() || wanted.size() == 2 || code[wanted.size()] == '_');
}

}  // namespace hashlife
