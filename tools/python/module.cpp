#include "python/bridge.hpp"

namespace hashlife::python {
namespace {

/// It may quote a file's name or contents, which need not be UTF-8.
py::object decoded_text(const std::string& text) {
  PyObject* const decoded = PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace");
  if (decoded == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::object>(decoded);
}

/// As py::register_exception(), which loses a message that is not UTF-8.
template <class Exception>
void bind_exception(py::module_& module, const char* name, py::handle bases) {
  static const py::handle type = py::exception<Exception>(module, name, bases).release();
  // NOLINTNEXTLINE(performance-unnecessary-value-param): the signature is pybind11's.
  py::register_exception_translator([](std::exception_ptr thrown) {
    try {
      if (thrown) std::rethrow_exception(thrown);
    } catch (const Exception& error) {
      PyErr_SetObject(type.ptr(), decoded_text(error.what()).ptr());
    }
  });
}

template <class Exception>
void bind_kind_of_error(py::module_& module, const char* name, PyObject* builtin) {
  bind_exception<Exception>(module, name,
                            py::make_tuple(module.attr("Error"), py::handle(builtin)));
}

}  // namespace

Home& home() {
  static Home instance{{}, Universe()};
  return instance;
}

void warn(const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) {
    py::module_::import("warnings").attr("warn")(decoded_text(warning));
  }
}

py::object to_python(const report::Json& json) {
  if (json.is_object()) {
    py::dict items;
    for (const auto& [key, value] : json.items()) {
      items[key.c_str()] = to_python(value);
    }
    return items;
  }
  if (json.is_array()) {
    py::list items;
    for (const report::Json& value : json) items.append(to_python(value));
    return items;
  }
  if (json.is_binary()) return py::cast(Integer(report::big_integer_text(json)));
  if (json.is_string()) return decoded_text(json.get<std::string>());
  if (json.is_boolean()) return py::cast(json.get<bool>());
  if (json.is_number_integer()) return py::cast(json.get<std::int64_t>());
  return json.is_null() ? py::none() : py::cast(json.get<double>());
}

}  // namespace hashlife::python

// NOLINTNEXTLINE: the macro's body is pybind11's.
PYBIND11_MODULE(_core, module) {
  namespace python = hashlife::python;
  module.attr("__version__") = HASHLIFE_VERSION;
  python::bind_exception<hashlife::Error>(module, "Error", PyExc_Exception);
  python::bind_kind_of_error<hashlife::InputError>(module, "InputError", PyExc_ValueError);
  python::bind_kind_of_error<hashlife::OutputError>(module, "OutputError", PyExc_OSError);
  python::bind_kind_of_error<hashlife::MemoryError>(module, "MemoryLimitError", PyExc_MemoryError);
  module.def("parse_count", hashlife::parse_count);
  python::bind_patterns(module);
  python::bind_pictures(module);
  python::bind_objects(module);
  python::bind_questions(module);
  python::bind_search(module);
  // Another thread may be at work in the parent's universe, which the child would wait for in vain.
  pybind11::module_::import("os").attr("register_at_fork")(
      pybind11::arg("after_in_child") = pybind11::cpp_function(
          [] { python::home().universe = hashlife::Universe(python::home().resources); }));
}
