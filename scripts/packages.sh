# shellcheck shell=bash disable=SC2034
# The Debian 12 packages that the scripts need, and the functions that get the missing ones.

# What the client alone takes to build. All are among the build_packages too.
client_packages=(
  cmake g++ ninja-build pkg-config flatbuffers-compiler
  libbox2d-dev libcurl4-openssl-dev libflatbuffers-dev libfmt-dev liblua5.4-dev libsodium-dev
  libzstd-dev nlohmann-json3-dev
)
build_packages=(
  cmake g++ ninja-build pkg-config flatbuffers-compiler
  libasio-dev libboost-dev libbox2d-dev libcli11-dev libflatbuffers-dev libfmt-dev
  liblua5.4-dev libpugixml-dev libsodium-dev libspdlog-dev libtomlplusplus-dev libzstd-dev
  libgnutls28-dev libjwt-dev libnghttp3-dev libngtcp2-crypto-gnutls-dev libngtcp2-dev libssl-dev
  libcurl4-openssl-dev libzip-dev nlohmann-json3-dev prometheus-cpp-dev zlib1g-dev
)
play_packages=(fonts-dejavu-core libpng-dev libsdl2-dev libsdl2-ttf-dev)
test_packages=(
  libbenchmark-dev libgmock-dev libgtest-dev librapidcheck-dev openssl
  python3 python3-jsonschema python3-selenium python3-yaml chromium chromium-driver xdotool xvfb
)
lint_packages=(clang-format clang-tidy git lua-check mypy pyflakes3 python3-markdown-it shellcheck)
fuzz_packages=(clang libclang-rt-14-dev)

is_debian_12() {
  grep -qsx 'ID=debian' /etc/os-release && grep -qsx 'VERSION_ID="12"' /etc/os-release
}

# Elsewhere than on Debian 12 it only lists them, and leaves the verdict to CMake.
install_packages() {
  if ! is_debian_12; then
    echo "This is not Debian 12, so nothing is installed for you. You need the likes of:" >&2
    echo "$*" | fold -sw 96 | sed 's/^/  /' >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing${as_root:+ with sudo}: ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}" >&2
}

# Unpacks the package of a program into build-tools/, since installing it would start a service.
unpack_program() {
  local program=$1 folder=$PWD/build-tools
  ! PATH=$PATH:$folder/usr/bin:$folder/usr/sbin command -v "$program" >/dev/null || return 0
  if ! is_debian_12; then
    echo "The tests also need $program on the PATH." >&2
    return
  fi
  local as_root=()
  ((EUID == 0)) || as_root=(sudo)
  echo "Unpacking into build-tools/: $program" >&2
  "${as_root[@]}" apt-get update -qq >&2
  mkdir -p "$folder"
  (cd "$folder" && apt-get download -qq -o APT::Sandbox::User="$(id -un)" "$program" &&
    dpkg-deb --extract "$program"_*.deb . && rm "$program"_*.deb)
}

# conda_program NAME VERSION: puts it on the PATH, from conda-forge by way of build-tools/ if need be.
conda_program() {
  local folder=$PWD/build-tools/$1
  PATH=$PATH:$folder/bin
  ! command -v "$1" >/dev/null || return 0
  if ! command -v micromamba >/dev/null; then
    echo "This needs $1 $2, which Debian lacks: put it, or micromamba, on the PATH." >&2
    return 1
  fi
  echo "Installing into build-tools/: $1" >&2
  micromamba create --quiet --yes --prefix "$folder" --channel conda-forge "$1=$2" >&2
}
