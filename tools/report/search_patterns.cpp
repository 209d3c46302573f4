#include "report/search_patterns.hpp"

#include <filesystem>

#include "hashlife/error.hpp"

namespace hashlife::report {

void set_search_patterns(SearchSettings& settings,
                         const std::vector<std::variant<Pattern, std::string>>& given,
                         const std::function<Pattern(const std::string&)>& load) {
  std::optional<Rule> rule;
  for (const std::variant<Pattern, std::string>& item : given) {
    const auto* const source = std::get_if<std::string>(&item);
    std::error_code ignored;
    // The object goes before a built-in pattern of its name, which would bring a rule.
    const std::string code = source == nullptr || std::filesystem::is_regular_file(*source, ignored)
                                 ? ""
                                 : apgcode_named(*source);
    const Pattern& pattern = settings.patterns.emplace_back(
        source == nullptr ? std::get<Pattern>(item) : load(code.empty() ? *source : code));
    if (!code.empty() || settings.reading.rule) continue;
    if (rule.value_or(pattern.rule()) != pattern.rule()) {
      throw InputError("the patterns have different rules; choose one for the search");
    }
    rule = pattern.rule();
  }
  settings.rule = rule.value_or(settings.rule);
}

}  // namespace hashlife::report
