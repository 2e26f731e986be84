# One way to declare each kind of target, so that every folder has the same layout and flags.

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
# Headers cost more than the code that uses them, so a unity build takes under half the time.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
# GCC takes a source file that a unity build includes for a header.
add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
if(SEAMLESS_WARNINGS_AS_ERRORS)
  add_compile_options(-Werror)
endif()
if(SEAMLESS_SANITIZERS)
  add_compile_options(-fsanitize=${SEAMLESS_SANITIZERS} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${SEAMLESS_SANITIZERS})
endif()

add_custom_target(seamless_programs)

# Adds the sources under FOLDER. A unity build compiles each of its subfolders as one file.
function(seamless_sources target folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*.cpp)
  foreach(source IN LISTS sources)
    string(REGEX MATCH "^${folder}/([^/]+/)?" group ${source})
    string(MAKE_C_IDENTIFIER ${group} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  target_sources(${target} PRIVATE ${sources})
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
endfunction()

# seamless::NAME from src/, with its headers in include/. The arguments go to the linker.
function(seamless_library name)
  add_library(seamless_${name} STATIC)
  seamless_sources(seamless_${name} src)
  add_library(seamless::${name} ALIAS seamless_${name})
  set_target_properties(seamless_${name} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(seamless_${name} PUBLIC cxx_std_20)
  target_include_directories(seamless_${name}
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src)
  target_link_libraries(seamless_${name} ${ARGN})
endfunction()

# seamless_NAME from the folder NAME, a layer of the simulation. The arguments go to the linker.
function(seamless_layer name)
  add_library(seamless_${name} STATIC)
  seamless_sources(seamless_${name} ${name})
  set_target_properties(seamless_${name} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(seamless_${name} PUBLIC cxx_std_20)
  target_link_libraries(seamless_${name} ${ARGN})
endfunction()

# Generates NAME_generated.h from each FOLDER/NAME.fbs, for TARGET and its tests.
function(seamless_schemas target source_folder)
  file(GLOB schemas CONFIGURE_DEPENDS ${source_folder}/*.fbs)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/generated)
  foreach(schema IN LISTS schemas)
    cmake_path(GET schema STEM name)
    add_custom_command(OUTPUT ${folder}/${name}_generated.h DEPENDS ${schemas}
      COMMAND ${FLATC} --cpp --scoped-enums --cpp-std c++17 -o ${folder} ${schema})
    target_sources(${target} PRIVATE ${folder}/${name}_generated.h)
  endforeach()
  target_include_directories(${target} SYSTEM PUBLIC $<BUILD_INTERFACE:${folder}>)
endfunction()

# The program NAME from app/.
function(seamless_program name)
  add_executable(${name})
  seamless_sources(${name} app)
  target_include_directories(${name} PRIVATE app)
  target_link_libraries(${name} PRIVATE ${ARGN})
  add_dependencies(seamless_programs ${name})
endfunction()

# The target tests_of_PART builds all the tests of one part of the project, such as sim.
function(add_to_tests_of_part target)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME part)
  if(NOT TARGET tests_of_${part})
    add_custom_target(tests_of_${part})
  endif()
  add_dependencies(tests_of_${part} ${target})
endfunction()

# The GoogleTest program NAME_tests from the .cpp files in FOLDER. It may include from src/.
function(seamless_tests name folder)
  if(NOT SEAMLESS_TESTS)
    return()
  endif()
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${name}_tests ${sources})
  set_target_properties(${name}_tests PROPERTIES UNITY_BUILD_BATCH_SIZE 0
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_include_directories(${name}_tests PRIVATE src tests)
  target_compile_definitions(${name}_tests PRIVATE
    SEAMLESS_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    SEAMLESS_SHARED_DIR="${PROJECT_SOURCE_DIR}/../shared")
  # Optimising test macros takes longer than running them.
  target_compile_options(${name}_tests PRIVATE -O0)
  target_link_libraries(${name}_tests PRIVATE GTest::gmock GTest::gtest_main seamless_invariants
                        ${ARGN})
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
                       PROPERTIES TIMEOUT 600)
  add_to_tests_of_part(${name}_tests)
endfunction()

# The program NAME from tests/golden/NAME.cpp, which must print the hashes.txt beside it. Here that
# is the test TEST_NAME. For another platform, scripts/check-sdk builds and runs it.
function(seamless_golden name test_name)
  if(NOT SEAMLESS_TESTS AND NOT SEAMLESS_SOURCES)
    return()
  endif()
  add_executable(${name} tests/golden/${name}.cpp)
  target_link_libraries(${name} PRIVATE ${ARGN})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  if(EMSCRIPTEN)
    # Binaryen would spend longer on it than it runs for.
    target_link_options(${name} PRIVATE -O1 -sNODERAWFS -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB
                        -sAUTO_NATIVE_LIBRARIES=0)
    set_target_properties(${name} PROPERTIES SUFFIX .cjs)
  endif()
  if(SEAMLESS_SOURCES)
    set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL ON)
    return()
  endif()
  add_test(NAME ${test_name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
           COMMAND sh -c "\"$0\" | diff \"$1\" -" $<TARGET_FILE:${name}>
                   ${CMAKE_CURRENT_SOURCE_DIR}/tests/golden/hashes.txt)
  add_to_tests_of_part(${name})
endfunction()

# The program NAME_benchmark from benchmarks/NAME.cpp.
function(seamless_benchmark name)
  if(SEAMLESS_TESTS)
    add_executable(${name}_benchmark benchmarks/${name}.cpp)
    target_include_directories(${name}_benchmark PRIVATE src)
    target_compile_definitions(${name}_benchmark PRIVATE
      SEAMLESS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_link_libraries(${name}_benchmark PRIVATE benchmark::benchmark ${ARGN})
  endif()
endfunction()

# The libFuzzer program NAME_fuzzer from fuzz/NAME.cpp. Other presets only compile it.
function(seamless_fuzzer name)
  if(NOT SEAMLESS_TESTS)
    return()
  elseif(SEAMLESS_SANITIZERS MATCHES fuzzer)
    add_executable(${name}_fuzzer fuzz/${name}.cpp)
    target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name}_fuzzer OBJECT fuzz/${name}.cpp)
    target_compile_options(${name}_fuzzer PRIVATE -O0)
  endif()
  target_include_directories(${name}_fuzzer PRIVATE src)
  target_link_libraries(${name}_fuzzer PRIVATE seamless_invariants ${ARGN})
endfunction()
