# Each layer uses only those before it. cmake/Layers.cmake has the order, and enforces it.
seamless_layer(core PRIVATE fmt::fmt)
seamless_layer(level PUBLIC seamless_core
               PRIVATE flatbuffers::flatbuffers fmt::fmt PkgConfig::sodium zstd::libzstd_shared)
seamless_schemas(seamless_level level)
seamless_layer(collision PUBLIC seamless_level)
seamless_layer(dynamics PUBLIC seamless_collision PRIVATE box2d::box2d)
seamless_layer(character PUBLIC seamless_dynamics PRIVATE box2d::box2d)
seamless_layer(world PUBLIC seamless_character PRIVATE box2d::box2d)
seamless_layer(rules PUBLIC seamless_world PRIVATE fmt::fmt)

target_include_directories(seamless_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
                           $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
# A game's own rules must round alike on every machine too, or its replays will not verify.
target_compile_options(seamless_core INTERFACE -ffp-contract=off)

# All that the headers in include/ declare, the built-in modes among it.
add_library(seamless_sim INTERFACE)
add_library(seamless::sim ALIAS seamless_sim)
set_target_properties(seamless_sim PROPERTIES EXPORT_NAME sim)
target_link_libraries(seamless_sim INTERFACE seamless_games)

seamless_golden(golden_hashes Simulation.GivesTheGoldenHashes seamless_world)

if(NOT SEAMLESS_TESTS)
  return()
endif()

add_library(seamless_invariants OBJECT tests/support/check_invariants.cpp)
target_link_libraries(seamless_invariants PRIVATE seamless_core)

seamless_tests(core tests seamless_core)
seamless_tests(level tests/level seamless_level box2d::box2d flatbuffers::flatbuffers)
seamless_fuzzer(compiled_level seamless_world)
seamless_tests(movement tests/movement seamless_world box2d::box2d Threads::Threads)
gtest_discover_tests(movement_tests TEST_PREFIX Rigid. TEST_LIST rigid_tests DISCOVERY_MODE PRE_TEST
                     PROPERTIES ENVIRONMENT SEAMLESS_RIGID=1 TIMEOUT 600)
seamless_tests(rules tests/rules seamless::sim)

seamless_fuzzer(room seamless_rules)

# These too run once for each mover.
foreach(name mechanics things)
  seamless_tests(${name} tests/${name} seamless::sim)
  target_sources(${name}_tests PRIVATE tests/movement/course.cpp)
  gtest_discover_tests(${name}_tests TEST_PREFIX Rigid. TEST_LIST rigid_${name}_tests
                       DISCOVERY_MODE PRE_TEST PROPERTIES ENVIRONMENT SEAMLESS_RIGID=1 TIMEOUT 600)
endforeach()
