seamless_library(server PUBLIC seamless::sim
                 PRIVATE seamless::importer seamless::lua seamless::navigation
                 seamless::protocol spdlog::spdlog PkgConfig::sodium Threads::Threads
                 seamless::cli nlohmann_json::nlohmann_json seamless::http prometheus-cpp::core
                 PkgConfig::jwt tomlplusplus::tomlplusplus ZLIB::ZLIB)

# Defines FUNCTION of src/embedded.hpp, with the files in the folders that follow.
function(embed function)
  list(TRANSFORM ARGN APPEND /* OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${patterns})
  list(JOIN ARGN , folders)
  set(script ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
  # The list is a dependency too, so that a file which goes is noticed.
  file(CONFIGURE OUTPUT ${function}.list CONTENT "${files}")
  add_custom_command(OUTPUT ${function}.cpp
    DEPENDS ${files} ${script} ${CMAKE_CURRENT_BINARY_DIR}/${function}.list COMMAND ${CMAKE_COMMAND}
    -DFUNCTION=${function} -DFOLDERS=${folders} -DOUTPUT=${function}.cpp -P ${script})
  target_sources(seamless_server PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
endfunction()

embed(admin_files ${CMAKE_CURRENT_SOURCE_DIR}/assets)
# scripts/build-sdk web makes it. Without it, the server has no play page.
embed(play_page_files ${PROJECT_SOURCE_DIR}/build/play-page)
embed(starter_files ${PROJECT_SOURCE_DIR}/games/starter ${PROJECT_SOURCE_DIR}/lua/editor)

seamless_program(seamless-server seamless::server box2d::box2d)

if(NOT SEAMLESS_TESTS)
  return()
endif()

add_executable(tag-server examples/tag/tag.cpp)
target_link_libraries(tag-server PRIVATE seamless::server)

# A server and its clients on a virtual clock, for any folder's tests.
add_library(seamless_testbed STATIC tests/support/cluster.cpp tests/support/device_levels.cpp
            tests/support/in_process_server.cpp tests/support/testbed.cpp)
target_include_directories(seamless_testbed PUBLIC src tests/support)
target_link_libraries(seamless_testbed PUBLIC seamless::server seamless::client seamless::http
                      seamless::importer seamless::lua PRIVATE spdlog::spdlog)

add_executable(network_simulator tests/simulation/main.cpp tests/simulation/scenario.cpp)
set_target_properties(network_simulator PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_compile_definitions(network_simulator PRIVATE SEAMLESS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(network_simulator PRIVATE seamless_testbed seamless_invariants)
add_test(NAME NetworkSimulator.ThreeSeedsHold COMMAND network_simulator 1 3 200)
add_test(NAME NetworkSimulator.DevicesHold COMMAND network_simulator 1 3 100 devices)
add_test(NAME NetworkSimulator.DevicesHoldForRigidPlayers
         COMMAND network_simulator 4 3 100 rigid_devices)

add_executable(handover_simulator tests/simulation/handover_main.cpp)
set_target_properties(handover_simulator PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_link_libraries(handover_simulator PRIVATE seamless_testbed seamless_invariants)
add_test(NAME HandoverSimulator.SixtySeedsHold COMMAND handover_simulator 1 60)

seamless_tests(server_core tests/core seamless_testbed spdlog::spdlog)
seamless_tests(server_net tests/net seamless_testbed)
seamless_tests(server_allocation tests/allocation seamless_testbed)
seamless_tests(recorder tests/replay seamless::server seamless::protocol spdlog::spdlog)
seamless_tests(service tests/service seamless::server seamless::cli seamless::http seamless::importer)
seamless_tests(web tests/web seamless::server seamless::cli seamless::http)
add_subdirectory(tests/program)

seamless_benchmark(matchmaking seamless_testbed fmt::fmt)

seamless_fuzzer(peer_message seamless::server seamless::protocol)
seamless_fuzzer(server_end seamless_testbed spdlog::spdlog)
seamless_fuzzer(admin_request seamless::server seamless::http)
seamless_fuzzer(play_request seamless_testbed seamless::cli PkgConfig::jwt)
seamless_fuzzer(replay seamless::server seamless::protocol)
seamless_fuzzer(text_files seamless_testbed seamless::cli)
