seamless_library(server PUBLIC seamless::sim
                 PRIVATE seamless::protocol spdlog::spdlog PkgConfig::sodium Threads::Threads)

target_link_libraries(seamless_server PRIVATE seamless::cli PkgConfig::httplib)
seamless_program(seamless-server seamless::server)
