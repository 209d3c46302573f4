# Run by CPack on the staged files, to put them as Debian wants them.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
  return()
endif()
set(program "${CPACK_TEMPORARY_DIRECTORY}/program/usr/share")
set(library "${CPACK_TEMPORARY_DIRECTORY}/library/usr/share")
# Debian wants libraries shared, so that their fixes reach the program.
execute_process(COMMAND "${CPACK_HASHLIFE_STRIP}" --remove-section=.comment
                        -o "${program}/../bin/hashlife" "${CPACK_HASHLIFE_PROGRAM}"
                COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND "${CPACK_HASHLIFE_STRIP}" --remove-section=.comment
                        "${program}/../bin/hashlife-check" COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND gzip -9n hashlife.1 hashlife-check.1
                WORKING_DIRECTORY "${program}/man/man1" COMMAND_ERROR_IS_FATAL ANY)
file(RENAME "${program}/zsh/site-functions" "${program}/zsh/vendor-completions")
file(MAKE_DIRECTORY "${library}/doc/libhashlife-dev")
set(ENV{LC_ALL} C)
string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
foreach(folder "${program}/doc/hashlife" "${library}/doc/libhashlife-dev")
  file(COPY_FILE "${CPACK_RESOURCE_FILE_LICENSE}" "${folder}/copyright")
  file(WRITE "${folder}/changelog"
       "hashlife (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
       "  * Built from release ${CPACK_PACKAGE_VERSION}.\n\n"
       " -- ${CPACK_PACKAGE_CONTACT}  ${date}\n")
  execute_process(COMMAND gzip -9n "${folder}/changelog" COMMAND_ERROR_IS_FATAL ANY)
  file(CHMOD "${folder}/copyright" "${folder}/changelog.gz"
       PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
endforeach()
