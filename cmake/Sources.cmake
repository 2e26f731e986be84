# The client's libraries, compiled from the folder SEAMLESS_SOURCES under the names that Debian's
# builds have, so that the result needs only the system. scripts/toolchains.sh fills such a folder.

# Box2D's sines must be calls to ours, which a compiler would otherwise work out or replace with its
# platform's. Sections let the linker drop what no client calls.
add_compile_options(-fno-builtin-sinf -fno-builtin-cosf -ffunction-sections -fdata-sections)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
if(WIN32)
  add_compile_definitions(NOGDI WIN32_LEAN_AND_MEAN)
  link_libraries(ws2_32)
endif()
include(${CMAKE_CURRENT_LIST_DIR}/Licences.cmake)

# The library TARGET from the folder NAME. HEADERS are folders in it, and FILES are patterns.
function(source_library target name)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "HEADERS;FILES")
  set(folder ${SEAMLESS_SOURCES}/${name})
  if(NOT IS_DIRECTORY ${folder})
    message(FATAL_ERROR "SEAMLESS_SOURCES lacks ${folder}: see docs/platforms.md")
  endif()
  list(TRANSFORM arg_HEADERS PREPEND ${folder}/)
  list(TRANSFORM arg_FILES PREPEND ${folder}/)
  file(GLOB files ${arg_FILES})
  add_library(${name} STATIC ${files})
  add_library(${target} ALIAS ${name})
  target_include_directories(${name} SYSTEM PUBLIC ${arg_HEADERS})
  target_compile_options(${name} PRIVATE -w)
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

source_library(box2d::box2d box2d HEADERS include FILES src/*/*.cpp)
target_include_directories(box2d PRIVATE ${SEAMLESS_SOURCES}/box2d/src)

source_library(fmt::fmt fmt HEADERS include FILES src/format.cc)
# No format of ours asks for a locale, and the standard library's are large.
target_compile_definitions(fmt PUBLIC "FMT_STATIC_THOUSANDS_SEPARATOR=','")

# Of these, only headers.
add_library(flatbuffers::flatbuffers INTERFACE IMPORTED)
target_include_directories(flatbuffers::flatbuffers INTERFACE ${SEAMLESS_SOURCES}/flatbuffers/include)
add_library(nlohmann_json::nlohmann_json INTERFACE IMPORTED)
target_include_directories(nlohmann_json::nlohmann_json INTERFACE ${SEAMLESS_SOURCES}/json/include)
set(CURL_INCLUDE_DIR ${SEAMLESS_SOURCES}/curl/include)

# As C++, whose errors unwind the stack, and without the libraries that the sandbox never opens.
set(lua_files api auxlib baselib code corolib ctype debug do dump func gc lex mathlib mem object
              opcodes parser state string strlib table tablib tm undump utf8lib vm zio)
list(TRANSFORM lua_files REPLACE ".+" "src/l\\0.c")
source_library(PkgConfig::lua lua HEADERS src FILES ${lua_files})
get_target_property(lua_files lua SOURCES)
set_source_files_properties(${lua_files} PROPERTIES LANGUAGE CXX)
# Debian's build, which the server runs, has LUA_COMPAT_5_3, and a script could tell the difference.
target_compile_definitions(lua PRIVATE LUA_COMPAT_5_3 LUA_CORE= LUA_LIB=)
# Debian's patches include it, for the paths of modules that the sandbox cannot load.
file(CONFIGURE OUTPUT lua/lua5.4-deb-multiarch.h CONTENT "")
target_include_directories(lua SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/lua)

# The portable forms of what the protocol uses, and of what `sodium_init` insists on.
set(sodium_files
    sodium/codecs.c sodium/core.c sodium/runtime.c sodium/utils.c
    randombytes/randombytes.c randombytes/sysrandom/*.c
    crypto_aead/chacha20poly1305/sodium/*.c crypto_auth/hmacsha256/*.c
    crypto_core/ed25519/ref10/*.c crypto_core/salsa/ref/*.c
    crypto_generichash/*.c crypto_generichash/blake2b/ref/*ref.c
    crypto_generichash/blake2b/ref/generichash_blake2b.c crypto_hash/sha256/cp/*.c
    crypto_onetimeauth/poly1305/*.c crypto_onetimeauth/poly1305/donna/*.c
    crypto_pwhash/argon2/argon2-core.c crypto_pwhash/argon2/*ref.c
    crypto_pwhash/argon2/blake2b-long.c
    crypto_scalarmult/*.c crypto_scalarmult/curve25519/*.c crypto_scalarmult/curve25519/ref10/*.c
    crypto_stream/chacha20/*.c crypto_stream/chacha20/ref/*.c
    crypto_stream/salsa20/*.c crypto_stream/salsa20/ref/*.c crypto_verify/sodium/*.c)
list(TRANSFORM sodium_files PREPEND src/libsodium/)
source_library(PkgConfig::sodium sodium HEADERS src/libsodium/include FILES ${sodium_files})
# Its files reuse each other's private names.
set_target_properties(sodium PROPERTIES UNITY_BUILD OFF)
configure_file(${SEAMLESS_SOURCES}/sodium/builds/msvc/version.h sodium/sodium/version.h COPYONLY)
target_include_directories(sodium SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/sodium
                           ${SEAMLESS_SOURCES}/sodium/src/libsodium/include/sodium)
target_compile_definitions(sodium PUBLIC SODIUM_STATIC PRIVATE CONFIGURED NATIVE_LITTLE_ENDIAN
                           $<$<PLATFORM_ID:Linux,Darwin>:HAVE_PTHREAD>)

# In its smallest form, which also compiles soonest. The linker drops the compressor from a client.
source_library(zstd::libzstd_shared zstd HEADERS lib
               FILES lib/common/*.c lib/compress/*.c lib/decompress/*.c)
target_compile_definitions(zstd PRIVATE
  DYNAMIC_BMI2=0 HUF_FORCE_DECOMPRESS_X1 XXH_INLINE_ALL ZSTD_DISABLE_ASM ZSTD_TRACE=0
  ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT ZSTD_NO_INLINE ZSTD_NO_INTRINSICS
  ZSTDLIB_VISIBLE= ZSTDERRORLIB_VISIBLE=)
