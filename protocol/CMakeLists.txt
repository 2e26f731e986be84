seamless_library(protocol PUBLIC seamless_level PRIVATE flatbuffers::flatbuffers PkgConfig::sodium
                 zstd::libzstd_shared)
seamless_schemas(seamless_protocol schemas)

seamless_tests(replay_file tests/replay seamless::protocol)
seamless_tests(wire tests/wire seamless::protocol nlohmann_json::nlohmann_json rapidcheck
               PkgConfig::sodium)
seamless_fuzzer(parsers seamless::protocol)

if(SEAMLESS_TESTS)
  # For scripts/check-compatibility.
  add_executable(watch_replay tests/programs/watch_replay.cpp)
  set_target_properties(watch_replay PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_link_libraries(watch_replay PRIVATE seamless::protocol)
endif()
