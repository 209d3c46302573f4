#include "python/bridge.hpp"
#include "report/hits_file.hpp"
#include "report/search.hpp"
#include "report/search_patterns.hpp"

namespace hashlife {

// Results travel between a cluster's machines, which all run the same version, as CBOR.
// NOLINTBEGIN(misc-use-internal-linkage): the JSON library finds these by their namespace.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Find, number, id, value, name)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Tally, count, samples)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SearchResults, patterns, census, longest, highest_peaks,
                                   diehards, histogram, growing, undecided, rejected, outcomes,
                                   hits, explosive)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Hit, number, rle)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Bookmark, number, place)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BatchResults, results, hits, errors, warnings)
// NOLINTEND(misc-use-internal-linkage)

namespace python {
namespace {

using Span = std::pair<std::int64_t, std::int64_t>;

SearchSettings settings_of(const py::dict& given) {
  using enum SearchSettings::Kind;
  const std::map<std::string, SearchSettings::Kind> kinds{
      {"soups", soups},     {"polyominoes", polyominoes}, {"polyplets", polyplets},  {"box", box},
      {"candidates", file}, {"collide", collisions},      {"perturb", perturbations}};
  SearchSettings settings;
  const auto take = [&]<class T>(const char* key, T& value) {
    value =
        cast_or_refuse<T>(given[key], std::string(key) + ": its type is wrong, or it is too large");
  };
  settings.kind = kinds.at(given["kind"].cast<std::string>());
  settings.rule = Rule(given["rule"].cast<std::string>());
  take("seed", settings.seed);
  take("soups", settings.soups);
  take("width", settings.width);
  take("height", settings.height);
  take("density", settings.density);
  take("symmetry", settings.symmetry);
  take("cells", settings.cells);
  take("top", settings.top);
  take("catagolue", settings.catagolue);
  take("file", settings.file);
  take("window", settings.window);
  take("diverging", settings.diverging);
  take("margin", settings.margin);
  take("min_lifespan", settings.min_lifespan);
  take("containing", settings.containing);
  if (given["rule_is_given"].cast<bool>()) settings.reading.rule = settings.rule;
  for (const std::string& text : given["patterns"].cast<std::vector<std::string>>()) {
    settings.patterns.push_back(parse(Universe(), text, {Format::macrocell}).pattern);
  }
  return settings;
}

/// The texts of the patterns to collide or perturb, and the search's rule.
std::pair<std::vector<std::string>, std::string> search_patterns(const py::list& items,
                                                                 const Text& rule,
                                                                 const py::function& load) {
  std::vector<std::variant<Pattern, std::string>> given;
  for (const py::handle item : items) {
    if (py::isinstance<Labelled>(item)) {
      given.emplace_back(item.cast<Labelled>().pattern);
    } else {
      given.emplace_back(item.cast<std::filesystem::path>().string());
    }
  }
  SearchSettings settings;
  if (rule) settings.reading.rule = settings.rule = Rule(*rule);
  report::set_search_patterns(settings, given, [&](const std::string& source) {
    return load(py::bytes(source), py::arg("rule") = rule).cast<Labelled>().pattern;
  });
  std::vector<std::string> texts;
  texts.reserve(settings.patterns.size());
  for (const Pattern& pattern : settings.patterns) {
    texts.push_back(to_text(pattern, {Format::macrocell}));
  }
  return {texts, rule.value_or(settings.rule.name())};
}

/// With their text from read(seconds), unless that is None. The function must outlive them.
SearchSettings reading_from(py::handle read, SearchSettings settings) {
  if (read.is_none()) return settings;
  settings.text_source = [read](std::chrono::duration<double> wait) {
    const py::gil_scoped_acquire locked;
    return read(wait.count()).cast<Text>();
  };
  return settings;
}

/// For any thread to call, while the function lives.
std::function<void(const std::string&)> calling(py::handle function) {
  if (function.is_none()) return nullptr;
  return [function](const std::string& text) {
    const py::gil_scoped_acquire locked;
    function(py::bytes(text));
  };
}

struct OpenSearch {
  OpenSearch(const py::dict& given, const std::optional<std::filesystem::path>& database,
             std::size_t memory, py::object its_reader)
      : reader(std::move(its_reader)),
        ledger(interruptibly(
            [&, settings = reading_from(reader, settings_of(given))](const Control& control) {
              return std::make_unique<SearchLedger>(settings, database, control, memory);
            })) {}

