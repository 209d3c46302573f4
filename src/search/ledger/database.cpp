#include "search/ledger/database.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>
#include <sqlite3.h>

#include "hashlife/error.hpp"

namespace hashlife {
namespace {

constexpr std::int64_t application_id = 0x484C4946;  // "HLIF"
constexpr std::int64_t schema_version = 5;

/// A new file is made as version 1, and migrated like any other.
constexpr std::array version_1_schema{
    "CREATE TABLE search (description TEXT NOT NULL, patterns INTEGER NOT NULL,"
    " growing INTEGER NOT NULL, undecided INTEGER NOT NULL)",
    "CREATE TABLE ranges (start INTEGER PRIMARY KEY, stop INTEGER NOT NULL)",
    "CREATE TABLE census (apgcode TEXT PRIMARY KEY, count INTEGER NOT NULL)",
    "CREATE TABLE histogram (lifespan INTEGER PRIMARY KEY, count INTEGER NOT NULL)",
    "CREATE TABLE finds (list TEXT, place INTEGER, number INTEGER NOT NULL, soup TEXT NOT NULL,"
    " value INTEGER NOT NULL, PRIMARY KEY (list, place))"};

/// Version 2 changed only the apgcodes.
constexpr std::array version_3_changes{
    "ALTER TABLE search ADD rejected INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE search ADD hits INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE search ADD input_patterns INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE search ADD input_digest TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE finds ADD name TEXT NOT NULL DEFAULT ''",
    "CREATE TABLE outcomes (outcome TEXT PRIMARY KEY, count INTEGER NOT NULL)",
    "CREATE TABLE hits (number INTEGER, place INTEGER, rle TEXT NOT NULL,"
    " PRIMARY KEY (number, place))"};

constexpr const char* version_4_change =
    "CREATE TABLE bookmarks (number INTEGER PRIMARY KEY, place TEXT NOT NULL)";

constexpr const char* version_5_change =
    "ALTER TABLE search ADD explosive INTEGER NOT NULL DEFAULT 0";

/// Before the name of an outcome's list of samples.
constexpr std::string_view outcome_prefix = "outcome:";

/// The lists that are not an object's samples, by their names in the file.
template <class Results>
auto named_lists(Results& results) {
  return std::map<std::string, decltype(&results.longest)>{
      {"longest", &results.longest},
      {"highest_peaks", &results.highest_peaks},
      {"diehards", &results.diehards},
      {"growing", &results.growing.samples},
      {"undecided", &results.undecided.samples},
      {"explosive", &results.explosive.samples},
      {"rejected", &results.rejected.samples},
      {"hits", &results.hits.samples}};
}

[[noreturn]] void rethrow_for(const std::filesystem::path& path, const SQLite::Exception& error) {
  const int code = error.getErrorCode();
  const std::string cause =
      path.string() + ": " + (code == SQLITE_BUSY ? "another program is using it" : error.what());
  if (code == SQLITE_NOTADB || code == SQLITE_CORRUPT) throw InputError(cause);
  throw OutputError(cause);
}

template <class... Values>
void execute_sql(SQLite::Database& file, const char* sql, const Values&... values) {
  SQLite::Statement statement(file, sql);
  SQLite::bind(statement, values...);
  statement.exec();
}

/// The query's first value, or 0 if it has no rows.
std::int64_t select_number(SQLite::Database& file, const char* sql) {
  SQLite::Statement query(file, sql);
  return query.executeStep() ? query.getColumn(0).getInt64() : 0;
}

void create_tables(SQLite::Database& file, const std::string& description) {
  file.exec("PRAGMA application_id = " + std::to_string(application_id));
  file.exec("PRAGMA user_version = 1");
  for (const char* const table : version_1_schema) file.exec(table);
  execute_sql(file, "INSERT INTO search VALUES (?, 0, 0, 0)", description);
}

void check_holds(SQLite::Database& file, const std::string& name, const std::string& description) {
  if (select_number(file, "PRAGMA application_id") != application_id) {
    throw InputError(name + ": this is not a search database");
  }
  if (select_number(file, "PRAGMA user_version") > schema_version) {
    throw InputError(name + ": a later version of hashlife wrote this");
  }
  SQLite::Statement query(file, "SELECT description FROM search");
  const std::string held = query.executeStep() ? query.getColumn(0).getString() : "";
  if (held != description) {
    throw InputError(name + ": it holds another search (" + held + "), not this one (" +
                     description + ")");
  }
}

/// Lists never get shorter.
void store_finds(SQLite::Database& file, const std::string& list, const std::vector<Find>& after,
                 const std::vector<Find>& before) {
  for (std::size_t i = 0; i < after.size(); ++i) {
    if (i < before.size() && before[i] == after[i]) continue;
    execute_sql(file, "REPLACE INTO finds VALUES (?, ?, ?, ?, ?, ?)", list,
                static_cast<std::int64_t>(i + 1), after[i].number, after[i].id, after[i].value,
                after[i].name);
  }
}

/// `prefix` and a key make the name of its list of samples.
void store_tallies(SQLite::Database& file, const char* sql, std::string_view prefix,
                   const Database::Census& after, const Database::Census& before) {
  const Tally none;
  for (const auto& [key, tally] : after) {
    const auto found = before.find(key);
    const Tally& old = found == before.end() ? none : found->second;
    if (tally.count == old.count) continue;
    execute_sql(file, sql, key, tally.count);
    store_finds(file, std::string(prefix) + key, tally.samples, old.samples);
  }
}

constexpr const char* replace_census = "REPLACE INTO census VALUES (?, ?)";

}  // namespace

Database::Database(std::filesystem::path path, const std::string& description,
                   const std::function<Census(const Census&)>& rename)
    : path_(std::move(path)) {
  constexpr int busy_timeout_ms = 2000;
  try {
    // An absolute path keeps names such as ":memory:" from meaning anything special.
    connection_ = std::make_unique<SQLite::Database>(
        absolute(path_).string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE, busy_timeout_ms);
    SQLite::Database& file = *connection_;
    file.exec("PRAGMA locking_mode = EXCLUSIVE");
    SQLite::Transaction transaction(file, SQLite::TransactionBehavior::EXCLUSIVE);
    if (select_number(file, "SELECT count(*) FROM sqlite_master") == 0) {
      create_tables(file, description);
    }
    check_holds(file, path_.string(), description);
    if (select_number(file, "PRAGMA user_version") < schema_version) migrate(rename);
    transaction.commit();
  } catch (const SQLite::Exception& error) {
    rethrow_for(path_, error);
  }
}

Database::~Database() = default;

void Database::migrate(const std::function<Census(const Census&)>& rename) {
  SQLite::Database& file = *connection_;
  const std::int64_t version = select_number(file, "PRAGMA user_version");
  if (version < 3) {
    for (const char* const change : version_3_changes) file.exec(change);
  }
  if (version < 4) file.exec(version_4_change);
  file.exec(version_5_change);
  file.exec("PRAGMA user_version = " + std::to_string(schema_version));
  if (version > 1) return;
  DoneRanges done;
  SearchResults results;
  load(done, results);
  file.exec("DELETE FROM finds WHERE list IN (SELECT apgcode FROM census)");
  file.exec("DELETE FROM census");
  store_tallies(file, replace_census, "", rename(results.census), {});
}

void Database::load(DoneRanges& done, SearchResults& results) try {
  SQLite::Database& file = *connection_;
  const auto load_pairs = [&](const char* sql, auto& pairs) {
    for (SQLite::Statement row(file, sql); row.executeStep();) {
      pairs[row.getColumn(0).getInt64()] = row.getColumn(1).getInt64();
    }
  };
  load_pairs("SELECT start, stop FROM ranges", done);
  load_pairs("SELECT lifespan, count FROM histogram", results.histogram);
  results.patterns = select_number(file, "SELECT patterns FROM search");
  results.growing.count = select_number(file, "SELECT growing FROM search");
  results.undecided.count = select_number(file, "SELECT undecided FROM search");
  results.explosive.count = select_number(file, "SELECT explosive FROM search");
  results.rejected.count = select_number(file, "SELECT rejected FROM search");
  results.hits.count = select_number(file, "SELECT hits FROM search");
  const auto load_counts = [&](const char* sql, Census& tallies) {
    for (SQLite::Statement row(file, sql); row.executeStep();) {
      tallies[row.getColumn(0).getString()].count = row.getColumn(1).getInt64();
    }
  };
  load_counts("SELECT apgcode, count FROM census", results.census);
  load_counts("SELECT outcome, count FROM outcomes", results.outcomes);
  const auto lists = named_lists(results);
  const auto list_named = [&](const std::string& name) -> std::vector<Find>& {
    if (lists.contains(name)) return *lists.at(name);
    if (!name.starts_with(outcome_prefix)) return results.census[name].samples;
    return results.outcomes[name.substr(outcome_prefix.size())].samples;
  };
  SQLite::Statement row(file,
                        "SELECT list, number, soup, value, name FROM finds ORDER BY list, place");
  while (row.executeStep()) {
    list_named(row.getColumn(0).getString())
        .push_back({row.getColumn(1).getInt64(), row.getColumn(2).getString(),
                    row.getColumn(3).getInt64(), row.getColumn(4).getString()});
  }
} catch (const SQLite::Exception& error) {
  rethrow_for(path_, error);
}

Places Database::places() try {
  Places places;
  for (SQLite::Statement row(*connection_, "SELECT number, place FROM bookmarks");
       row.executeStep();) {
    places[row.getColumn(0).getInt64()] = row.getColumn(1).getString();
  }
  return places;
} catch (const SQLite::Exception& error) {
  rethrow_for(path_, error);
}

InputMark Database::input_mark() try {
  SQLite::Statement row(*connection_, "SELECT input_patterns, input_digest FROM search");
  row.executeStep();
  return {row.getColumn(0).getInt64(), row.getColumn(1).getString()};
} catch (const SQLite::Exception& error) {
  rethrow_for(path_, error);
}

void Database::for_each_hit(Range range, const std::function<void(const std::string&)>& visit) try {
  SQLite::Statement row(
      *connection_, "SELECT rle FROM hits WHERE number >= ? AND number < ? ORDER BY number, place");
  SQLite::bind(row, range.first, range.end);
  while (row.executeStep()) visit(row.getColumn(0).getString());
} catch (const SQLite::Exception& error) {
  rethrow_for(path_, error);
}

void Database::store(const DoneRanges& done, const Places& places, const SearchResults& after,
                     const SearchResults& before, const std::vector<Hit>& hits,
                     const InputMark& mark) try {
  SQLite::Database& file = *connection_;
  SQLite::Transaction transaction(file);
  file.exec("DELETE FROM ranges");
  for (const auto& [first, end] : done) {
    execute_sql(file, "INSERT INTO ranges VALUES (?, ?)", first, end);
  }
  file.exec("DELETE FROM bookmarks");
  for (const auto& [number, place] : places) {
    execute_sql(file, "INSERT INTO bookmarks VALUES (?, ?)", number, place);
  }
  execute_sql(file,
              "UPDATE search SET patterns = ?, growing = ?, undecided = ?, rejected = ?, hits = ?,"
              " explosive = ?, input_patterns = ?, input_digest = ?",
              after.patterns, after.growing.count, after.undecided.count, after.rejected.count,
              after.hits.count, after.explosive.count, mark.patterns, mark.digest);
  for (const auto& [bin, count] : after.histogram) {
    execute_sql(file, "REPLACE INTO histogram VALUES (?, ?)", bin, count);
  }
  store_tallies(file, replace_census, "", after.census, before.census);
  store_tallies(file, "REPLACE INTO outcomes VALUES (?, ?)", outcome_prefix, after.outcomes,
                before.outcomes);
  for (const Hit& hit : hits) {
    execute_sql(file,
                "INSERT INTO hits SELECT ?1, 1 + coalesce(max(place), 0), ?2 FROM hits"
                " WHERE number = ?1",
                hit.number, hit.rle);
  }
  const auto old_lists = named_lists(before);
  for (const auto& [name, list] : named_lists(after)) {
    store_finds(file, name, *list, *old_lists.at(name));
  }
  transaction.commit();
} catch (const SQLite::Exception& error) {
  rethrow_for(path_, error);
}

}  // namespace hashlife
