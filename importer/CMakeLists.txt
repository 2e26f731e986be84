seamless_library(importer PUBLIC seamless_level
                 PRIVATE fmt::fmt nlohmann_json::nlohmann_json pugixml::pugixml
                 tomlplusplus::tomlplusplus ZLIB::ZLIB zstd::libzstd_shared PkgConfig::sodium
                 PkgConfig::zip)

seamless_tests(importer tests seamless::importer seamless_world fmt::fmt)
seamless_benchmark(level_load seamless::importer fmt::fmt)
foreach(format tiled ldtk upload)
  seamless_fuzzer(${format} seamless::importer seamless_world)
endforeach()
