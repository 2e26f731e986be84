seamless_library(server PUBLIC seamless::sim
                 PRIVATE seamless::protocol spdlog::spdlog PkgConfig::sodium Threads::Threads)

target_link_libraries(seamless_server PRIVATE seamless::cli PkgConfig::httplib)
seamless_program(seamless-server seamless::server)

seamless_tests(recorder tests/replay seamless::server seamless::protocol spdlog::spdlog)
if(SEAMLESS_TESTS)
  add_executable(tag-server examples/tag/tag.cpp)
  target_link_libraries(tag-server PRIVATE seamless::server)
endif()
