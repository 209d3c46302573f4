find_package(Catch2 CONFIG REQUIRED)
find_package(Python REQUIRED COMPONENTS Interpreter)

add_executable(hashlife_tests)
hashlife_add_folder(hashlife_tests support)
target_include_directories(hashlife_tests PRIVATE .)
target_link_libraries(hashlife_tests PRIVATE Catch2::Catch2WithMain hashlife::hashlife)
target_compile_options(hashlife_tests PRIVATE $<$<CONFIG:Release>:-O1>)

# Each folder's cases carry its name as their tag.
foreach(folder engine formats analysis search)
  hashlife_add_folder(hashlife_tests ${folder})
  add_test(NAME ${folder} COMMAND hashlife_tests "[${folder}]" --warn NoAssertions)
endforeach()

add_test(NAME cli COMMAND Python::Interpreter -B -m pytest -q -p no:cacheprovider
                          "${CMAKE_CURRENT_SOURCE_DIR}/cli")
set_tests_properties(cli PROPERTIES ENVIRONMENT "HASHLIFE=$<TARGET_FILE:hashlife>")

add_test(NAME viewer COMMAND node --test "${CMAKE_CURRENT_SOURCE_DIR}/viewer/viewer.test.js")
set_tests_properties(viewer PROPERTIES ENVIRONMENT "HASHLIFE=$<TARGET_FILE:hashlife>")

if(HASHLIFE_PYTHON)
  add_test(NAME python COMMAND Python::Interpreter -B -m pytest -q -p no:cacheprovider
                               "${CMAKE_CURRENT_SOURCE_DIR}/python")
  set_tests_properties(python PROPERTIES ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python")
endif()
