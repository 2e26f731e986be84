# Run while installing. Copies each file outside docs/ that a page links to into source/, beside
# the installed pages, and points the link there.
function(seamless_install_linked_sources source_folder manual_folder)
  cmake_path(ABSOLUTE_PATH manual_folder BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}")
  file(GLOB pages RELATIVE "${source_folder}/docs" "${source_folder}/docs/*.md")
  foreach(page IN LISTS pages)
    file(READ "${source_folder}/docs/${page}" text)
    string(REPLACE "](../" "](source/" text "${text}")
    file(WRITE "$ENV{DESTDIR}${manual_folder}/${page}" "${text}")

    # A bracket would keep CMake from splitting the list of links.
    string(REPLACE "](source/" "<link>" text "${text}")
    string(REGEX MATCHALL "<link>[^)# ]+" links "${text}")
    list(TRANSFORM links REPLACE "^<link>|/$" "")
    foreach(link IN LISTS links)
      cmake_path(GET link PARENT_PATH folder)
      file(INSTALL "${source_folder}/${link}" DESTINATION "${manual_folder}/source/${folder}")
    endforeach()
  endforeach()
  set(CMAKE_INSTALL_MANIFEST_FILES "${CMAKE_INSTALL_MANIFEST_FILES}" PARENT_SCOPE)
endfunction()
