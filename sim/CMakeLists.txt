seamless_library(sim PRIVATE box2d::box2d flatbuffers::flatbuffers fmt::fmt
                 nlohmann_json::nlohmann_json pugixml::pugixml tomlplusplus::tomlplusplus
                 ZLIB::ZLIB zstd::libzstd_shared PkgConfig::sodium)
seamless_schemas(seamless_sim)

seamless_tests(sim tests seamless::sim)
