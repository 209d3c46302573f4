#include "python/bridge.hpp"
#include "report/objects_text.hpp"

namespace hashlife::python {
namespace {

using Position = std::pair<Integer, Integer>;
using Folders = std::vector<std::filesystem::path>;
using Unlocked = py::call_guard<py::gil_scoped_release>;

std::optional<Format> format_of(const Text& name) {
  return name ? std::optional(parse_format(*name)) : std::nullopt;
}

/// Its file may also be in the working folder.
Rule rule_in(const std::string& rule, Folders folders = {}) {
  folders.emplace_back();
  return find_rule(rule, folders);
}

template <class Read>
Labelled read_with(const Read& read, const Text& rule, const Text& format, const Folders& rules,
                   bool lenient) {
  const ReadOptions options{format_of(format),
                            rule ? std::optional(rule_in(*rule, rules)) : std::nullopt,
                            std::nullopt, rules, lenient};
  const Document document = interruptibly(
      [&, universe = home().universe](const Control&) { return read(universe, options); });
  warn(document.warnings);
  return {document.pattern, document.metadata};
}

Labelled parse_text(const std::string& text, const Text& rule, const Text& format,
                    const Folders& rules, bool lenient) {
  return read_with([&](const Universe& universe,
                       const ReadOptions& options) { return parse(universe, text, options); },
                   rule, format, rules, lenient);
}

Labelled of_cells(const py::iterable& cells, const std::string& rule) {
  std::vector<Point> points;
  for (const auto& [x, y] : cast_or_refuse<std::vector<Position>>(
           py::list(cells), "a cell is a pair of whole numbers")) {
    points.push_back({x, y});
  }
  return {interruptibly([&, universe = home().universe](const Control&) {
            return Pattern(universe, points, rule_in(rule));
          }),
          {}};
}

std::vector<Point> in_reading_order(const Pattern& pattern, const Control& control) {
  if (pattern.population() > 100'000'000) {
    throw InputError("there are too many cells to list; give a smaller area");
  }
  std::vector<Point> cells;
  pattern.for_each_cell(pattern.bounding_box().value_or(Rect{}), [&](const Point& cell) {
    if (control.interrupted()) throw Stopped();
    cells.push_back(cell);
  });
  std::ranges::sort(cells, [&](const Point& a, const Point& b) {
    if (control.interrupted()) throw Stopped();
    return std::tie(a.y, a.x) < std::tie(b.y, b.x);
  });
  return cells;
}

py::list cells_in(const Labelled& self, const std::optional<Area>& area) {
  const std::vector<Point> cells = interruptibly([&](const Control& control) {
    return in_reading_order(area ? self.pattern.crop(rect_of(*area)) : self.pattern, control);
  });
  py::list pairs;
  for (const Point& cell : cells) {
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    pairs.append(py::make_tuple(cell.x, cell.y));
  }
  return pairs;
}

py::object to_numpy(const Labelled& self, const std::optional<Area>& area,
                    std::optional<bool> states) {
  const Rule& rule = self.pattern.rule();
  const bool as_states = states.value_or(rule.states() > 2 && !rule.has_marks());
  const Raster raster = interruptibly([&](const Control&) {
    const std::optional<Rect> all = as_states ? self.pattern.extent() : self.pattern.bounding_box();
    const Rect box = area ? rect_of(*area) : all.value_or(Rect{});
    const auto draw = as_states ? rasterise_states : rasterise;
    const auto side = [](const Integer& cells) {
      return std::clamp<Integer>(cells, -1, 1 << 30).convert_to<int>();
    };
    return box == Rect{} ? Raster{}
                         : draw(self.pattern, {box.x, box.y}, 0, side(box.width), side(box.height));
  });
  const py::bytes bytes(reinterpret_cast<const char*>(raster.shades.data()), raster.shades.size());
  return py::module_::import("numpy")
      .attr("frombuffer")(bytes, "uint8")
      .attr("reshape")(raster.height, raster.width)
      .attr("astype")(as_states ? "uint8" : "bool");
}

std::map<int, Integer> counts_of_states(const Labelled& self) {
  std::map<int, Integer> counts;
  for (int state = 0; const Integer& count : self.pattern.state_counts()) {
    if (count != 0) counts[state] = count;
    ++state;
  }
  return counts;
}

template <class Operator>
void bind_operator(py::class_<Labelled>& type, const char* name, Operator operation) {
  type.def(
      name,
      [=](const Labelled& a, const Labelled& b) { return a.with(operation(a.pattern, b.pattern)); },
      py::is_operator(), Unlocked());
}

void bind_queries(py::class_<Labelled>& type) {
  const auto property = [&](const char* name, const auto& get, const char* help) {
    type.def_property_readonly(name, py::cpp_function(get, Unlocked()), help);
  };
  property(
      "population", [](const Labelled& self) { return self.pattern.population(); },
      "The number of live cells.");
  property(
      "generation", [](const Labelled& self) { return self.pattern.generation(); },
      "Its generation number.");
  property(
      "rule", [](const Labelled& self) { return self.pattern.rule().name(); }, "Such as 'B3/S23'.");
  property(
      "full_rule", [](const Labelled& self) { return self.pattern.rule().full_name(); },
      "The rule with any History or Super.");
  property("states", counts_of_states,
           "The number of cells in each state that occurs, other than 0.");
  property(
      "name", [](const Labelled& self) { return self.metadata.name; },
      "From the file; may be empty.");
  property(
      "author", [](const Labelled& self) { return self.metadata.author; },
      "From the file; may be empty.");
  property(
      "comments", [](const Labelled& self) { return self.metadata.comments; },
      "The file's lines of comment.");
  property(
      "bounding_box", [](const Labelled& self) { return area_of(self.pattern.bounding_box()); },
      "(x, y, width, height), or None if it is empty.");
  type.def("cells", cells_in, py::arg("area") = py::none(),
           "The live cells as (x, y), in reading order.")
      .def("to_numpy", to_numpy, py::arg("area") = py::none(), py::kw_only(),
           py::arg("states") = py::none(),
           "An array, indexed [y, x], of the area or the bounding box: of states as uint8, or of "
           "live cells as bool. The latter is the default under two states, History and Super.")
      .def(
          "state",
          [](const Labelled& self, const Integer& x, const Integer& y) {
            return self.pattern.state({x, y});
          },
          py::arg("x"), py::arg("y"), Unlocked(), "The state of one cell.")
      .def(
          "to_text",
          [](const Labelled& self, const std::string& format) {
            return interruptibly([&](const Control&) {
              return to_text(self.pattern, {parse_format(format), self.metadata});
            });
          },
          py::arg("format") = "rle", "The contents of a file in this format.")
      .def(
          "__contains__",
          [](const Labelled& self, const Position& cell) {
            return self.pattern.alive({cell.first, cell.second});
          },
          Unlocked())
      .def("__bool__", [](const Labelled& self) { return !self.pattern.empty(); })
      .def(
          "__eq__", [](const Labelled& a, const Labelled& b) { return a.pattern == b.pattern; },
          py::is_operator(), Unlocked())
      .def(
          "__repr__",
          [](const Labelled& self) {
            return "<Pattern of " + self.pattern.population().str() + " cells at generation " +
                   self.pattern.generation().str() + " in " + self.pattern.rule().name() + ">";
          },
          Unlocked())
      .def("_repr_png_",
           [](const Labelled& self) {
             return py::bytes(interruptibly([&](const Control&) {
               return to_png(self.pattern, {std::nullopt, 0, 480, 480, true});
             }));
           })
      .def(py::pickle(
          [](const Labelled& self) {
            return interruptibly([&](const Control&) {
              return to_text(self.pattern, {Format::macrocell, self.metadata, true});
            });
          },
          [](const std::string& text) {
            const auto read = [&](const Universe& universe, const ReadOptions& options) {
              Document document = parse(universe, text, options);
              document.warnings.clear();  // An empty pattern has one.
              return document;
            };
            return read_with(read, std::nullopt, "macrocell", {}, false);
          }));
}

void bind_changes(py::class_<Labelled>& type) {
  type.def(
          "shift",
          [](const Labelled& self, const Integer& dx, const Integer& dy) {
            return self.with(self.pattern.shift(dx, dy));
          },
          py::arg("dx"), py::arg("dy"), Unlocked(), "Moved right and down.")
      .def(
          "transform",
          [](const Labelled& self, const std::string& name) {
            return self.with(self.pattern.transform(report::symmetry_named(name)));
          },
          py::arg("symmetry"), Unlocked(),
          "Turned about (0, 0): flip_x, flip_y, rotate_90, rotate_180, rotate_270, transpose or "
          "anti_transpose.")
      .def(
          "crop",
          [](const Labelled& self, const Area& area) {
            return self.with(self.pattern.crop(rect_of(area)));
          },
          py::arg("area"), Unlocked(), "Only the cells in (x, y, width, height).")
      .def(
          "with_rule",
          [](const Labelled& self, const std::string& rule, const Folders& rules) {
            return self.with(self.pattern.with_rule(rule_in(rule, rules)));
          },
          py::arg("rule"), py::kw_only(), py::arg("rules") = Folders(), Unlocked(),
          "The same cells under another rule.")
      .def(
          "with_state",
          [](const Labelled& self, const Labelled& cells, int state) {
            return self.with(self.pattern.with_state(cells.pattern, state));
          },
          py::arg("cells"), py::arg("state"), Unlocked(),
          "With another pattern's live cells put in this state.");
  bind_operator(type, "__or__", std::bit_or());
  bind_operator(type, "__and__", std::bit_and());
  bind_operator(type, "__xor__", std::bit_xor());
  bind_operator(type, "__sub__", std::minus());
}

py::dict load_all(const std::filesystem::path& path, const Text& rule, const Folders& rules,
                  bool lenient) {
  py::dict patterns;
  for (const Source& source :
       interruptibly([&](const Control&) { return sources_in(path.string()); })) {
    patterns[py::module_::import("os").attr("fsdecode")(py::bytes(source.name))] =
        read_with(source.read, rule, std::nullopt, rules, lenient);
  }
  return patterns;
}

Labelled random_of(std::int64_t width, std::int64_t height, const std::string& seed,
                   double density) {
  return {interruptibly([&, universe = home().universe](const Control&) {
            return random_pattern(universe, width, height, density, seed);
          }),
          {}};
}

}  // namespace

void bind_patterns(py::module_& module) {
  py::class_<Labelled> type(
      module, "Pattern",
      "An immutable set of live cells, with a rule and a generation number.\n\n"
      "| & ^ and - combine patterns, == compares their cells, and (x, y) in pattern tests one.");
  type.def(py::init(&of_cells), py::arg("cells") = py::tuple(), py::arg("rule") = "B3/S23");
  bind_queries(type);
  bind_changes(type);
  bind_runs(module, type);

  module.def(
      "load",
      [](const std::filesystem::path& source, const Text& rule, const Text& format,
         const Folders& rules, bool lenient) {
        return read_with(
            [&](const Universe& universe, const ReadOptions& options) {
              return load(universe, source.string(), options);
            },
            rule, format, rules, lenient);
      },
      py::arg("source"), py::kw_only(), py::arg("rule") = py::none(),
      py::arg("format") = py::none(), py::arg("rules") = Folders(), py::arg("lenient") = false,
      "Reads a file, a built-in name, an object's name, an apgcode, soup:ID or RLE text. `rules` "
      "are folders of rule files. `lenient` reads a file that seems cut short, as Golly does.");
  module.def("parse", parse_text, py::arg("contents"), py::kw_only(), py::arg("rule") = py::none(),
             py::arg("format") = py::none(), py::arg("rules") = Folders(),
             py::arg("lenient") = false, "Reads the contents of a file, in any format.");
  module.def(
      "save",
      [](const Labelled& self, const std::filesystem::path& path, const Text& format) {
        warn(interruptibly([&](const Control&) {
          return save(self.pattern, path, {format_of(format), self.metadata});
        }));
      },
      py::arg("pattern"), py::arg("path"), py::kw_only(), py::arg("format") = py::none(),
      "Writes a file, in the format that its extension names.");
  module.def("builtin_names", builtin_names, "The names of the built-in patterns.");
  module.def(
      "load_all", load_all, py::arg("source"), py::kw_only(), py::arg("rule") = py::none(),
      py::arg("rules") = Folders(), py::arg("lenient") = false,
      "Every pattern of a folder, a zip or a file of several, in a dict by what load() takes.");
  module.def("random_pattern", random_of, py::arg("width"), py::arg("height"), py::kw_only(),
             py::arg("seed"), py::arg("density") = 0.5,
             "The cells of 'hashlife random', which are the same on every platform.");
  module.def(
      "configure",
      [](std::size_t memory, unsigned threads, const std::string& method) {
        const Resources resources{memory, threads, parse_method(method)};
        home() = {resources, Universe(resources)};
      },
      py::kw_only(), py::arg("memory") = 0, py::arg("threads") = 0, py::arg("method") = "auto",
      "Sets the bytes, threads and method (auto, plain, streams or flat) for patterns made from "
      "now on. Zero means the default.");
}

}  // namespace hashlife::python
