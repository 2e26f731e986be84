# shellcheck shell=bash
# Installs what package.json names, if it is missing. Source it from the checkout's root.
source scripts/packages.sh

# Node.js from elsewhere brings its own npm, which conflicts with Debian's.
command -v npm >/dev/null || install_packages npm
# The linters and the web build may both be here at once.
flock package.json bash -c \
  '[[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --ignore-scripts' >&2
