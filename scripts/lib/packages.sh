# shellcheck shell=bash
# Installs the system packages that a checkout needs. The packaged product never installs anything.

# Each entry is PROGRAM:PACKAGE, with Debian's package names.
# shellcheck disable=SC2034
sandbox_programs=(bwrap:bubblewrap strace:strace setpriv:util-linux nsenter:util-linux prlimit:util-linux
  perl:perl-base node:nodejs npm:npm)

# What runs a guest, and what builds one.
# shellcheck disable=SC2034
vm_programs=(qemu-system-x86_64:qemu-system-x86 sqfstar:squashfs-tools depmod:kmod)

say() {
  printf 'behaviorlock: %s\n' "$*" >&2
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

install_packages() {
  if ! command -v apt-get >/dev/null; then
    say "install these with your package manager (Debian's names): $*"
    return 1
  fi
  if ((EUID != 0)) && ! command -v sudo >/dev/null; then
    say "there is no sudo here. Ask an administrator to run: apt-get install $*"
    return 1
  fi
  say "installing system packages: $*"
  local log apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
  # One broken source fails the update, though the lists that matter may be fine.
  if ! log=$({ as_root "${apt[@]}" update; as_root "${apt[@]}" install -y --no-install-recommends "$@"; } 2>&1 </dev/null); then
    printf '%s\n' "$log" | tail -n 5 >&2
    say "that failed. As root, run: apt-get install $*"
    return 1
  fi
}

# Installs the package of each PROGRAM:PACKAGE whose program is missing.
ensure_programs() {
  local entry missing=()
  for entry; do
    if ! PATH=$PATH:/usr/sbin:/sbin command -v "${entry%%:*}" >/dev/null && [[ " ${missing[*]} " != *" ${entry#*:} "* ]]; then
      missing+=("${entry#*:}")
    fi
  done
  ((${#missing[@]} == 0)) || install_packages "${missing[@]}"
}

debian_mirror() {
  # shellcheck disable=SC2016 # apt fills this in.
  apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p
}
