# shellcheck shell=bash disable=SC2034
# What the builds of the C# and LÖVE packages share. Source it from the checkout's root.

# It has a folder for each platform's library, and gets one for each package.
sdk=$(realpath "${SEAMLESS_SDK:-build/sdk}")
read -ra platforms <<<"${SEAMLESS_PLATFORMS:?run scripts/build-sdk, which sets it}"
version=$(sed -n 's/^project(seamless VERSION \([0-9.]*\).*/\1/p' CMakeLists.txt)
export PYTHONPATH=$PWD/sdk/bindings

# copy_library PLATFORM FOLDER
copy_library() {
  local file=libseamless.so
  case $1 in
    windows-*) file=seamless.dll ;;
    macos) file=libseamless.dylib ;;
  esac
  install -D -t "$2" "$sdk/$1/lib/$file"
}

# copy_licences FOLDER: those of every platform's library.
copy_licences() {
  local platform
  for platform in "${platforms[@]}"; do install -D -m 644 -t "$1" "$sdk/$platform"/licences/*; done
}
