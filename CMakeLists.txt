cmake_minimum_required(VERSION 3.25)
project(seamless VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "An authoritative server for multiplayer 2D platformers")

option(SEAMLESS_TESTS "Build the tests, benchmarks and fuzz targets" ${PROJECT_IS_TOP_LEVEL})
option(SEAMLESS_INSTALL "Add the rules for installing and packaging" ${PROJECT_IS_TOP_LEVEL})
option(SEAMLESS_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
set(SEAMLESS_SANITIZERS "" CACHE STRING "Passed to -fsanitize=")

include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)
include(cmake/Layers.cmake)

add_subdirectory(sim)
add_subdirectory(games)
add_subdirectory(importer)
add_subdirectory(navigation)
add_subdirectory(protocol)
add_subdirectory(cli)
add_subdirectory(server)
add_subdirectory(client)
add_subdirectory(viewer)
add_subdirectory(loadtest)

if(SEAMLESS_INSTALL)
  include(cmake/Install.cmake)
endif()
