# The built play page in Chromium, against the built server. `scripts/build-sdk web` makes it.
set(harness ${PROJECT_SOURCE_DIR}/server/tests/program:${PROJECT_SOURCE_DIR}/sdk/web/tests)
file(GLOB scripts CONFIGURE_DEPENDS *_test.py)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  add_test(NAME page.${name} COMMAND ${SYSTEM_PYTHON} -B -m unittest -v ${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(page.${name} PROPERTIES
    TIMEOUT 900 SKIP_REGULAR_EXPRESSION "there is no web build"
    ENVIRONMENT "SEAMLESS_BUILD_DIR=${PROJECT_BINARY_DIR};PYTHONPATH=${harness}")
endforeach()
