find_package(absl CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)

# The front ends see only the library's public headers.
add_library(hashlife_front_ends STATIC)
foreach(folder report cli)
  hashlife_add_folder(hashlife_front_ends ${folder})
endforeach()
target_include_directories(hashlife_front_ends PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(hashlife_front_ends PRIVATE HASHLIFE_VERSION="${PROJECT_VERSION}")
target_link_libraries(hashlife_front_ends
  PUBLIC hashlife::hashlife nlohmann_json::nlohmann_json
  PRIVATE absl::str_format absl::strings CLI11::CLI11 TBB::tbb)
# No time is spent here, and optimising the option parser would double the build.
target_compile_options(hashlife_front_ends PRIVATE $<$<CONFIG:Release>:-O1>)

add_executable(hashlife main.cpp)
target_link_libraries(hashlife PRIVATE hashlife_front_ends)
