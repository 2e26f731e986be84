seamless_library(sim PRIVATE box2d::box2d flatbuffers::flatbuffers fmt::fmt
                 nlohmann_json::nlohmann_json pugixml::pugixml tomlplusplus::tomlplusplus
                 ZLIB::ZLIB zstd::libzstd_shared PkgConfig::sodium)
seamless_schemas(seamless_sim)
# A game's own rules must round alike on every machine too, or its replays will not verify.
target_compile_options(seamless_sim INTERFACE -ffp-contract=off)

seamless_tests(sim tests seamless::sim)
seamless_tests(rules tests/rules seamless::sim)
seamless_tests(route tests/route seamless::sim)
seamless_tests(level tests/level seamless::sim box2d::box2d fmt::fmt)
seamless_benchmark(level_load seamless::sim fmt::fmt)
seamless_fuzzer(tiled seamless::sim)
seamless_fuzzer(ldtk seamless::sim)
seamless_fuzzer(compiled_level seamless::sim)
seamless_tests(movement tests/movement seamless::sim box2d::box2d Threads::Threads)
