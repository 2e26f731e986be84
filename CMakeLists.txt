cmake_minimum_required(VERSION 3.25)
project(seamless VERSION 0.2.0 LANGUAGES C CXX
        DESCRIPTION "An authoritative server for multiplayer 2D platformers")

include(CMakeDependentOption)
set(SEAMLESS_SOURCES "" CACHE PATH "The sources of the client's libraries, to build it alone from")
cmake_dependent_option(SEAMLESS_CLIENT_ONLY
                       "Build only the client, which needs none of the server's libraries" OFF
                       "NOT SEAMLESS_SOURCES" ON)
# The client's tests play on a server.
cmake_dependent_option(SEAMLESS_TESTS "Build the tests, benchmarks and fuzz targets"
                       ${PROJECT_IS_TOP_LEVEL} "NOT SEAMLESS_CLIENT_ONLY" OFF)
option(SEAMLESS_INSTALL "Add the rules for installing and packaging" ${PROJECT_IS_TOP_LEVEL})
option(SEAMLESS_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
set(SEAMLESS_SANITIZERS "" CACHE STRING "Passed to -fsanitize=")

include(cmake/Language.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)
include(cmake/Layers.cmake)

add_subdirectory(sim)
add_subdirectory(games)
add_subdirectory(lua)
add_subdirectory(protocol)
if(NOT SEAMLESS_CLIENT_ONLY)
  add_subdirectory(importer)
  add_subdirectory(navigation)
  add_subdirectory(http)
  add_subdirectory(cli)
  add_subdirectory(server)
  add_subdirectory(viewer)
  add_subdirectory(loadtest)
endif()
add_subdirectory(client)
if(SEAMLESS_TESTS)
  add_subdirectory(sdk/web/tests)
  add_subdirectory(viewer/web/tests)
endif()

if(EMSCRIPTEN)
  add_subdirectory(sdk/web)
elseif(SEAMLESS_SOURCES)
  add_subdirectory(sdk/native)
elseif(SEAMLESS_INSTALL)
  include(cmake/Install.cmake)
endif()
