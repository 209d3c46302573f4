#include "python/bridge.hpp"
#include "report/search.hpp"

namespace hashlife {

// Results travel between a cluster's machines, which all run the same version, as JSON.
// NOLINTBEGIN(misc-use-internal-linkage): the JSON library finds these by their namespace.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Find, number, id, value)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Tally, count, samples)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SearchResults, patterns, census, longest, highest_peaks,
                                   diehards, histogram, growing, undecided)
// NOLINTEND(misc-use-internal-linkage)

namespace python {
namespace {

using Span = std::pair<std::int64_t, std::int64_t>;

SearchSettings settings_of(const py::dict& given) {
  SearchSettings settings;
  const auto take = [&]<class T>(const char* key, T& value) { value = given[key].cast<T>(); };
  settings.kind = static_cast<SearchSettings::Kind>(given["kind"].cast<int>());
  settings.rule = Rule(given["rule"].cast<std::string>());
  take("seed", settings.seed);
  take("soups", settings.soups);
  take("width", settings.width);
  take("height", settings.height);
  take("density", settings.density);
  take("symmetry", settings.symmetry);
  take("cells", settings.cells);
  take("top", settings.top);
  return settings;
}

struct OpenSearch {
  OpenSearch(const py::dict& given, const std::optional<std::filesystem::path>& database)
      : ledger(std::make_unique<SearchLedger>(settings_of(given), database)) {}

  std::unique_ptr<SearchLedger> ledger;
};

}  // namespace

void bind_search(py::module_& module) {
  py::class_<OpenSearch>(module, "Ledger")
      .def(py::init<const py::dict&, const std::optional<std::filesystem::path>&>())
      .def("close",
           [](OpenSearch& self) {
             self.ledger = std::make_unique<SearchLedger>(self.ledger->settings());
           })
      .def("run",
           [](OpenSearch& self, unsigned threads) {
             interruptibly(
                 [&](const Control& control) { return search(*self.ledger, threads, control); });
           })
      .def("next_range",
           [](const OpenSearch& self, std::int64_t from) {
             const std::optional<Range> range = self.ledger->next_range(from);
             return range ? std::optional(Span{range->first, range->end}) : std::nullopt;
           })
      .def("add",
           [](OpenSearch& self, Span range, const std::string& results) {
             self.ledger->add({range.first, range.second},
                              nlohmann::json::parse(results).get<SearchResults>());
           })
      .def("progress",
           [](const OpenSearch& self) {
             return Span{self.ledger->work_done(), self.ledger->work_in_all()};
           })
      .def("lifespan_to_beat",
           [](const OpenSearch& self) { return self.ledger->lifespan_to_beat(); })
      .def("results",
           [](const OpenSearch& self) { return to_python(report::search_json(*self.ledger)); });

  module.def("search_range", [](const py::dict& given, Span range, std::int64_t lifespan_to_beat) {
    const SearchSettings settings = settings_of(given);
    const auto results = interruptibly([&](const Control& control) {
      return search_range(settings, {range.first, range.second}, lifespan_to_beat, control);
    });
    return nlohmann::json(results.value_or(SearchResults())).dump();
  });
}

}  // namespace python
}  // namespace hashlife
