seamless_library(loadtest PUBLIC seamless::client seamless::cli seamless::importer
                 seamless::http seamless::navigation fmt::fmt
                 PRIVATE nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus
                 PkgConfig::sodium Threads::Threads box2d::box2d)

seamless_program(seamless-loadtest seamless::loadtest)
target_include_directories(seamless-loadtest PRIVATE src)

seamless_tests(loadtest tests seamless::loadtest)
if(SEAMLESS_TESTS)
  add_test(NAME LoadTestPrograms.Seams COMMAND seamless-loadtest seams --crossings 2000)
  foreach(subject Run DeadServer Race Capacity Scripts)
    add_test(NAME LoadTestPrograms.${subject}
             COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/tests/programs/test_programs.py ${subject})
    set_tests_properties(LoadTestPrograms.${subject} PROPERTIES
                         ENVIRONMENT SEAMLESS_BUILD_DIR=${PROJECT_BINARY_DIR} TIMEOUT 600)
  endforeach()
endif()

seamless_benchmark(floor seamless::loadtest PkgConfig::sodium)
seamless_benchmark(step seamless::loadtest)
