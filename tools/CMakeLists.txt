find_package(absl CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)
find_package(httplib CONFIG QUIET)
if(NOT httplib_FOUND)
  # Debian's has no CMake package.
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(cpp_httplib REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib)
  add_library(httplib::httplib ALIAS PkgConfig::cpp_httplib)
endif()

# The front ends see only the library's public headers.
add_library(hashlife_report STATIC)
hashlife_add_folder(hashlife_report report)
target_include_directories(hashlife_report PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(hashlife_report
  PUBLIC absl::str_format absl::strings hashlife::hashlife nlohmann_json::nlohmann_json)

add_library(hashlife_front_ends STATIC)
foreach(folder viewer cli)
  hashlife_add_folder(hashlife_front_ends ${folder})
endforeach()
file(GLOB page CONFIGURE_DEPENDS viewer/page/*)
hashlife_embed(hashlife_front_ends viewer_page_files ${page})
target_compile_definitions(hashlife_front_ends PRIVATE HASHLIFE_VERSION="${PROJECT_VERSION}")
target_link_libraries(hashlife_front_ends
  PUBLIC hashlife_report
  PRIVATE CLI11::CLI11 httplib::httplib TBB::tbb)

# No time is spent in these, and optimising the option parser would double the build.
foreach(target hashlife_report hashlife_front_ends)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()

add_executable(hashlife main.cpp)
target_link_libraries(hashlife PRIVATE hashlife_front_ends)

# Loading shared libraries is most of the time that a small job takes. Where these come as archives
# too, linking them first leaves their shared forms unneeded.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND HASHLIFE_LINK_ARCHIVES)
  target_link_libraries(hashlife PRIVATE hashlife_report hashlife::hashlife)
  foreach(name absl_str_format_internal absl_strings absl_strings_internal absl_raw_hash_set
               absl_hash absl_city absl_low_level_hash absl_int128 absl_throw_delegate
               absl_raw_logging_internal png sqlite3)
    find_library(archive_${name} lib${name}.a)
    if(archive_${name})
      target_link_libraries(hashlife PRIVATE "${archive_${name}}")
    endif()
  endforeach()
endif()

if(HASHLIFE_PYTHON)
  add_subdirectory(python)
endif()
