# shellcheck shell=sh
# Finds or makes the JVM's archive of parsed classes (AppCDS). Needs $top, $java, $class_path and $jvm_options.
# Whatever goes wrong here costs start-up time and nothing else, so nothing is printed.

# The JVM goes by a jar's size and time, which two reproducible builds can share. The inode's change time tells them apart.
archive_name() {
  stat -L -c '%n %i %s %z' "${java:?}" "${top:?}"/lib/*.jar 2>/dev/null | cksum | tr ' ' -
}

# Takes the file to write, and optionally a command to run the JVM with.
make_archive() (
  draft=$1.$$.draft
  # shellcheck disable=SC2086
  ${2-} "$java" ${jvm_options:?} -Xshare:dump -XX:SharedClassListFile="$top/jvm/classes.txt" \
    -XX:SharedArchiveFile="$draft" -cp "${class_path:?}" && sync "$draft" && mv -f "$draft" "$1"
  rm -f "$draft"
) </dev/null >/dev/null 2>&1

# An archive is code. Succeeds if only this user and root can change what the real path $1 names.
is_private() {
  path=$1
  set --
  while [ -n "$path" ]; do
    set -- "$@" "$path"
    path=${path%/*}
  done
  open=$(find "$1" -prune -perm /022 2>&1 &&
    find "$@" / -prune \( ! -user "$(id -u)" ! -user 0 -o -perm /022 ! -perm -1000 \) 2>&1) && [ -z "$open" ]
}

# Sets $archive, or leaves it empty and starts making one for later runs.
find_archive() {
  name=$(archive_name).jsa
  archive=$top/jvm/$name
  [ -r "$archive" ] && return
  archive=

  # It is not inside the product's cache, which people carry from one machine to another.
  case ${XDG_CACHE_HOME-}:${HOME-} in
  /*) directory=${XDG_CACHE_HOME}/behaviorlock-jvm ;;
  *:/*) directory=$HOME/.cache/behaviorlock-jvm ;;
  *) return ;;
  esac
  [ -d "$directory" ] || (umask 077 && mkdir -p "$directory") || return
  directory=$(cd -P "$directory" && pwd) && is_private "$directory" || return
  case $directory in *:*) return ;; esac
  if [ -r "$directory/$name" ]; then
    archive=$directory/$name
    return
  fi

  # The claim outlasts a failed attempt by an hour, so that not every run repeats it.
  find "$directory" -mindepth 1 -maxdepth 1 \( -mtime +7 -o ! -name '*.jsa' -mmin +60 \) \
    \( -name '*.jsa' -o -name '*.jsa.*' \) -delete
  if mkdir "$directory/$name.claim"; then
    make_archive "$directory/$name" 'nice -n 19' </dev/null >/dev/null 2>&1 &
  fi
}
