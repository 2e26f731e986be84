# seamless.wasm: the C API and the bridge, with none of Emscripten's JavaScript.
set(generator ${CMAKE_CURRENT_SOURCE_DIR}/bindings.py)
set(exports ${CMAKE_CURRENT_BINARY_DIR}/exports.txt)
set(layout_check ${CMAKE_CURRENT_BINARY_DIR}/layout_check.cpp)
add_custom_command(OUTPUT ${exports} ${layout_check}
  COMMAND python3 -B ${generator} check ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS ${generator} src/engine/bindings.ts
          ${PROJECT_SOURCE_DIR}/client/include/seamless/client/seamless.h)

add_executable(seamless_wasm ${layout_check})
seamless_sources(seamless_wasm bridge)
set_target_properties(seamless_wasm PROPERTIES OUTPUT_NAME seamless SUFFIX .wasm
                      LINK_DEPENDS ${exports})
target_include_directories(seamless_wasm PRIVATE ${PROJECT_SOURCE_DIR}/client/c_api)
target_link_libraries(seamless_wasm PRIVATE seamless_c_objects PkgConfig::sodium)
# The stack comes first, so that overflowing it traps.
target_link_options(seamless_wasm PRIVATE
  --no-entry -sSTANDALONE_WASM -sEXPORTED_FUNCTIONS=@${exports} -sAUTO_NATIVE_LIBRARIES=0
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=8MB -sMAXIMUM_MEMORY=1GB
  -sSTACK_SIZE=2MB LINKER:--stack-first
  LINKER:--wrap=crypto_scalarmult_base,--wrap=ge25519_scalarmult_base)

# These mostly run once, as a level or a script loads, so their size matters more than their speed.
foreach(library fmt seamless_level seamless_lua seamless_protocol)
  target_compile_options(${library} PRIVATE -Oz)
endforeach()
