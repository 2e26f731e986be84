seamless_library(client PUBLIC seamless::sim seamless::protocol PRIVATE seamless::lua fmt::fmt)

# The C API, for the shared library and for the WebAssembly module.
add_library(seamless_c_objects OBJECT)
seamless_sources(seamless_c_objects c_api)
target_compile_definitions(seamless_c_objects PRIVATE SEAMLESS_VERSION="${PROJECT_VERSION}")
target_link_libraries(seamless_c_objects PUBLIC seamless::client)

# A browser has no sockets, and has HTTP of its own: sdk/web stands in for these.
if(EMSCRIPTEN)
  foreach(target seamless_client seamless_c_objects)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources EXCLUDE REGEX "^(src/lobby/|src/system/|c_api/room_list)")
    set_target_properties(${target} PROPERTIES SOURCES "${sources}")
  endforeach()
  return()
endif()
# Of libcurl it takes only the header: src/system loads the system's own when a lobby is asked.
target_link_libraries(seamless_client PRIVATE Threads::Threads ${CMAKE_DL_LIBS}
  $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> $<$<PLATFORM_ID:Windows>:winhttp>)
target_include_directories(seamless_client SYSTEM PRIVATE ${CURL_INCLUDE_DIR})

# Its SONAME changes only if a release has to break it.
add_library(seamless_c SHARED)
add_library(seamless::c ALIAS seamless_c)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/c_api/exports.map)
set_target_properties(seamless_c PROPERTIES OUTPUT_NAME seamless EXPORT_NAME c
                      VERSION ${PROJECT_VERSION} SOVERSION 0 LINK_DEPENDS ${exports})
target_include_directories(seamless_c
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(seamless_c PRIVATE seamless_c_objects)
# An engine may unload it while a name lookup still runs on its thread: hence nodelete.
target_link_options(seamless_c PRIVATE
  "$<$<NOT:$<PLATFORM_ID:Darwin>>:LINKER:--version-script,${exports}>"
  "$<$<PLATFORM_ID:Linux>:-Wl,-z,nodelete,--as-needed>")
add_dependencies(seamless_programs seamless_c)

if(NOT SEAMLESS_TESTS)
  return()
endif()

seamless_tests(client_game tests/game seamless_testbed)
seamless_tests(client_things tests/things seamless_testbed)
seamless_benchmark(frame seamless_testbed)
target_include_directories(frame_benchmark PRIVATE tests)
seamless_tests(client_api tests/api seamless::c seamless_testbed)

# One game's source, as it was compiled for the first release and as it compiles today.
add_library(released_game OBJECT tests/released/game.c)
target_include_directories(released_game PRIVATE tests/released)
target_compile_definitions(released_game PRIVATE DRAW_FRAME=draw_with_released_header)
add_library(rebuilt_game OBJECT tests/released/game.c)
target_include_directories(rebuilt_game PRIVATE include)
target_compile_definitions(rebuilt_game PRIVATE DRAW_FRAME=draw_with_current_header)
target_link_libraries(client_api_tests PRIVATE released_game rebuilt_game)

add_executable(example_runner examples/runner.c)
set_target_properties(example_runner PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(example_runner PRIVATE seamless::c)

function(program_test script class)
  add_test(NAME client.${class} COMMAND ${SYSTEM_PYTHON} -B -m unittest ${script}.${class}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/tests/programs)
  set_tests_properties(client.${class} PROPERTIES TIMEOUT 600 ENVIRONMENT
    "SEAMLESS_BUILD_DIR=${PROJECT_BINARY_DIR};PYTHONPATH=${PROJECT_SOURCE_DIR}/server/tests/program")
endfunction()

program_test(examples_test CExample)
# Python cannot load a library that was built with sanitizers.
if(NOT SEAMLESS_SANITIZERS)
  program_test(examples_test Library)
  program_test(lobby_test RealLobby)
  program_test(lobby_test StandIn)
endif()

seamless_fuzzer(client_end seamless::client)
