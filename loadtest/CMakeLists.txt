seamless_library(loadtest PUBLIC seamless::client
                 PRIVATE fmt::fmt nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus
                 PkgConfig::httplib Threads::Threads)

seamless_program(seamless-loadtest seamless::loadtest CLI11::CLI11 fmt::fmt)
target_compile_definitions(seamless-loadtest PRIVATE SEAMLESS_VERSION="${PROJECT_VERSION}")
# Parsing flags needs no speed, and CLI11 is slow to optimise.
target_compile_options(seamless-loadtest PRIVATE -O0)
