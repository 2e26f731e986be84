seamless_library(server PUBLIC seamless::sim
                 PRIVATE seamless::protocol spdlog::spdlog PkgConfig::sodium Threads::Threads)
