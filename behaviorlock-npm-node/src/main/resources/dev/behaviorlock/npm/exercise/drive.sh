# shellcheck shell=sh
# Runs the driver until it has finished, in a new process after each crash: drive.sh NODE DRIVER PLAN.
# It is passed with `sh -c`, since package code could rewrite a file. The driver writes its journal to descriptor 3,
# and its own failures to descriptor 4. What the package prints is dropped.
# Beside an extra authority Node would first parse all of its own, which doubles its start and none of which is needed.
journal='' lives=0
export NODE_OPTIONS="--require ${2%/*}/heap-flags.cjs $NODE_OPTIONS"
while [ $lives -lt 24 ]; do
  life=$(exec "$1" ${NODE_EXTRA_CA_CERTS:+--use-openssl-ca} --max-old-space-size=1024 --min-semi-space-size=8 --no-warnings --no-force-async-hooks-checks "$2" "$3" "$journal" 3>&1 4>&2 >/dev/null 2>&1)
  case $life in
  *finished) exit 0 ;;
  '')
    echo 'the driver did not start' >&2
    exit 70
    ;;
  esac
  journal="$journal$life;" lives=$((lives + 1))
done
echo 'the package crashed Node too often, so the rest of the plan was left' >&2
exit 71
