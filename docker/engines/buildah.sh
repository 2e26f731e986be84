# shellcheck shell=bash disable=SC2154
# check-image's steps with buildah, which needs no daemon and no registry.

export BUILDAH_ISOLATION=chroot STORAGE_DRIVER=vfs
server_pid=

prepare() {
  ((EUID == 0)) || fail "without a Docker engine, this needs root"
  install_packages buildah debootstrap iproute2
  ip netns add "$name"
  ip -netns "$name" link set lo up
  command -v micromamba >/dev/null || fail "without a Docker engine, this needs micromamba"
  buildah from --name "$name" scratch
  buildah add "$name" "$(realpath "$(command -v micromamba)")" /bin/micromamba
  buildah commit --rm "$name" "$name-micromamba"
  [[ -z $base ]] || return 0
  base=localhost/seamless-base
  buildah inspect --type image "$base" >/dev/null 2>&1 && return
  debootstrap --variant=minbase bookworm "$work/base" ${DEBIAN_MIRROR:+"$DEBIAN_MIRROR"}
  rm -rf "$work"/base/var/cache/apt/{archives/*.deb,*.bin} "$work"/base/var/lib/apt/lists/*
  # In the form that Debian's own images have, and that the page's build reads.
  awk '{ print "Types: deb\nURIs: " $2 "\nSuites: " $3 "\nComponents: " $4 }' \
    "$work/base/etc/apt/sources.list" >"$work/base/etc/apt/sources.list.d/debian.sources"
  rm "$work/base/etc/apt/sources.list"
  buildah from --name "$name" scratch
  buildah add "$name" "$work/base" /
  buildah config --env PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin "$name"
  buildah commit --rm "$name" "$base"
}

# The OCI format would leave out the health check.
build() {
  buildah bud --pull-never --layers --format docker --file docker/Dockerfile \
    --build-arg "BASE=$base" --build-arg "MICROMAMBA=$name-micromamba" \
    --target "$1" --tag "$name-$1" .
  buildah from --pull-never --name "$name-$1" "$name-$1"
  mkdir "$(buildah mount "$name-$1")/keys"
}

size_of() {
  buildah from --pull-never --name "$name" "$1" >/dev/null
  du -sb "$(buildah mount "$name")" | cut -f1
  buildah rm "$name" >/dev/null
}

config_of() { buildah inspect --type image "$name-$1" | jq .Docker.config; }

# `buildah run` has no read-only mode, so this does what a container runtime would.
become() {
  local config variables
  config=$(config_of "$1")
  mapfile -t variables < <(jq -r '.Env[]' <<<"$config")
  # shellcheck disable=SC2016
  exec ip netns exec "$name" bash -ec '
    mount --bind -o ro "$0" "$0"
    mount -t proc proc "$0/proc"
    mount --rbind /dev "$0/dev"
    mount --bind "$1" "$0/keys"
    exec chroot --userspec "$2" "$0" env -i "${@:3}"' \
    "$(buildah mount "$name-$1")" "$keys" "$(jq -r .User <<<"$config")" "${variables[@]}" "${@:2}"
}

run() { (become "$@"); }

start() {
  become server "$(config_of server | jq -r '.Entrypoint[0]')" "$@" &
  server_pid=$!
}

terminate() { kill -TERM "$server_pid"; }

finish() {
  local pid=$server_pid
  server_pid=
  wait "$pid"
}

clean_up() {
  [[ -z $server_pid ]] || kill -KILL "$server_pid"
  ip netns delete "$name"
  buildah rm "$name-server" "$name-loadtest"
  buildah rmi "$name-server" "$name-loadtest" "$name-micromamba"
}
