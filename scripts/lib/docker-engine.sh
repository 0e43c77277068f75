# shellcheck shell=bash
# A Docker engine for the tests. The script that sources this defines install_packages.

docker_engine_directory=

docker_engine_as_root() {
  if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

docker_engine_answers() {
  docker version >/dev/null 2>&1
}

# Uses the engine that the client reaches. Otherwise starts a private one, which has no network and changes no
# firewall rule, and exports DOCKER_HOST.
start_docker_engine() {
  local PATH="$PATH:/usr/sbin:/sbin"
  docker_engine_answers && return
  if ! command -v dockerd >/dev/null || ! command -v docker >/dev/null; then
    install_packages docker.io || return
    docker_engine_answers && return
  fi

  # Not under TMPDIR: a socket's path may have only 107 bytes.
  docker_engine_directory=$(mktemp -d /tmp/behaviorlock-engine.XXXXXX) || return
  local directory=$docker_engine_directory
  echo "Starting a private Docker engine in $directory" >&2
  echo '{}' >"$directory/daemon.json"
  # Asks for a password, if one is needed, while this is still in the foreground.
  docker_engine_as_root true || return
  docker_engine_as_root env "PATH=$PATH" dockerd --config-file "$directory/daemon.json" \
    --data-root "$directory/data" --exec-root "$directory/exec" --pidfile "$directory/pid" \
    --host "unix://$directory/socket" --group "$(id -g)" \
    --bridge=none --iptables=false --ip6tables=false --ip-forward=false --ip-masq=false \
    >"$directory/log" 2>&1 </dev/null &
  docker_engine_job=$!
  export DOCKER_HOST="unix://$directory/socket"
  unset DOCKER_CONTEXT

  local deadline=$((SECONDS + 120))
  until docker_engine_answers; do
    if [ ! -d "/proc/$docker_engine_job" ] || [ "$SECONDS" -ge "$deadline" ]; then
      echo "The private Docker engine did not start. The end of its log:" >&2
      tail -n 20 "$directory/log" >&2
      stop_docker_engine
      return 1
    fi
    sleep 0.2
  done
}

# Stops and removes the private engine, if one was started. Any other engine is left alone.
stop_docker_engine() {
  local directory=$docker_engine_directory
  [ -n "$directory" ] || return 0
  docker_engine_directory=
  if [ -s "$directory/pid" ]; then
    docker_engine_as_root kill "$(cat "$directory/pid")" || true
    wait "$docker_engine_job" || true
  fi
  # The engine leaves the mount of its default network namespace behind.
  awk -v prefix="$directory/" 'index($2, prefix) == 1 { print $2 }' /proc/mounts | sort -r |
    while read -r mount; do docker_engine_as_root umount "$mount" || true; done
  docker_engine_as_root rm -rf --one-file-system "$directory"
  unset DOCKER_HOST
}
