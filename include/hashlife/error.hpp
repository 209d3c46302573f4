#pragma once

#include <stdexcept>

namespace hashlife {

/// Base of everything that the library throws, apart from std::bad_alloc. The message is fit to
/// show to a user. Patterns and universes stay valid after any of these.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A file, rule, count or argument is wrong. For a file, the message gives line, column and cause.
class InputError : public Error {
 public:
  using Error::Error;
};

/// A file could not be written. Whatever had that name before is untouched.
class OutputError : public Error {
 public:
  using Error::Error;
};

/// The live patterns, or the work on them, do not fit in the memory limit.
class MemoryError : public Error {
 public:
  using Error::Error;
};

/// A call was given up because its thread's Limits said stop.
class Stopped : public Error {
 public:
  Stopped() : Error("the work was stopped") {}
};

}  // namespace hashlife
