# What 'cmake --install' installs, and the two Debian packages that CPack makes of it.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
set(generated "${PROJECT_BINARY_DIR}/tools")
install(TARGETS hashlife hashlife-check)
install(FILES "${generated}/hashlife.1" checker/hashlife-check.1
        DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES "${generated}/hashlife.bash" RENAME hashlife
        DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
install(FILES "${generated}/hashlife.fish"
        DESTINATION "${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d")
install(FILES "${generated}/_hashlife" DESTINATION "${CMAKE_INSTALL_DATADIR}/zsh/site-functions")
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)
include("${CMAKE_CURRENT_LIST_DIR}/licences.cmake")
if(HASHLIFE_LINK_ARCHIVES)
  set(linked libabsl-dev libmd-dev libminizip-dev libpng-dev libsqlite3-dev zlib1g-dev)
endif()
hashlife_licences(licences ${linked})
install(DIRECTORY "${licences}" TYPE DOC)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
set(config_folder "${CMAKE_INSTALL_LIBDIR}/cmake/hashlife")
install(TARGETS hashlife_library EXPORT hashlife-targets
        INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY include/hashlife TYPE INCLUDE)
install(EXPORT hashlife-targets NAMESPACE hashlife:: DESTINATION "${config_folder}")
write_basic_package_version_file(hashlife-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES tools/packaging/hashlife-config.cmake "${PROJECT_BINARY_DIR}/hashlife-config-version.cmake"
        DESTINATION "${config_folder}")

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The hashlife developers <nobody@hashlife.invalid>"
    CACHE STRING "The Debian packages' maintainer")
set(CPACK_HASHLIFE_PROGRAM "${PROJECT_BINARY_DIR}/packaged/hashlife")
set(CPACK_HASHLIFE_STRIP "${CMAKE_STRIP}")
set(CPACK_PRE_BUILD_SCRIPTS "${PROJECT_SOURCE_DIR}/tools/packaging/debian.cmake")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME hashlife)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SUGGESTS xdg-utils)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "This package has the command line, the viewer and the proof checker.")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libhashlife-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS "libabsl-dev, libboost-dev, libcgif-dev, \
libmd-dev, libminizip-dev, libpng-dev, libsqlite3-dev, libsqlitecpp-dev, pkg-config, zlib1g-dev")
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "This package has the C++ library and its headers.")
include(CPack)
