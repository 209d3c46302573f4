# Gives the target hashlife::hashlife. It is a static library, so what it uses must be found too.
include(CMakeFindDependencyMacro)
find_dependency(absl CONFIG)
find_dependency(Boost 1.74)
find_dependency(PkgConfig)
find_dependency(PNG)
find_dependency(SQLite3)
find_dependency(Threads)
find_dependency(ZLIB)

pkg_check_modules(cgif QUIET IMPORTED_TARGET cgif)
pkg_check_modules(libmd QUIET IMPORTED_TARGET libmd)
if(NOT cgif_FOUND OR NOT libmd_FOUND)
  set(hashlife_FOUND FALSE)
  set(hashlife_NOT_FOUND_MESSAGE "hashlife needs cgif and libmd, and pkg-config did not find both")
  return()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/hashlife-targets.cmake")
