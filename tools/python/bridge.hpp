// What the bindings share: big integers, interruptible calls, and JSON as Python values.
#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <future>

#include "hashlife/hashlife.hpp"
#include "report/json.hpp"

/// By way of hexadecimal, since Python limits the length of decimal text.
template <>
struct pybind11::detail::type_caster<hashlife::Integer> {
  PYBIND11_TYPE_CASTER(hashlife::Integer, const_name("int"));

  bool load(handle source, bool /*convert*/) {
    const auto text = reinterpret_steal<object>(PyNumber_ToBase(source.ptr(), 16));
    if (!text) {
      PyErr_Clear();
      return false;
    }
    value = hashlife::Integer(text.cast<std::string>());
    return true;
  }

  static handle cast(const hashlife::Integer& number, return_value_policy /*policy*/,
                     handle /*parent*/) {
    // A list of cells is millions of small numbers, for which text would be most of the cost.
    if (abs(number) <= INT64_MAX) return PyLong_FromLongLong(number.convert_to<std::int64_t>());
    const std::string text =
        (number < 0 ? "-" : "") + hashlife::Integer(abs(number)).str(0, std::ios::hex);
    return PyLong_FromString(text.c_str(), nullptr, 16);
  }
};

namespace hashlife::python {

namespace py = pybind11;

using Area = std::tuple<Integer, Integer, Integer, Integer>;
using Text = std::optional<std::string>;

[[nodiscard]] inline Rect rect_of(const Area& area) { return std::make_from_tuple<Rect>(area); }

[[nodiscard]] inline std::optional<Area> area_of(const std::optional<Rect>& box) {
  return box ? std::optional(Area{box->x, box->y, box->width, box->height}) : std::nullopt;
}

/// Throws InputError with the `cause`, where pybind11's own error would say nothing of the value.
template <class T>
[[nodiscard]] T cast_or_refuse(py::handle value, const std::string& cause) try {
  return value.cast<T>();
} catch (const py::cast_error&) {
  throw InputError(cause);
}

/// Where new patterns go. The GIL guards it.
struct Home {
  Resources resources;
  Universe universe;
};

[[nodiscard]] Home& home();

/// As Python's warnings. It needs the GIL.
void warn(const std::vector<std::string>& warnings);

/// Python's Pattern keeps its name and comments through every operation.
struct Labelled {
  Pattern pattern;
  Metadata metadata;

  [[nodiscard]] Labelled with(const Pattern& other) const { return {other, metadata}; }
};

/// Returns work(control), which runs without the GIL. Ctrl-C stops it, and is then raised.
template <class Work>
auto interruptibly(const Work& work) {
  std::atomic<bool> interrupt = false;  // It carries no data; the future orders the result.
  auto result = std::async(std::launch::async, [&] {
    const Control control{&interrupt};
    const Limits limits(control);
    return work(control);
  });
  const auto finished = [&] {
    const py::gil_scoped_release unlocked;
    return result.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready;
  };
  while (!finished()) interrupt = interrupt || PyErr_CheckSignals() != 0;
  if (interrupt) throw py::error_already_set();
  return result.get();
}

/// Integers of any size become Python's own.
[[nodiscard]] py::object to_python(const report::Json& json);

void bind_patterns(py::module_& module);
void bind_runs(py::module_& module, py::class_<Labelled>& type);
void bind_pictures(py::module_& module);
void bind_objects(py::module_& module);
void bind_questions(py::module_& module);
void bind_search(py::module_& module);

}  // namespace hashlife::python
