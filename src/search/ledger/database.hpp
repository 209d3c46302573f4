#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include "hashlife/search.hpp"
#include "search/candidates/progress.hpp"

namespace SQLite {  // NOLINT(readability-identifier-naming)
class Database;
}

namespace hashlife {

/// A search's SQLite file, locked for as long as this lives. The schema is a public format: see
/// docs/search.md, and raise its version with a migration to change it. Not thread-safe.
/// A file that is no sound database gives InputError, and any other failure OutputError.
class Database {
 public:
  using Census = std::map<std::string, Tally>;

  /// Creates the file, or checks that it holds the search that `description` names. An older file
  /// is migrated in one transaction, and a census of version 1 passes through `rename`.
  Database(std::filesystem::path path, const std::string& description,
           const std::function<Census(const Census&)>& rename);
  ~Database();

  void load(DoneRanges& done, SearchResults& results);
  [[nodiscard]] Places places();
  [[nodiscard]] InputMark input_mark();
  /// Visits the RLE of each, in order.
  void for_each_hit(Range range, const std::function<void(const std::string&)>& visit);

  /// In one transaction, brings the file from `before` to `after`, and adds the hits. `after` may
  /// lack the entries of the census and the outcomes that have not changed.
  void store(const DoneRanges& done, const Places& places, const SearchResults& after,
             const SearchResults& before, const std::vector<Hit>& hits, const InputMark& mark);

 private:
  void migrate(const std::function<Census(const Census&)>& rename);

  std::filesystem::path path_;
  std::unique_ptr<SQLite::Database> connection_;
};

}  // namespace hashlife
