# shellcheck shell=bash
# What builds the client for each platform. Source it from the checkout's root.
source scripts/packages.sh

# Debian's source package for each folder that cmake/Sources.cmake wants.
declare -A source_packages=(
  [box2d]=box2d [flatbuffers]=flatbuffers [fmt]=fmtlib [lua]=lua5.4 [sodium]=libsodium
  [zstd]=libzstd
)

# With lists of its own in the current folder, so that the machine's apt need not know of sources.
private_apt() {
  apt-get -qq -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$PWD/parts" \
    -o Dir::State::Lists="$PWD/lists" -o Dir::State::status=/dev/null -o Dir::Cache="$PWD" \
    -o APT::Sandbox::User="$(id -un)" "$@"
}

# Fills build-tools/sources/, once.
fetch_sources() {
  local folder=$PWD/build-tools/sources name
  [[ ! -d $folder ]] || return 0
  if ! is_debian_12; then
    echo "This needs Debian 12's source packages in $folder: see docs/platforms.md." >&2
    return 1
  fi
  install_packages dpkg-dev
  echo "Unpacking into build-tools/sources/: ${source_packages[*]}" >&2
  rm -rf "$folder.part"
  mkdir -p "$folder.part"/{lists/partial,parts,unpacked}
  (
    cd "$folder.part" || exit
    # The release itself, with its point updates, so that every build has the same sources.
    sed -n '1,/^$/{s/^Types: deb$/Types: deb-src/;p}' /etc/apt/sources.list.d/debian.sources \
      >parts/debian.sources
    private_apt update
    private_apt source --download-only "${source_packages[@]}" >&2
    for name in "${!source_packages[@]}"; do
      # apt has checked them against the archive's signature; the uploaders' keys are not here.
      dpkg-source -q --no-check --no-copy --extract "${source_packages[$name]}"_*.dsc \
        "unpacked/$name"
    done
  )
  mv "$folder.part/unpacked" "$folder"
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

# use_toolchain TARGET: installs the target's compilers if need be, and puts them on the PATH.
use_toolchain() {
  install_packages cmake flatbuffers-compiler ninja-build
  case $1 in
  web) use_emscripten ;;
  esac
}
