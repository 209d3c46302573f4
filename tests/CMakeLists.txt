find_package(absl CONFIG REQUIRED)
find_package(Catch2 CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(Python REQUIRED COMPONENTS Interpreter)
find_package(ZLIB REQUIRED)

add_executable(hashlife_tests)
hashlife_add_folder(hashlife_tests support)
target_include_directories(hashlife_tests PRIVATE . "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(hashlife_tests
  PRIVATE hashlife::hashlife absl::flat_hash_map Catch2::Catch2WithMain hwy::hwy ZLIB::ZLIB)
target_compile_options(hashlife_tests PRIVATE $<$<CONFIG:Release>:-O1>)

# Each folder's cases carry its name as their tag.
foreach(folder engine formats)
  hashlife_add_folder(hashlife_tests ${folder})
  add_test(NAME ${folder} COMMAND hashlife_tests "[${folder}]" --warn NoAssertions)
endforeach()

add_test(NAME cli COMMAND Python::Interpreter -B -m pytest -q -p no:cacheprovider
                          "${CMAKE_CURRENT_SOURCE_DIR}/cli")
set_tests_properties(cli PROPERTIES ENVIRONMENT "HASHLIFE=$<TARGET_FILE:hashlife>")
