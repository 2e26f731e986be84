# shellcheck shell=bash
# The npm package and the play page, which the server embeds. Source it from the checkout's root.

has_emscripten() {
  local version
  version=$(PATH=$PATH:$PWD/build-tools/emscripten/bin emcc -dumpversion 2>/dev/null) &&
    ((${version%%.*} >= 4))
}

# Each build of the page relinks every server, so it is only built when a source has changed.
build_web() {
  local stamp=build/play-page.stamp
  local sources=(client cmake games lua package-lock.json protocol sdk/web sim viewer/web)
  if [[ -d build/play-page && -d build/sdk/web && -e $stamp ]]; then
    [[ -n $(find "${sources[@]}" -name tests -prune -o -newer "$stamp" -print -quit) ]] || return 0
  fi
  if ! has_emscripten && { command -v emcc || ! command -v micromamba; } >/dev/null; then
    echo "The play page needs Emscripten 4 or later. Put its emcc first on the PATH" \
      "(https://emscripten.org/docs/getting_started/downloads.html), or have micromamba and" \
      "no emcc there, and 2 GB of it will be installed into build-tools/." >&2
    return 1
  fi
  mkdir -p build
  touch "$stamp.new"
  scripts/build-sdk web >&2
  mv "$stamp.new" "$stamp"
}

# Only SEAMLESS_REQUIRE_WEB=1 makes it install the compiler, or fail for the lack of it.
build_web_if_possible() {
  if [[ ${SEAMLESS_REQUIRE_WEB-} == 1 ]] || has_emscripten; then
    build_web
  else
    echo "With no Emscripten 4, the play page is not built. scripts/demo --web gets it." >&2
  fi
}
