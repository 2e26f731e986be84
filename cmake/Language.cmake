# How all code is compiled: ours, and that of the libraries which are built from source.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
# Fused multiply-adds round differently from machine to machine, which would break replays.
# Without errno, a square root is one instruction and gives the same bits.
add_compile_options(-ffp-contract=off -fno-math-errno)

if(EMSCRIPTEN)
  add_compile_options(-fwasm-exceptions)
  add_link_options(-fwasm-exceptions)
else()
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()
