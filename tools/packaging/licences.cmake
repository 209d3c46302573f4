# Sets `folder` to one with the licence of each library that is compiled into the program, and of
# the other Debian packages named. Elsewhere than on Debian, it is empty.
function(hashlife_licences folder)
  set(place "${CMAKE_CURRENT_BINARY_DIR}/licences")
  file(MAKE_DIRECTORY "${place}")
  foreach(package libboost1*-dev libcli11-dev libhwy-dev libsqlitecpp-dev libxbyak-dev
                  nlohmann-json3-dev ${ARGN})
    file(GLOB licence "/usr/share/doc/${package}/copyright")
    if(licence)
      list(GET licence 0 licence)
      string(REGEX REPLACE "(1\\*)?-dev$" "" name "${package}")
      configure_file("${licence}" "${place}/${name}.txt" COPYONLY)
    endif()
  endforeach()
  set(${folder} "${place}" PARENT_SCOPE)
endfunction()
