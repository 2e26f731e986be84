# shellcheck shell=bash
# What the checks of the C# and LÖVE packages share. Source it from the checkout's root.
source scripts/packages.sh
source scripts/local-server.sh

SEAMLESS_BUILD_DIR=$(realpath "${SEAMLESS_BUILD_DIR:-build}")
export SEAMLESS_BUILD_DIR
[[ -x $SEAMLESS_BUILD_DIR/bin/seamless-server ]] ||
  fail "there is no server in $SEAMLESS_BUILD_DIR: run scripts/build"

# use_package NAME [FOLDER]: sets SEAMLESS_PACKAGE. With no folder, it makes the package from the
# ordinary build's library, which saves building a self-contained one.
use_package() {
  SEAMLESS_PACKAGE=${2:-$work/sdk/$1}
  export SEAMLESS_PACKAGE
  [[ -z ${2-} ]] || return 0
  install -D -t "$work/sdk/linux-x64/lib" "$SEAMLESS_BUILD_DIR/lib/libseamless.so"
  install -D LICENSE "$work/sdk/linux-x64/licences/seamless.txt"
  SEAMLESS_SDK=$work/sdk SEAMLESS_PLATFORMS=linux-x64 quietly "sdk/$1/build"
}

# test_package NAME
test_package() {
  PYTHONPATH=sdk/bindings/tests:server/tests/program python3 "sdk/$1/tests/package_test.py" -v
}
