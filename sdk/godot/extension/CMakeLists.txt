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

set_target_properties(seamless_godot PROPERTIES
  C_STANDARD 11
  C_VISIBILITY_PRESET hidden
  LIBRARY_OUTPUT_DIRECTORY lib
  RUNTIME_OUTPUT_DIRECTORY lib)

# It finds libseamless beside itself. On Windows, Godot sees to that.
if(WIN32)
  set_target_properties(seamless_godot PROPERTIES PREFIX "")
  target_link_options(seamless_godot PRIVATE -s LINKER:--no-insert-timestamp)
elseif(APPLE)
  set_target_properties(seamless_godot PROPERTIES
    INSTALL_NAME_DIR @rpath BUILD_WITH_INSTALL_NAME_DIR ON SKIP_BUILD_RPATH ON)
  target_link_options(seamless_godot PRIVATE LINKER:-rpath,@loader_path)
else()
  set_target_properties(seamless_godot PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN)
endif()
