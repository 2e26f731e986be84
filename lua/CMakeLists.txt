seamless_library(lua PUBLIC seamless_rules PRIVATE fmt::fmt PkgConfig::lua)

seamless_tests(lua tests seamless::lua fmt::fmt PkgConfig::lua)
seamless_golden(ability_hashes Abilities.GiveTheGoldenHashes seamless::lua)
seamless_fuzzer(scripts seamless::lua fmt::fmt PkgConfig::lua)
seamless_benchmark(runaway seamless::lua fmt::fmt)
