if(NOT EMSCRIPTEN)
  find_package(absl CONFIG REQUIRED)
  find_package(CLI11 CONFIG REQUIRED)
  find_package(nlohmann_json CONFIG REQUIRED)
endif()

# The front ends use the library's public headers and its plumbing; tools/lint holds them to that.
add_library(hashlife_report STATIC)
hashlife_add_folder(hashlife_report report)
target_include_directories(hashlife_report PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(hashlife_report
  PUBLIC absl::str_format absl::strings hashlife::hashlife nlohmann_json::nlohmann_json)
hashlife_optimise_lightly(hashlife_report)

if(EMSCRIPTEN)
  add_subdirectory(wasm)
  return()
endif()

add_library(hashlife_front_ends STATIC)
foreach(folder viewer viewer/server cli)
  hashlife_add_folder(hashlife_front_ends ${folder})
endforeach()
file(GLOB page CONFIGURE_DEPENDS viewer/page/*)
hashlife_embed(hashlife_front_ends viewer_page_files ${page})
target_compile_definitions(hashlife_front_ends PUBLIC HASHLIFE_VERSION="${PROJECT_VERSION}")
target_link_libraries(hashlife_front_ends
  PUBLIC hashlife_report
  PRIVATE CLI11::CLI11)
target_include_directories(hashlife_front_ends PRIVATE "${PROJECT_SOURCE_DIR}/src")

add_executable(hashlife_manual)
hashlife_add_folder(hashlife_manual manual)
target_link_libraries(hashlife_manual PRIVATE hashlife_front_ends)
add_custom_command(TARGET hashlife_manual POST_BUILD
                   COMMAND hashlife_manual "${CMAKE_CURRENT_BINARY_DIR}" VERBATIM)

# For tools/bench. Unlike the front ends, it reaches into the library.
add_executable(hashlife_counts EXCLUDE_FROM_ALL benchmark/counts.cpp)
target_include_directories(hashlife_counts PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(hashlife_counts PRIVATE hashlife_report)

hashlife_optimise_lightly(hashlife_counts hashlife_front_ends hashlife_manual)

add_library(hashlife_main OBJECT main.cpp allocator.cpp)
target_include_directories(hashlife_main PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(hashlife_main PUBLIC hashlife_front_ends)
hashlife_precompile_headers(hashlife_report hashlife_front_ends hashlife_main)
add_executable(hashlife)
target_link_libraries(hashlife PRIVATE hashlife_main)

# For Debian's packages and for wheels, whose libraries are shared.
add_executable(hashlife_packaged)
target_link_libraries(hashlife_packaged PRIVATE hashlife_main)
set_target_properties(hashlife_packaged PROPERTIES
  OUTPUT_NAME hashlife RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/packaged")

# Loading shared libraries is most of the time that a small job takes. Where these come as archives
# too, linking them first leaves their shared forms unneeded.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND HASHLIFE_LINK_ARCHIVES)
  target_link_libraries(hashlife PRIVATE hashlife_front_ends hashlife_report hashlife::hashlife)
  target_link_options(hashlife PRIVATE -static-libgcc -static-libstdc++)
  foreach(name absl_str_format_internal absl_strings absl_strings_internal absl_raw_hash_set
               absl_hash absl_city absl_low_level_hash absl_int128 absl_throw_delegate
               absl_raw_logging_internal md minizip png SQLiteCpp sqlite3 z)
    find_library(archive_${name} lib${name}.a)
    if(archive_${name})
      target_link_libraries(hashlife PRIVATE "${archive_${name}}")
    endif()
  endforeach()
endif()

if(HASHLIFE_PYTHON)
  add_subdirectory(python)
endif()
