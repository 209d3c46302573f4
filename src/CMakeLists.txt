if(NOT EMSCRIPTEN)
  find_package(absl CONFIG REQUIRED)
  find_package(Boost 1.74 REQUIRED)
  find_package(hwy CONFIG REQUIRED)
  find_package(Iconv REQUIRED)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(cgif REQUIRED IMPORTED_TARGET GLOBAL cgif)
  pkg_check_modules(libmd REQUIRED IMPORTED_TARGET GLOBAL libmd)
  pkg_check_modules(minizip REQUIRED IMPORTED_TARGET GLOBAL minizip)
  find_package(PNG REQUIRED)
  find_package(SQLite3 REQUIRED)
  find_package(SQLiteCpp CONFIG REQUIRED)
  find_package(Threads REQUIRED)
  find_package(ZLIB REQUIRED)
endif()

# Each folder uses only those before it.
set(folders
    base
    engine/geometry engine/quadtree engine/rules engine/kernels engine/layers engine/jumping
    engine/field engine/lists engine/tiles engine/grids engine/handover engine/pattern
    analysis/objects analysis/measures analysis/contents analysis/populations analysis/ash
    analysis/proof analysis/growth analysis/inference analysis/bouncers analysis/fate
    analysis/events analysis/building analysis/conduits analysis/wiki
    io/files io/formats io/sources io/checkpoints io/certificates io/drawing
    search/candidates search/survey search/ledger search/rules)

add_library(hashlife_library STATIC)
add_library(hashlife::hashlife ALIAS hashlife_library)
set_target_properties(hashlife_library PROPERTIES OUTPUT_NAME hashlife EXPORT_NAME hashlife)
target_compile_features(hashlife_library PUBLIC cxx_std_20)
target_include_directories(hashlife_library
                           PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_link_libraries(hashlife_library PUBLIC Boost::headers)

# Makes the library hashlife_PART of that part's folders, and adds it to the whole. The other
# arguments are the libraries from outside that it is the first to use.
function(hashlife_add_part part)
  add_library(hashlife_${part} OBJECT)
  list(FILTER folders INCLUDE REGEX "^${part}")
  foreach(folder IN LISTS folders)
    hashlife_add_folder(hashlife_${part} ${folder})
  endforeach()
  target_include_directories(hashlife_${part} PUBLIC "${PROJECT_SOURCE_DIR}/include" .)
  target_link_libraries(hashlife_${part} PUBLIC Boost::headers ${earlier_part} ${ARGN})
  set(earlier_part hashlife_${part} PARENT_SCOPE)
  target_sources(hashlife_library PRIVATE $<TARGET_OBJECTS:hashlife_${part}>)
  target_link_libraries(hashlife_library PRIVATE ${ARGN})
endfunction()

hashlife_add_part(base absl::flat_hash_map absl::str_format absl::strings Threads::Threads)
hashlife_add_part(engine $<BUILD_INTERFACE:hwy::hwy>)
hashlife_add_part(analysis)
hashlife_add_part(io Iconv::Iconv PkgConfig::cgif PkgConfig::libmd PkgConfig::minizip PNG::PNG
                  ZLIB::ZLIB)
hashlife_add_part(search SQLiteCpp SQLite::SQLite3)

hashlife_precompile_headers(hashlife_base hashlife_engine hashlife_analysis hashlife_io
                            hashlife_search)

# Highway makes these include themselves, once for each instruction set.
set_source_files_properties(engine/kernels/kernel.cpp engine/tiles/tile.cpp
                            engine/kernels/range_kernel.cpp engine/kernels/generations_kernel.cpp
                            engine/kernels/branch_finder.cpp engine/field/overwrite.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# In a large unit, the compiler's inlining budget runs out before it reaches the hot loops.
if(NOT HASHLIFE_ONE_UNIT)
  set_source_files_properties(engine/jumping/base_case.cpp engine/jumping/recursion.cpp
                              engine/kernels/block_memo.cpp engine/kernels/block_stepper.cpp
                              engine/kernels/compiled_rule.cpp engine/kernels/patch_stepper.cpp
                              PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()

file(GLOB patterns CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/rle/*.rle")
hashlife_embed(hashlife_io builtin_pattern_files ${patterns})
hashlife_embed(hashlife_analysis object_name_files
               "${CMAKE_CURRENT_SOURCE_DIR}/analysis/objects/names.tsv")
