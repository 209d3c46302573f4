#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <variant>

#include "hashlife/search.hpp"

struct sqlite3;
struct sqlite3_stmt;

namespace hashlife {

/// From the first of each stretch of finished work to its end. No two touch.
using DoneRanges = std::map<std::int64_t, std::int64_t>;

/// A search's SQLite file, locked for as long as this lives. The schema is a public format: see
/// docs/search.md, and raise its version with a migration to change it. Not thread-safe.
class Database {
 public:
  /// Creates the file, or checks that it holds the search that `description` names.
  Database(std::filesystem::path path, const std::string& description);

  void load(DoneRanges& done, SearchResults& results);

  /// In one transaction, brings the file from `before` to `after`.
  void store(const DoneRanges& done, const SearchResults& after, const SearchResults& before);

 private:
  using Value = std::variant<std::int64_t, std::string>;

  void execute(const std::string& sql, std::initializer_list<Value> values = {},
               const std::function<void(sqlite3_stmt*)>& on_row = nullptr);
  [[nodiscard]] std::int64_t number(const std::string& sql);
  void store_finds(const std::string& list, const std::vector<Find>& after,
                   const std::vector<Find>& before);
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
};

}  // namespace hashlife
