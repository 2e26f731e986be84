seamless_library(loadtest PUBLIC seamless::client seamless::cli fmt::fmt
                 PRIVATE nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus
                 PkgConfig::httplib Threads::Threads)

seamless_program(seamless-loadtest seamless::loadtest)
target_include_directories(seamless-loadtest PRIVATE src)
