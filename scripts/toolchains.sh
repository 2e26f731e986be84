# shellcheck shell=bash disable=SC2034
# What builds the client for each platform. Source it from the checkout's root.
source scripts/packages.sh

native_platforms=(windows-x64 linux-x64 linux-arm64 macos)

# Debian's source package for each folder that cmake/Sources.cmake wants.
declare -A source_packages=(
  [box2d]=box2d [curl]=curl [flatbuffers]=flatbuffers [fmt]=fmtlib [json]=nlohmann-json3
  [lua]=lua5.4 [sodium]=libsodium [zstd]=libzstd
)

# With lists of its own in the current folder, so that the machine's apt need not know of sources.
private_apt() {
  apt-get -qq -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$PWD/parts" \
    -o Dir::State::Lists="$PWD/lists" -o Dir::State::status=/dev/null -o Dir::Cache="$PWD" \
    -o APT::Sandbox::User="$(id -un)" "$@"
}

# Fills build-tools/sources/ with those that it lacks.
fetch_sources() {
  local folder=$PWD/build-tools/sources name names=() packages=()
  for name in "${!source_packages[@]}"; do
    [[ -d $folder/$name ]] || names+=("$name") packages+=("${source_packages[$name]}")
  done
  ((${#names[@]} > 0)) || return 0
  if ! is_debian_12; then
    echo "This needs Debian 12's source packages in $folder: see docs/platforms.md." >&2
    return 1
  fi
  install_packages dpkg-dev
  echo "Unpacking into build-tools/sources/: ${packages[*]}" >&2
  rm -rf "$folder.part"
  mkdir -p "$folder" "$folder.part"/{lists/partial,parts,unpacked}
  (
    cd "$folder.part" || exit
    # The release itself, with its point updates, so that every build has the same sources.
    sed -n '1,/^$/{s/^Types: deb$/Types: deb-src/;p}' /etc/apt/sources.list.d/debian.sources \
      >parts/debian.sources
    private_apt update
    private_apt source --download-only "${packages[@]}" >&2
    for name in "${names[@]}"; do
      # apt has checked them against the archive's signature; the uploaders' keys are not here.
      dpkg-source -q --no-check --no-copy --extract "${source_packages[$name]}"_*.dsc \
        "unpacked/$name"
    done
  )
  mv "$folder.part"/unpacked/* "$folder"
  rm -r "$folder.part"
}

use_emscripten() {
  local tools=$PWD/build-tools
  PATH=$PATH:$tools/emscripten/bin
  command -v emcc >/dev/null || conda_program emscripten 4.0.9
  [[ $(command -v emcc) == "$tools"/* ]] || return 0
  # conda-forge pairs it with a Binaryen that is too old to optimise what it compiles.
  [[ -d $tools/binaryen ]] || conda_program binaryen 121
  export EM_BINARYEN_ROOT=$tools/binaryen EMCC_CFLAGS=-Wno-version-check
}

use_zig() {
  conda_program zig 0.15.2
  # It holds libc++, which Zig compiles once for each target.
  export ZIG_GLOBAL_CACHE_DIR=$PWD/build-tools/zig-cache ZIG_LOCAL_CACHE_DIR=$PWD/build-tools/zig-cache
}

# targets_of PLATFORM: a platform has one library, and a target is what one compiler builds for.
targets_of() {
  if [[ $1 == macos ]]; then echo macos-arm64 macos-x64; else echo "$1"; fi
}

# use_toolchain TARGET: installs the target's compilers if need be, and puts them on the PATH.
use_toolchain() {
  install_packages cmake flatbuffers-compiler ninja-build
  case $1 in
    web) use_emscripten ;;
    windows-*) install_packages g++-mingw-w64-x86-64-posix ;;
    linux-*) use_zig ;;
    macos-*)
      install_packages llvm-14
      use_zig
      ;;
  esac
}

# cross_configure TARGET FOLDER CMAKE_ARGUMENT...: prepares FOLDER for `cross_build`.
cross_configure() {
  local target=$1 folder=$2
  shift 2
  use_toolchain "$target"
  [[ ! -f $folder/build.ninja ]] || return 0
  if [[ $target == web ]]; then
    emcmake cmake -G Ninja -B "$folder" --log-level=WARNING "$@"
  else
    cmake -G Ninja -B "$folder" --log-level=WARNING \
      --toolchain "$PWD/cmake/toolchains/$target.cmake" "$@"
  fi
}

# cross_build FOLDER [CMAKE_TARGET...]
cross_build() {
  cmake --build "$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" ${2:+--target} "${@:2}"
}

# make_universal OUTPUT DYLIB...: one file for both of macOS's processors.
make_universal() { llvm-lipo-14 -create "${@:2}" -output "$1"; }

# require_one_of WORD CHOICE...
require_one_of() {
  [[ " ${*:2} " != *" $1 "* ]] || return 0
  echo "${0##*/}: '$1' is not one of: ${*:2}" >&2
  exit 2
}
