# A project of its own: copy this folder to start a game.
cmake_minimum_required(VERSION 3.25)
project(tag LANGUAGES CXX)

set(SEAMLESS_GIT_URL "" CACHE STRING "Build Seamless from here instead of using an installed one")
set(SEAMLESS_GIT_TAG "main" CACHE STRING "The tag or commit to build")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

if(SEAMLESS_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(seamless GIT_REPOSITORY ${SEAMLESS_GIT_URL} GIT_TAG ${SEAMLESS_GIT_TAG})
  FetchContent_MakeAvailable(seamless)
else()
  find_package(seamless 0.1 REQUIRED)
endif()

add_executable(tag-server tag.cpp)
target_link_libraries(tag-server PRIVATE seamless::server)
