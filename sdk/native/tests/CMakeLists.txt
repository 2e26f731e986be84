# Programs that know nothing but a built package, which is in the folder SDK. For scripts/check-sdk.
cmake_minimum_required(VERSION 3.25)
project(sdk_tests C)

find_library(library NAMES seamless.lib seamless PATHS ${SDK}/lib NO_DEFAULT_PATH REQUIRED)
link_libraries(${library})
add_compile_options(-Wall -Wextra -Wpedantic -Werror)
set(released ${CMAKE_CURRENT_SOURCE_DIR}/../../../client/tests/released)

# These two have the header of the first release.
add_executable(released_runner ${SDK}/examples/runner.c)
target_include_directories(released_runner PRIVATE ${released})
add_library(released_game OBJECT ${released}/game.c)
target_include_directories(released_game PRIVATE ${released})
target_compile_definitions(released_game PRIVATE DRAW_FRAME=draw_with_released_header)

add_executable(party party.c)
target_include_directories(party PRIVATE ${SDK}/include)
target_link_libraries(party PRIVATE released_game)

add_executable(lobby lobby.c)
target_include_directories(lobby PRIVATE ${SDK}/include)

if(WIN32)
  add_executable(trust trust.c)
  target_link_libraries(trust PRIVATE crypt32)
endif()
