# shellcheck shell=bash
# For scripts that run servers on free loopback ports. Gives them the temporary folder $work, and
# when they exit removes it and ends whatever they left running.

work=$(mktemp -d)
declare -A server_pids=()

clean_up() {
  local pid
  for pid in $(jobs -p); do { kill -KILL "$pid" && wait "$pid"; } 2>/dev/null || true; done
  rm -rf "$work"
}
trap clean_up EXIT

fail() {
  echo "${0##*/}: $*" >&2
  exit 1
}

step() { echo "== $*" >&2; }

# Shows a command's output only if it fails. It stays in $work/step.log.
quietly() {
  "$@" >"$work/step.log" 2>&1 || { cat "$work/step.log" >&2 && fail "$* failed"; }
}

# start_server NAME PROGRAM serve [FLAG...]: returns once it listens. Its log is $work/NAME.log.
start_server() {
  local name=$1
  shift
  : >"$work/$name.json"
  "$@" --bind 127.0.0.1:0 --admin 127.0.0.1:0 --drain-timeout 0 \
    >"$work/$name.json" 2>"$work/$name.log" &
  server_pids[$name]=$!
  until [[ -s $work/$name.json ]]; do
    kill -0 "$!" 2>/dev/null || fail "the server did not start: $(cat "$work/$name.log")"
    sleep 0.05
  done
}

# address NAME game|admin|web
address() { sed -E "s/.*\"$2\":\"([^\"]*)\".*/\1/" "$work/$1.json"; }

stop_server() {
  kill "${server_pids[$1]}"
  wait "${server_pids[$1]}" || fail "the server failed: $(cat "$work/$1.log")"
}
