# Gathers in licences/ the terms of all that a build from SEAMLESS_SOURCES links in.

function(add_licence name file)
  configure_file(${file} ${PROJECT_BINARY_DIR}/licences/${name}.txt COPYONLY NO_SOURCE_PERMISSIONS)
endfunction()

add_licence(seamless ${PROJECT_SOURCE_DIR}/LICENSE)
add_licence(box2d ${SEAMLESS_SOURCES}/box2d/LICENSE)
add_licence(flatbuffers ${SEAMLESS_SOURCES}/flatbuffers/LICENSE.txt)
add_licence(fmt ${SEAMLESS_SOURCES}/fmt/LICENSE.rst)
add_licence(libsodium ${SEAMLESS_SOURCES}/sodium/LICENSE)
add_licence(zstd ${SEAMLESS_SOURCES}/zstd/LICENSE)
if(NOT EMSCRIPTEN)
  add_licence(curl ${SEAMLESS_SOURCES}/curl/COPYING)
  add_licence(nlohmann-json ${SEAMLESS_SOURCES}/json/LICENSE.MIT)
endif()

# Lua's is at the end of its header.
file(READ ${SEAMLESS_SOURCES}/lua/src/lua.h lua_header)
string(REGEX MATCH "\n\\* Copyright.*IN THE SOFTWARE\\." lua_licence "${lua_header}")
string(REGEX REPLACE "\n\\* ?" "\n" lua_licence "${lua_licence}")
file(CONFIGURE OUTPUT licences/lua.txt CONTENT "${lua_licence}\n")

# The compiler's own libraries, where it is one of those in scripts/toolchains.sh.
if(EMSCRIPTEN)
  add_licence(emscripten ${EMSCRIPTEN_ROOT_PATH}/LICENSE)
  add_licence(musl ${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT)
  add_licence(llvm ${EMSCRIPTEN_ROOT_PATH}/system/lib/libcxx/LICENSE.TXT)
elseif(ZIG)
  execute_process(COMMAND ${ZIG} env OUTPUT_VARIABLE zig_folders COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "lib_dir = \"([^\"]+)" _ "${zig_folders}")
  add_licence(llvm ${CMAKE_MATCH_1}/libcxx/LICENSE.TXT)
  # An installed Zig has no copy of its own.
  add_licence(zig ${CMAKE_CURRENT_LIST_DIR}/toolchains/zig-licence.txt)
elseif(MINGW AND CMAKE_CROSSCOMPILING)
  add_licence(gcc-runtime /usr/share/doc/gcc-mingw-w64-base/copyright)
  add_licence(mingw-w64 /usr/share/doc/mingw-w64-common/copyright)
endif()
