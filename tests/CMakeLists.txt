if(EMSCRIPTEN)
  add_subdirectory(wasm)
  return()
endif()

add_library(hashlife_fuzz_targets STATIC fuzz/targets.cpp)
target_include_directories(hashlife_fuzz_targets PUBLIC .)
target_link_libraries(hashlife_fuzz_targets PUBLIC hashlife_front_ends)

if(HASHLIFE_FUZZ)
  add_executable(hashlife_fuzzer fuzz/fuzzer.cpp)
  target_link_libraries(hashlife_fuzzer PRIVATE hashlife_fuzz_targets)
  target_link_options(hashlife_fuzzer PRIVATE -fsanitize=fuzzer)
endif()
if(NOT HASHLIFE_TESTS)
  return()
endif()

find_package(Catch2 CONFIG REQUIRED)
find_package(Python REQUIRED COMPONENTS Interpreter)

add_executable(hashlife_tests)
hashlife_add_folder(hashlife_tests support)
target_include_directories(hashlife_tests PRIVATE . ../src)
target_link_libraries(hashlife_tests PRIVATE Catch2::Catch2WithMain hashlife::hashlife)

# These replace operator new, so they are a program of their own.
add_executable(hashlife_fault_tests)
hashlife_add_folder(hashlife_fault_tests faults)
hashlife_add_folder(hashlife_fault_tests viewer)
target_compile_definitions(hashlife_fault_tests
                           PRIVATE FUZZ_INPUTS="${CMAKE_CURRENT_SOURCE_DIR}/fuzz/inputs")
target_link_libraries(hashlife_fault_tests PRIVATE Catch2::Catch2WithMain hashlife_fuzz_targets)

hashlife_optimise_lightly(hashlife_fault_tests hashlife_fuzz_targets)
# The naive stepper is several times slower with no optimisation at all.
target_compile_options(hashlife_tests PRIVATE $<$<CONFIG:Release>:-O1>)

# It links only if the engine and the analysis need nothing of the later parts or their libraries.
add_executable(hashlife_analysis_alone parts/analysis_alone.cpp)
target_link_libraries(hashlife_analysis_alone PRIVATE hashlife_analysis hashlife_engine hashlife_base)
add_test(NAME parts COMMAND hashlife_analysis_alone)

# tests/released builds these against the installed library. They are named here for the lint.
file(GLOB released released/*/program.cpp)
add_library(hashlife_released OBJECT EXCLUDE_FROM_ALL ${released})
target_link_libraries(hashlife_released PRIVATE hashlife::hashlife)
set_target_properties(hashlife_released PROPERTIES UNITY_BUILD OFF)

# Each folder's cases carry its name as their tag.
foreach(folder engine formats analysis objects questions search)
  hashlife_add_folder(hashlife_tests ${folder})
  add_test(NAME ${folder} COMMAND hashlife_tests "[${folder}]~[slow]" --warn NoAssertions)
endforeach()
add_test(NAME slow COMMAND hashlife_tests "[slow]" --warn NoAssertions)
add_test(NAME threads COMMAND hashlife_tests "[threads]" --warn NoAssertions)
add_test(NAME faults COMMAND hashlife_fault_tests --warn NoAssertions)

set(viewer "${CMAKE_CURRENT_SOURCE_DIR}/viewer")
add_test(NAME viewer-routes COMMAND node "${viewer}/routes.test.mjs")
set(browsers chromium)
if(NOT HASHLIFE_SANITIZE) # A second browser asks nothing new of the program.
  list(APPEND browsers firefox)
endif()
foreach(browser IN LISTS browsers)
  add_test(NAME viewer-${browser} COMMAND node "${viewer}/page.test.mjs" ${browser})
endforeach()
list(TRANSFORM browsers PREPEND viewer- OUTPUT_VARIABLE page_tests)

set(environment "HASHLIFE=$<TARGET_FILE:hashlife>" "HASHLIFE_BUILD=${PROJECT_BINARY_DIR}"
                "PYTHONPATH=${PROJECT_BINARY_DIR}/python")
set(pytest Python::Interpreter -B -m pytest -q -p no:cacheprovider)
add_test(NAME cli COMMAND ${pytest} "${CMAKE_CURRENT_SOURCE_DIR}/cli" -m "not slow")
add_test(NAME cli-slow COMMAND ${pytest} "${CMAKE_CURRENT_SOURCE_DIR}/cli" -m slow)
set(python_folders)
if(HASHLIFE_SANITIZE)
  list(APPEND environment HASHLIFE_SANITIZED=1)
else()
  list(APPEND python_folders install)
endif()
if(HASHLIFE_PYTHON)
  list(APPEND python_folders python released)
endif()
foreach(folder IN LISTS python_folders)
  add_test(NAME ${folder} COMMAND ${pytest} "${CMAKE_CURRENT_SOURCE_DIR}/${folder}")
endforeach()

set_tests_properties(viewer-routes ${page_tests} cli cli-slow ${python_folders}
                     PROPERTIES ENVIRONMENT "${environment}")
set_tests_properties(engine formats analysis objects questions search faults cli PROPERTIES LABELS quick)
set_tests_properties(slow PROPERTIES LABELS slow)
set_tests_properties(threads PROPERTIES LABELS threads) # The others include these cases.
# The longest start first, so that no core is left idle at the end.
set_tests_properties(slow cli-slow ${python_folders} PROPERTIES COST 100)
set_tests_properties(cli analysis engine PROPERTIES COST 20)
