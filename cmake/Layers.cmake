# Fails the build when a folder includes a layer of the simulation that it may not use.
set(layers core level collision dynamics character world rules)

if(NOT CMAKE_SCRIPT_MODE_FILE)
  add_custom_target(seamless_layer_check ALL
                    COMMAND ${CMAKE_COMMAND} -P ${CMAKE_CURRENT_LIST_FILE} VERBATIM)
  return()
endif()

cmake_minimum_required(VERSION 3.25)
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH root)

# The files in FOLDER may include the layers up to LAST. With `none`, only installed headers.
function(allow folder last)
  list(FIND layers ${last} last_rank)
  file(GLOB_RECURSE files ${root}/${folder}/*.?pp)
  foreach(file IN LISTS files)
    file(STRINGS ${file} includes REGEX "^#include [\"<]sim/")
    foreach(include IN LISTS includes)
      string(REGEX MATCH "sim/([a-z]+)/" _ "${include}")
      list(FIND layers "${CMAKE_MATCH_1}" rank)
      if(rank GREATER last_rank)
        message(SEND_ERROR "${file}: ${include}: the last layer that ${folder} may use is ${last}")
      endif()
    endforeach()
  endforeach()
endfunction()

foreach(layer IN LISTS layers)
  allow(sim/${layer} ${layer})
endforeach()
allow(sim/include none)
allow(games/src none)
allow(importer/include level)
allow(importer/src collision)
allow(protocol/include level)
allow(protocol/src level)