  [[nodiscard]] SearchLedger& open() const {
    if (!ledger) throw InputError("the search is closed");
    return *ledger;
  }

  void observe(const py::object& hit, const py::object& problem) {
    callbacks = py::make_tuple(hit, problem);
    open().observe({calling(hit), calling(problem), calling(problem)});
  }

  [[nodiscard]] py::object next_batch(std::int64_t from) const {
    const std::optional<Batch> batch = open().next_batch(from);
    if (!batch) return py::none();
    py::list patterns;
    for (const std::string& text : batch->patterns) patterns.append(py::bytes(text));
    return py::make_tuple(Span{batch->range.first, batch->range.end}, patterns, batch->place);
  }

  /// Returns whether the batch was finished.
  [[nodiscard]] bool add(Span range, const std::string& packed) const {
    const auto json = nlohmann::json::from_cbor(packed);
    auto results = json.get<BatchResults>();
    if (json.contains("unfinished")) results.unfinished = json["unfinished"].get<Bookmark>();
    open().add_batch({range.first, range.second}, results);
    return !results.unfinished;
  }

  py::object reader;
  py::tuple callbacks;
  std::unique_ptr<SearchLedger> ledger;
};

py::bytes search_packed(const py::dict& given, Span range, std::vector<std::string> patterns,
                        std::string place, std::int64_t lifespan_to_beat, std::size_t memory) {
  // A worker that dies loses no more than this.
  constexpr std::chrono::seconds time_slice(30);
  const SearchSettings settings = settings_of(given);
  const Batch batch{{range.first, range.second}, std::move(patterns), std::move(place), time_slice};
  const auto results = interruptibly([&](const Control& control) {
    return search_batch(settings, batch, lifespan_to_beat, memory, control);
  });
  const BatchResults found = results.value_or(BatchResults());
  nlohmann::json json = found;
  if (found.unfinished) json["unfinished"] = *found.unfinished;
  std::string packed;
  nlohmann::json::to_cbor(json, packed);
  return packed;
}

}  // namespace

void bind_search(py::module_& module) {
  py::class_<OpenSearch>(module, "Ledger")
      .def(py::init<const py::dict&, const std::optional<std::filesystem::path>&, std::size_t,
                    py::object>())
      .def("close", [](OpenSearch& self) { self.ledger.reset(); })
      .def("observe", &OpenSearch::observe)
      .def("stop_observing", [](const OpenSearch& self) { self.open().stop_observing(); })
      .def("run",
           [](const OpenSearch& self, unsigned threads, std::size_t memory) {
             interruptibly([&](const Control& control) {
               return search(self.open(), {memory, threads}, control);
             });
           })
      .def("next_batch", &OpenSearch::next_batch)
      .def("add", &OpenSearch::add)
      .def("progress",
           [](const OpenSearch& self) {
             return Span{self.open().work_done(), self.open().work_in_all()};
           })
      .def("rule", [](const OpenSearch& self) { return self.open().settings().rule.name(); })
      .def("lifespan_to_beat",
           [](const OpenSearch& self) { return self.open().lifespan_to_beat(); })
      .def("results",
           [](const OpenSearch& self) { return to_python(report::search_json(self.open())); });

  module.def("search_batch", search_packed);
  module.def("check_hits_file", report::check_hits_file);
  module.def("search_patterns", search_patterns);
}

}  // namespace python
}  // namespace hashlife
