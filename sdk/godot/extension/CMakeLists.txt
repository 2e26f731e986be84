# The GDExtension, for the built package of one platform that SDK names. sdk/godot/build runs it.
cmake_minimum_required(VERSION 3.25)
project(seamless_godot C)

set(generator ${PROJECT_SOURCE_DIR}/../generate.py)
add_custom_command(
  OUTPUT functions.c
  COMMAND ${generator} functions.c > functions.c
  DEPENDS ${generator} ${SDK}/include/seamless/client/seamless.h)

add_library(seamless_godot SHARED call.c device_digests.c entry.c variant.c functions.c)
target_include_directories(seamless_godot PRIVATE . ${SDK}/include)
target_compile_options(seamless_godot PRIVATE -Wall -Werror)
target_link_directories(seamless_godot PRIVATE ${SDK}/lib)
target_link_libraries(seamless_godot PRIVATE seamless)

# It finds libseamless beside itself. On Windows, Godot sees to that.
set_target_properties(seamless_godot PROPERTIES
  C_STANDARD 11
  C_VISIBILITY_PRESET hidden
  BUILD_WITH_INSTALL_RPATH ON
  INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>
  LIBRARY_OUTPUT_DIRECTORY lib
  RUNTIME_OUTPUT_DIRECTORY lib)
if(WIN32)
  set_target_properties(seamless_godot PROPERTIES PREFIX "")
endif()
