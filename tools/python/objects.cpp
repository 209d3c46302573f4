#include "python/bridge.hpp"
#include "report/objects_text.hpp"

namespace hashlife::python {
namespace {

ListOptions list_options(const std::string& only, const std::optional<Area>& area,
                         std::int64_t max_period) {
  return {only, area ? std::optional(rect_of(*area)) : std::nullopt, max_period};
}

py::list objects_in(const Labelled& self, const std::string& only, const std::optional<Area>& area,
                    std::int64_t max_period, std::optional<std::size_t> limit) {
  // Each takes about a kilobyte in Python.
  constexpr std::size_t most_unasked = 2'000'000;
  const std::vector<ListedObject> found = interruptibly([&](const Control& control) {
    std::vector<ListedObject> objects;
    const auto add = [&](const ListedObject& object) {
      if (!limit && objects.size() == most_unasked) {
        throw InputError("there are too many objects to list; give a limit or an area");
      }
      if (limit != 0) objects.push_back(object);
      return limit != objects.size();
    };
    list_objects(self.pattern, list_options(only, area, max_period), add, control);
    return objects;
  });
  py::list items;
  for (const ListedObject& object : found) {
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    items.append(to_python(report::to_json(object)));
  }
  return items;
}

Labelled selected_from(const Labelled& self, const std::string& only,
                       const std::optional<Area>& area, std::int64_t max_period) {
  ListOptions options = list_options(only, area, max_period);
  options.keep_cells = true;
  // Only Ctrl-C leaves no cells, and that is raised in place of a result.
  return self.with(interruptibly([&](const Control& control) {
    return list_objects(
               self.pattern, options, [](const ListedObject&) { return true; }, control)
        .cells.value_or(self.pattern);
  }));
}

py::object matches_in(const Labelled& needle, const Labelled& haystack, bool exact,
                      std::size_t limit) {
  return to_python(interruptibly([&](const Control& control) {
    const std::optional<Matches> matches =
        find_matches(needle.pattern, haystack.pattern, {exact}, control);
    if (!matches) return report::Json();
    report::Json listed = report::Json::array();
    matches->for_each([&](const Match& match) {
      if (listed.size() < limit) listed.push_back(report::to_json(match));
      return listed.size() < limit && !control.should_stop();
    });
    report::Json json = report::summary_json(*matches);
    json["matches"] = std::move(listed);
    return json;
  }));
}

Labelled replaced_in(const Labelled& needle, const Labelled& replacement, const Labelled& haystack,
                     bool exact) {
  return haystack.with(interruptibly([&](const Control& control) {
    const std::optional<Matches> matches =
        find_matches(needle.pattern, haystack.pattern, {exact}, control);
    return (matches ? matches->replaced_by(replacement.pattern, control) : std::nullopt)
        .value_or(haystack.pattern);
  }));
}

}  // namespace

void bind_objects(py::module_& module) {
  const std::int64_t max_period = ListOptions().max_period;
  module.def("objects", objects_in, py::arg("pattern"), py::kw_only(), py::arg("only") = "",
             py::arg("area") = py::none(), py::arg("max_period") = max_period,
             py::arg("limit") = py::none(),
             "The objects and active regions, as dicts with the keys of 'hashlife objects --json'. "
             "`only` is 'ships', 'ash', 'active', an apgcode or a name.");
  module.def("select", selected_from, py::arg("pattern"), py::arg("only") = "", py::kw_only(),
             py::arg("area") = py::none(), py::arg("max_period") = max_period,
             "The cells of what objects() would list.");
  module.def(
      "find", matches_in, py::arg("needle"), py::arg("pattern"), py::kw_only(),
      py::arg("exact") = false, py::arg("limit") = report::default_match_limit,
      "The `count` of the needle's matches, in any orientation and phase unless `exact`, and "
      "the first `limit` of the `matches`.");
  module.def("replace", replaced_in, py::arg("needle"), py::arg("replacement"), py::arg("pattern"),
             py::kw_only(), py::arg("exact") = false,
             "The pattern with each match of the needle swapped for the replacement.");
}

}  // namespace hashlife::python
