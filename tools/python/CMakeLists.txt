# Python first: pybind11's own search can settle on another interpreter.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

pybind11_add_module(hashlife_python NO_EXTRAS)
hashlife_add_folder(hashlife_python .)
target_link_libraries(hashlife_python PRIVATE hashlife_report)
target_compile_definitions(hashlife_python PRIVATE HASHLIFE_VERSION="${PROJECT_VERSION}")
target_compile_options(hashlife_python PRIVATE $<$<CONFIG:Release>:-O1>)

# The build folder holds the whole package, so that PYTHONPATH=build/python imports it.
set(package "${PROJECT_BINARY_DIR}/python/hashlife")
set_target_properties(hashlife_python PROPERTIES OUTPUT_NAME _core
                                                 LIBRARY_OUTPUT_DIRECTORY "${package}")
file(GLOB files CONFIGURE_DEPENDS hashlife/*.py hashlife/*.pyi hashlife/py.typed)
file(MAKE_DIRECTORY "${package}")
foreach(file IN LISTS files)
  configure_file("${file}" "${package}/" COPYONLY)
endforeach()

if(SKBUILD)
  install(TARGETS hashlife_python DESTINATION hashlife)
  install(TARGETS hashlife_packaged hashlife-check DESTINATION "${SKBUILD_SCRIPTS_DIR}")
  include(../packaging/licences.cmake)
  hashlife_licences(licences libabsl-dev libcgif-dev libmd-dev libminizip-dev libpng-dev
                    libsqlite3-dev pybind11-dev)
  set(bundled "${SKBUILD_METADATA_DIR}/licenses/bundled")
  install(DIRECTORY "${licences}/" DESTINATION "${bundled}")
  # Debian's files refer to these, in place of quoting them.
  install(FILES /usr/share/common-licenses/Apache-2.0 DESTINATION "${bundled}" OPTIONAL)
  install(FILES "${PROJECT_BINARY_DIR}/tools/hashlife.1" ../../checker/hashlife-check.1
          DESTINATION "${SKBUILD_DATA_DIR}/share/man/man1")
endif()
