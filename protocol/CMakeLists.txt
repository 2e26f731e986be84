seamless_library(protocol PUBLIC seamless_level PRIVATE flatbuffers::flatbuffers PkgConfig::sodium
                 zstd::libzstd_shared)
seamless_schemas(seamless_protocol schemas)

seamless_tests(replay_file tests/replay seamless::protocol)
seamless_tests(wire tests/wire seamless::protocol nlohmann_json::nlohmann_json rapidcheck
               PkgConfig::sodium)
seamless_fuzzer(parsers seamless::protocol)
seamless_fuzzer(replay seamless::protocol)
