#!/bin/sh
# Prints the toolchain from inside the sandbox, one fact a line.
set -e
node=$(realpath -e "$(command -v node || echo node)")
npm=$(realpath -e "$(command -v npm || echo npm)")
unshare=$(unshare --version)
strace=$(strace --version | head -n 1)
libc=musl
if getconf GNU_LIBC_VERSION >/dev/null 2>&1; then libc=glibc; fi
printf '%s\n' "${unshare##* }" "${strace##* }" "$libc" "$node"
"$node" -p '[process.versions.node, process.argv[1], require(process.argv[2]).version].join("\n")' \
  "$npm" "${npm%/bin/*}/package.json"
realpath /bin/sh
