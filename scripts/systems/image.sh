# shellcheck shell=bash
# Makes the disk and the kernel of a Debian guest. Needs packages.sh.

debian_release=trixie
guest_packages=(base-files base-passwd bash coreutils dash findutils grep gzip hostname libc-bin mawk mount sed tar
  util-linux kmod udev procps linux-sysctl-defaults systemd systemd-sysv libpam-systemd dbus dbus-user-session
  default-jre-headless gcc bubblewrap strace perl-base nodejs npm podman crun uidmap)

# The packages are only unpacked, since their scripts would have to run under emulation. This stands in for them.
configure_guest() {
  local tree=$1 kind
  cp "$tree/usr/share/base-passwd/passwd.master" "$tree/etc/passwd"
  cp "$tree/usr/share/base-passwd/group.master" "$tree/etc/group"
  echo 'user:*:1000:1000::/home/user:/bin/bash' >>"$tree/etc/passwd"
  echo 'user:*:1000:' >>"$tree/etc/group"
  echo 'user:100000:65536' | tee "$tree/etc/subuid" >"$tree/etc/subgid"
  install -d -o 1000 -g 1000 "$tree/home/user"
  cp "$tree/usr/share/libc-bin/nsswitch.conf" "$tree/etc/"
  cp "$tree/usr/share/base-files/profile" "$tree/etc/"
  echo guest >"$tree/etc/hostname"
  echo '127.0.0.1 localhost guest' >"$tree/etc/hosts"
  : >"$tree/etc/machine-id"
  for kind in auth account password session session-noninteractive; do
    echo "${kind%-*} required pam_permit.so" >"$tree/etc/pam.d/common-$kind"
  done
  ln -s gcc "$tree/usr/bin/cc"
  ln -s mawk "$tree/usr/bin/awk"
  ln -s ../lib/jvm/default-java/bin/java "$tree/usr/bin/java"
  depmod --basedir "$tree" "$(basename "$tree"/usr/lib/modules/*)"
}

# Leaves `disk` and `kernel` in a directory, unless this very file has made them already.
ensure_guest() {
  local architecture=$1 directory=$2 mirror
  ! cmp -s "${BASH_SOURCE[0]}" "$directory/made-by" || return 0
  mirror=$(debian_mirror)
  if [[ -z $mirror ]]; then
    say "apt knows no mirror of Debian here. Run this on Debian, after 'apt-get update'."
    return 1
  fi
  say "making the $architecture guest; this happens once"
  local tree=$directory/tree
  rm -rf --one-file-system "$directory"
  mkdir -p "$directory"
  mmdebstrap --quiet --variant=extract --architectures="$architecture" \
    --include="${guest_packages[*]} linux-image-cloud-$architecture" \
    "$debian_release" "$tree" "deb $mirror $debian_release main"
  configure_guest "$tree"
  cp "$tree"/boot/vmlinuz-* "$directory/kernel"
  mke2fs -q -t ext4 -d "$tree" "$directory/disk" 6G >/dev/null
  rm -rf --one-file-system "$tree"
  cp "${BASH_SOURCE[0]}" "$directory/made-by"
}
