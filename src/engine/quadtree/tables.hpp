#pragma once

#include <cstddef>
#include <tuple>

#include "engine/quadtree/entries.hpp"
#include "engine/quadtree/table.hpp"

namespace hashlife {

/// One Table for each kind of entry. Its thread safety is theirs.
template <class... Entries>
class TableList {
 public:
  static constexpr std::size_t count = sizeof...(Entries);

  /// One thread's allotment in each table.
  class Allotments {
   public:
    template <class Entry>
    [[nodiscard]] Allotment& of() {
      return std::get<Labelled<Entry>>(all_);
    }

   private:
    template <class Entry>
    struct Labelled : Allotment {};
    std::tuple<Labelled<Entries>...> all_;
  };

  TableList() { (of<Entries>().set_capacity(Entries::first_capacity), ...); }

  template <class Entry>
  [[nodiscard]] Table<Entry>& of() {
    return std::get<Table<Entry>>(tables_);
  }
  template <class Entry>
  [[nodiscard]] const Table<Entry>& of() const {
    return std::get<Table<Entry>>(tables_);
  }

  /// Calls visit(table, its place in the list).
  template <class Visit>
  void for_each(const Visit& visit) {
    std::size_t place = 0;
    (visit(of<Entries>(), place++), ...);
  }

  [[nodiscard]] std::size_t used_bytes() const {
    return ((of<Entries>().size() * Table<Entries>::bytes_per_entry) + ...);
  }

 private:
  std::tuple<Table<Entries>...> tables_;
};

/// The store's tables. A new memo needs only its place here and an entry like PartialEntry: it then
/// grows, shares the memory limit, is collected, and is forgotten when the rule changes.
using Tables =
    TableList<LeafEntry, BranchEntry, PartialEntry, LayeredEntry, VelocitiesEntry, LanesEntry>;

}  // namespace hashlife
