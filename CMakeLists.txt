cmake_minimum_required(VERSION 3.22)
project(hashlife VERSION 0.3.0 LANGUAGES CXX
        DESCRIPTION "Runs, analyses and converts patterns of Conway's Game of Life")

option(HASHLIFE_FUZZ "Build the fuzzers, which need Clang" OFF)
option(HASHLIFE_LINK_ARCHIVES "Link some libraries into the program, so that it starts sooner" ON)
option(HASHLIFE_PYTHON "Build the Python package" OFF)
option(HASHLIFE_TESTS "Build the tests" OFF)
option(HASHLIFE_WERROR "Treat compiler warnings as errors" OFF)
set(HASHLIFE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

add_compile_options(-Wall -Wextra -Wconversion -Wsign-conversion -Wshadow)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # These misfire inside Boost and std::string once they are inlined.
  add_compile_options(-Wno-array-bounds -Wno-maybe-uninitialized -Wno-restrict
                      -Wno-stringop-overflow -Wno-stringop-overread)
else()
  add_compile_options(-Wno-deprecated-declarations) # Clang objects to GNU's own std::stable_sort.
endif()
if(HASHLIFE_WERROR)
  add_compile_options(-Werror)
endif()
if(HASHLIFE_SANITIZE)
  add_compile_options(-fsanitize=${HASHLIFE_SANITIZE} -fno-sanitize-recover=all)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${HASHLIFE_SANITIZE})
  set(HASHLIFE_LINK_ARCHIVES OFF)
endif()
if(HASHLIFE_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
  add_link_options(-fsanitize=fuzzer-no-link)
endif()
if(EMSCRIPTEN)
  set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
  add_compile_options(-msimd128 -fwasm-exceptions -sSUPPORT_LONGJMP=wasm)
  # Above -O1 the link runs Binaryen, and the one that comes with this Emscripten is too old for it.
  add_link_options(-O1 -fwasm-exceptions -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB)
  add_link_options(LINKER:--stack-first) # So that its overflow traps, and overwrites nothing.
  add_link_options(LINKER:--compress-relocations,--strip-debug)
  include(tools/wasm/libraries.cmake)
elseif(NOT APPLE)
  add_link_options(LINKER:--as-needed) # Each shared library costs start-up time.
endif()

# Compiles files into a target, as a function that returns their names and contents.
function(hashlife_embed target function)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp")
  set(script "${PROJECT_SOURCE_DIR}/tools/scripts/embed.cmake")
  list(JOIN ARGN "|" files)
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${output}" "-DFUNCTION=${function}" "-DFILES=${files}"
            -P "${script}"
    DEPENDS ${ARGN} "${script}"
    VERBATIM)
  # Without a target of its own, it and all after it would wait for the earlier parts to compile.
  add_custom_target(hashlife_${function} DEPENDS "${output}")
  add_dependencies(${target} hashlife_${function})
  target_sources(${target} PRIVATE "${output}")
  set_source_files_properties("${output}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# Adds a folder's sources to a target. With CMAKE_UNITY_BUILD they compile as one, which parses
# Boost once for the folder instead of once for each file. HASHLIFE_ONE_UNIT does the same for the
# whole target, for clang-tidy and the sanitizers, which spend most of their time on Boost.
# For WebAssembly, NAME.wasm.cpp takes the place of NAME.cpp.
function(hashlife_add_folder target folder)
  file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  file(GLOB left_out "${folder}/*.wasm.cpp")
  if(EMSCRIPTEN)
    list(TRANSFORM left_out REPLACE "wasm.cpp$" cpp)
  endif()
  list(REMOVE_ITEM sources "" ${left_out})
  target_sources(${target} PRIVATE ${sources})
  string(MAKE_C_IDENTIFIER "${folder}" group)
  if(HASHLIFE_ONE_UNIT)
    set(group all)
  endif()
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
endfunction()

# Parsing the commonest headers is a third of GCC's time, so these targets share one parse. Clang
# goes without: it builds for the lint and the sanitizers, and so shows up a missing include.
function(hashlife_precompile_headers)
  if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    return()
  endif()
  foreach(target IN LISTS ARGN)
    if(target STREQUAL hashlife_base)
      target_precompile_headers(${target} PRIVATE
        <algorithm> <chrono> <condition_variable> <filesystem> <functional> <map> <optional>
        <random> <ranges> <set> <span> <thread> <variant> <absl/container/flat_hash_map.h>
        <absl/strings/str_format.h> <hashlife/geometry.hpp> <hashlife/rule.hpp>)
    else()
      target_precompile_headers(${target} REUSE_FROM hashlife_base)
    endif()
  endforeach()
endfunction()

# For targets in which no time is spent. Optimising them in full would double the build.
function(hashlife_optimise_lightly)
  foreach(target IN LISTS ARGN)
    target_compile_options(${target} PRIVATE $<IF:$<CONFIG:Release>,-O1,$<$<CONFIG:Debug>:-O0>>)
  endforeach()
endfunction()

add_subdirectory(checker)
add_subdirectory(src)
add_subdirectory(tools)
if(PROJECT_IS_TOP_LEVEL AND NOT SKBUILD AND NOT EMSCRIPTEN)
  include(tools/packaging/install.cmake)
endif()
if(HASHLIFE_TESTS OR HASHLIFE_FUZZ)
  enable_testing()
  add_subdirectory(tests)
endif()
