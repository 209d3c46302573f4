find_package(absl CONFIG REQUIRED)
find_package(Boost 1.74 REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc data)
find_package(PkgConfig REQUIRED)
pkg_check_modules(cgif REQUIRED IMPORTED_TARGET GLOBAL cgif)
pkg_check_modules(libmd REQUIRED IMPORTED_TARGET GLOBAL libmd)
pkg_check_modules(minizip REQUIRED IMPORTED_TARGET GLOBAL minizip)
find_package(PNG REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(SQLiteCpp CONFIG REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

add_library(hashlife_library STATIC)
add_library(hashlife::hashlife ALIAS hashlife_library)
set_target_properties(hashlife_library PROPERTIES OUTPUT_NAME hashlife EXPORT_NAME hashlife)

# Each folder uses only those before it.
set(folders base geometry quadtree rules kernels states streams jumping stepping engine objects formats
            history finding measures proof settling growth analysis runs drawing candidates
            search loading)
foreach(folder IN LISTS folders)
  hashlife_add_folder(hashlife_library ${folder})
endforeach()
# Highway makes these include themselves, once for each instruction set.
set_source_files_properties(kernels/kernel.cpp stepping/tile.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# In a large unit, the compiler's inlining budget runs out before it reaches the hot loops.
if(NOT HASHLIFE_ONE_UNIT)
  set_source_files_properties(jumping/base_case.cpp jumping/recursion.cpp kernels/block_memo.cpp
                              kernels/block_stepper.cpp kernels/compiled_rule.cpp
                              states/patch_stepper.cpp
                              PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()

file(GLOB patterns CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/rle/*.rle")
hashlife_embed(hashlife_library builtin_pattern_files ${patterns})
hashlife_embed(hashlife_library object_name_files "${CMAKE_CURRENT_SOURCE_DIR}/objects/names.tsv")

target_compile_features(hashlife_library PUBLIC cxx_std_20)
target_include_directories(hashlife_library
  PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
  PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(hashlife_library
  PUBLIC Boost::headers
  PRIVATE absl::flat_hash_map absl::str_format absl::strings
          $<BUILD_INTERFACE:hwy::hwy> ICU::uc ICU::data PkgConfig::cgif PkgConfig::libmd
          PkgConfig::minizip PNG::PNG SQLiteCpp SQLite::SQLite3 Threads::Threads ZLIB::ZLIB)
