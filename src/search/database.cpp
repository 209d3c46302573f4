#include "search/database.hpp"

#include <sqlite3.h>

#include "hashlife/error.hpp"

namespace hashlife {
namespace {

constexpr std::int64_t application_id = 0x484C4946;  // "HLIF"
constexpr std::int64_t schema_version = 1;

constexpr std::array schema{
    "CREATE TABLE search (description TEXT NOT NULL, patterns INTEGER NOT NULL,"
    " growing INTEGER NOT NULL, undecided INTEGER NOT NULL)",
    "CREATE TABLE ranges (start INTEGER PRIMARY KEY, stop INTEGER NOT NULL)",
    "CREATE TABLE census (apgcode TEXT PRIMARY KEY, count INTEGER NOT NULL)",
    "CREATE TABLE histogram (lifespan INTEGER PRIMARY KEY, count INTEGER NOT NULL)",
    "CREATE TABLE finds (list TEXT, place INTEGER, number INTEGER NOT NULL, soup TEXT NOT NULL,"
    " value INTEGER NOT NULL, PRIMARY KEY (list, place))"};

std::string text_at(sqlite3_stmt* row, int column) {
  const auto* const text = static_cast<const char*>(sqlite3_column_blob(row, column));
  return text == nullptr
             ? ""
             : std::string(text, static_cast<std::size_t>(sqlite3_column_bytes(row, column)));
}

/// The lists that are not an object's samples, by their names in the file.
template <class Results>
auto named_lists(Results& results) {
  return std::map<std::string, decltype(&results.longest)>{
      {"longest", &results.longest},
      {"highest_peaks", &results.highest_peaks},
      {"diehards", &results.diehards},
      {"growing", &results.growing.samples},
      {"undecided", &results.undecided.samples}};
}

}  // namespace

Database::Database(std::filesystem::path path, const std::string& description)
    : path_(std::move(path)), connection_(nullptr, sqlite3_close) {
  sqlite3* opened = nullptr;
  // An absolute path keeps names such as ":memory:" from meaning anything special.
  const int status = sqlite3_open_v2(absolute(path_).c_str(), &opened,
                                     SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, nullptr);
  connection_.reset(opened);
  if (status != SQLITE_OK) fail();
  sqlite3_busy_timeout(opened, 2000);
  execute("PRAGMA locking_mode = EXCLUSIVE");
  execute("BEGIN EXCLUSIVE");
  if (number("SELECT count(*) FROM sqlite_master") == 0) {
    execute("PRAGMA application_id = " + std::to_string(application_id));
    execute("PRAGMA user_version = " + std::to_string(schema_version));
    for (const char* const table : schema) execute(table);
    execute("INSERT INTO search VALUES (?, 0, 0, 0)", {description});
  }
  const std::string name = path_.string();
  if (number("PRAGMA application_id") != application_id) {
    throw InputError(name + ": this is not a search database");
  }
  if (number("PRAGMA user_version") > schema_version) {
    throw InputError(name + ": a later version of hashlife wrote this");
  }
  std::string held;
  execute("SELECT description FROM search", {}, [&](sqlite3_stmt* row) { held = text_at(row, 0); });
  if (held != description) {
    throw InputError(name + ": it holds another search (" + held + "), not this one (" +
                     description + ")");
  }
  execute("COMMIT");
}

void Database::fail() const {
  const int code = sqlite3_errcode(connection_.get());
  const std::string cause =
      path_.string() + ": " +
      (code == SQLITE_BUSY ? "another program is using it" : sqlite3_errmsg(connection_.get()));
  sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
  if (code == SQLITE_NOTADB || code == SQLITE_CORRUPT) throw InputError(cause);
  throw OutputError(cause);
}

void Database::execute(const std::string& sql, std::initializer_list<Value> values,
                       const std::function<void(sqlite3_stmt*)>& on_row) {
  sqlite3_stmt* statement = nullptr;
  if (sqlite3_prepare_v2(connection_.get(), sql.c_str(), -1, &statement, nullptr) != SQLITE_OK) {
    fail();
  }
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> finaliser(statement,
                                                                        sqlite3_finalize);
  for (int place = 1; const Value& value : values) {
    if (const auto* const text = std::get_if<std::string>(&value)) {
      sqlite3_bind_text(statement, place++, text->data(), static_cast<int>(text->size()), nullptr);
    } else {
      sqlite3_bind_int64(statement, place++, std::get<std::int64_t>(value));
    }
  }
  for (int status = sqlite3_step(statement); status != SQLITE_DONE;
       status = sqlite3_step(statement)) {
    if (status != SQLITE_ROW) fail();
    if (on_row) on_row(statement);
  }
}

std::int64_t Database::number(const std::string& sql) {
  std::int64_t value = 0;
  execute(sql, {}, [&](sqlite3_stmt* row) { value = sqlite3_column_int64(row, 0); });
  return value;
}

void Database::load(DoneRanges& done, SearchResults& results) {
  const auto load_pairs = [&](const std::string& sql, auto& pairs) {
    execute(sql, {}, [&](sqlite3_stmt* row) {
      pairs[sqlite3_column_int64(row, 0)] = sqlite3_column_int64(row, 1);
    });
  };
  load_pairs("SELECT start, stop FROM ranges", done);
  load_pairs("SELECT lifespan, count FROM histogram", results.histogram);
  results.patterns = number("SELECT patterns FROM search");
  results.growing.count = number("SELECT growing FROM search");
  results.undecided.count = number("SELECT undecided FROM search");
  execute("SELECT apgcode, count FROM census", {}, [&](sqlite3_stmt* row) {
    results.census[text_at(row, 0)].count = sqlite3_column_int64(row, 1);
  });
  const auto lists = named_lists(results);
  execute("SELECT list, number, soup, value FROM finds ORDER BY list, place", {},
          [&](sqlite3_stmt* row) {
            const std::string name = text_at(row, 0);
            std::vector<Find>& list =
                lists.contains(name) ? *lists.at(name) : results.census[name].samples;
            list.push_back(
                {sqlite3_column_int64(row, 1), text_at(row, 2), sqlite3_column_int64(row, 3)});
          });
}

/// Lists never get shorter.
void Database::store_finds(const std::string& list, const std::vector<Find>& after,
                           const std::vector<Find>& before) {
  for (std::size_t i = 0; i < after.size(); ++i) {
    if (i < before.size() && before[i] == after[i]) continue;
    execute("REPLACE INTO finds VALUES (?, ?, ?, ?, ?)",
            {list, static_cast<std::int64_t>(i + 1), after[i].number, after[i].id, after[i].value});
  }
}

void Database::store(const DoneRanges& done, const SearchResults& after,
                     const SearchResults& before) {
  execute("BEGIN");
  execute("DELETE FROM ranges");
  for (const auto& [first, end] : done) execute("INSERT INTO ranges VALUES (?, ?)", {first, end});
  execute("UPDATE search SET patterns = ?, growing = ?, undecided = ?",
          {after.patterns, after.growing.count, after.undecided.count});
  for (const auto& [bin, count] : after.histogram) {
    execute("REPLACE INTO histogram VALUES (?, ?)", {bin, count});
  }
  const Tally none;
  for (const auto& [apgcode, tally] : after.census) {
    const auto found = before.census.find(apgcode);
    const Tally& old = found == before.census.end() ? none : found->second;
    if (tally.count == old.count) continue;
    execute("REPLACE INTO census VALUES (?, ?)", {apgcode, tally.count});
    store_finds(apgcode, tally.samples, old.samples);
  }
  const auto old_lists = named_lists(before);
  for (const auto& [name, list] : named_lists(after)) store_finds(name, *list, *old_lists.at(name));
  execute("COMMIT");
}

}  // namespace hashlife
