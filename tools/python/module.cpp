#include <set>

#include "python/bridge.hpp"

namespace hashlife::python {
namespace {

py::object converted(const report::Json& json, bool is_text) {
  static const std::set<std::string> text_keys{"source",   "name", "author",
                                               "comments", "seed", "soup"};
  if (json.is_object()) {
    py::dict items;
    for (const auto& [key, value] : json.items()) {
      items[key.c_str()] = converted(value, text_keys.contains(key));
    }
    return items;
  }
  if (json.is_array()) {
    py::list items;
    for (const report::Json& value : json) items.append(converted(value, is_text));
    return items;
  }
  if (json.is_string()) {
    const auto text = json.get<std::string>();
    const bool is_number =
        !is_text && !text.empty() && text.find_first_not_of("-0123456789") == std::string::npos;
    return is_number ? py::cast(Integer(text)) : py::cast(text);
  }
  if (json.is_boolean()) return py::cast(json.get<bool>());
  if (json.is_number_integer()) return py::cast(json.get<std::int64_t>());
  return json.is_null() ? py::none() : py::cast(json.get<double>());
}

template <class Exception>
void bind_exception(py::module_& module, const char* name, PyObject* builtin) {
  py::register_exception<Exception>(module, name,
                                    py::make_tuple(module.attr("Error"), py::handle(builtin)));
}

}  // namespace

py::object to_python(const report::Json& json) { return converted(json, false); }

}  // namespace hashlife::python

// NOLINTNEXTLINE: the macro's body is pybind11's.
PYBIND11_MODULE(_core, module) {
  namespace python = hashlife::python;
  module.attr("__version__") = HASHLIFE_VERSION;
  pybind11::register_exception<hashlife::Error>(module, "Error");
  python::bind_exception<hashlife::InputError>(module, "InputError", PyExc_ValueError);
  python::bind_exception<hashlife::OutputError>(module, "OutputError", PyExc_OSError);
  python::bind_exception<hashlife::MemoryError>(module, "MemoryLimitError", PyExc_MemoryError);
  module.def("parse_count", hashlife::parse_count);
  python::bind_patterns(module);
  python::bind_search(module);
}
