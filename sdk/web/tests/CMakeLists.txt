# The built npm package in Chromium, against the built programs. `scripts/build-sdk web` makes it.
file(GLOB scripts CONFIGURE_DEPENDS *_test.py)
# Python cannot load a library that was built with sanitizers.
if(SEAMLESS_SANITIZERS)
  list(FILTER scripts EXCLUDE REGEX /lobby_test)
endif()
set(helpers ${PROJECT_SOURCE_DIR}/server/tests/program:${PROJECT_SOURCE_DIR}/client/tests/programs)

foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  add_test(NAME web.${name} COMMAND ${SYSTEM_PYTHON} -B -m unittest -v ${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(web.${name} PROPERTIES
    TIMEOUT 900 SKIP_REGULAR_EXPRESSION "there is no web build"
    ENVIRONMENT "SEAMLESS_BUILD_DIR=${PROJECT_BINARY_DIR};PYTHONPATH=${helpers}")
endforeach()
