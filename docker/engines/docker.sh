# shellcheck shell=bash disable=SC2154
# check-image's steps with Docker.

confined=(--read-only --cap-drop ALL --volume "$keys:/keys")
network=none

prepare() {
  base=${base:-debian:12-slim}
  docker image inspect "$base" >/dev/null 2>&1 || docker pull "$base"
}

build() {
  docker build --file docker/Dockerfile --build-arg "BASE=$base" --target "$1" --tag "$name-$1" .
}

size_of() { docker run --rm --user 0 --network none --entrypoint du "$1" -sxb / | cut -f1; }

config_of() { docker image inspect --format '{{json .Config}}' "$name-$1"; }

run() {
  docker run --rm "${confined[@]}" --network "$network" --entrypoint "$2" "$name-$1" "${@:3}"
}

start() {
  docker run --detach --name "$name" "${confined[@]}" --network none "$name-server" "$@"
  network=container:$name
}

terminate() { docker kill --signal TERM "$name"; }

finish() {
  local status
  status=$(docker wait "$name")
  docker logs "$name"
  return "$status"
}

clean_up() {
  docker rm --force "$name"
  docker rmi "$name-server" "$name-loadtest"
}
