# The built programs, used from outside. Debian's Python is the one that has the modules they need.
find_program(SYSTEM_PYTHON python3 HINTS /usr/bin REQUIRED)

foreach(helper puppet record_matches roamer studio_server)
  add_executable(${helper} helpers/${helper}.cpp)
  set_target_properties(${helper} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
endforeach()
target_link_libraries(puppet PRIVATE seamless::client)
target_link_libraries(record_matches PRIVATE seamless_testbed)
target_link_libraries(roamer PRIVATE seamless::loadtest)
target_include_directories(roamer PRIVATE ${PROJECT_SOURCE_DIR}/loadtest/src)
target_link_libraries(studio_server PRIVATE seamless::server)

file(GLOB scripts CONFIGURE_DEPENDS *_test.py)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  add_test(NAME server.${name} COMMAND ${SYSTEM_PYTHON} -B -m unittest -v ${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(server.${name} PROPERTIES
    TIMEOUT 600 ENVIRONMENT SEAMLESS_BUILD_DIR=${PROJECT_BINARY_DIR})
endforeach()
