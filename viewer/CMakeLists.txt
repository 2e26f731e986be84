option(SEAMLESS_PLAY "Build seamless-play, if SDL2 is there" ${PROJECT_IS_TOP_LEVEL})
if(NOT SEAMLESS_PLAY)
  return()
endif()
pkg_check_modules(sdl QUIET IMPORTED_TARGET sdl2>=2.0.18 SDL2_ttf>=2.0.18 libpng>=1.6)
if(NOT sdl_FOUND)
  message(STATUS "Leaving out seamless-play, which needs SDL2 and SDL2_ttf 2.0.18 or later, and libpng")
  return()
endif()

seamless_program(seamless-play seamless::client seamless::cli fmt::fmt PkgConfig::sdl)

if(NOT SEAMLESS_TESTS)
  return()
endif()

seamless_tests(viewer tests seamless::client fmt::fmt PkgConfig::sdl)
target_sources(viewer_tests PRIVATE app/camera.cpp app/controls.cpp app/scene.cpp
               app/paint/image.cpp app/paint/sprite_plan.cpp)
target_include_directories(viewer_tests PRIVATE app)

set(harness ${PROJECT_SOURCE_DIR}/server/tests/program:${PROJECT_SOURCE_DIR}/client/tests/programs)
foreach(class Refusals Window)
  add_test(NAME viewer.${class} COMMAND ${SYSTEM_PYTHON} -B -m unittest play_test.${class}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/tests)
  set_tests_properties(viewer.${class} PROPERTIES TIMEOUT 600 ENVIRONMENT
                       "SEAMLESS_BUILD_DIR=${PROJECT_BINARY_DIR};PYTHONPATH=${harness}")
endforeach()
if(SEAMLESS_SANITIZERS)
  # The sanitizers would report on Mesa and D-Bus, which SDL loads.
  set_property(TEST viewer.Window APPEND PROPERTY ENVIRONMENT
               SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0 ASAN_OPTIONS=detect_leaks=0)
endif()
