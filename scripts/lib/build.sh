# shellcheck shell=bash
# Keeps the runnable copy of a checkout, target/launcher, as new as its sources. Needs $root and packages.sh.

launcher=${root:?}/target/launcher

# A directory's time counts too: it shows that a file was removed.
is_built() {
  [[ -f $launcher/stamp ]] &&
    [[ -z $(find "$root"/pom.xml "$root"/behaviorlock-*/{pom.xml,src/main} -newer "$launcher/stamp" -print -quit 2>/dev/null) ]]
}

# Makes the jars that Maven has just packaged the runnable copy. The argument is a file as old as that build's start.
adopt_jars() {
  local jar
  rm -rf "$launcher"
  mkdir -p "$launcher/lib"
  cp -R "$root"/behaviorlock-cli/src/main/dist/. "$launcher"
  cp "$root"/behaviorlock-cli/target/lib/*.jar "$launcher/lib/"
  for jar in "$root"/behaviorlock-cli/target/behaviorlock-cli-*.jar; do
    [[ $jar == *-sources.jar || $jar == *-javadoc.jar ]] || cp "$jar" "$launcher/lib/"
  done
  BEHAVIORLOCK_CLASS_ARCHIVE=install "$launcher/bin/behaviorlock" version >/dev/null
  mv "$1" "$launcher/stamp"
}

build_locked() {
  if command -v flock >/dev/null; then flock 9; fi
  is_built && return
  say "building from source; this happens once after each change"
  touch "$root/target/started"
  rm -rf "$root/behaviorlock-cli/target/lib"
  if ! (cd "$root" && MAVEN_OPTS="-XX:TieredStopAtLevel=1 -XX:+UseSerialGC ${MAVEN_OPTS-}" \
    mvn -B -q -Dquick -Dmaven.test.skip -pl behaviorlock-cli -am package) >"$root/target/build.log" 2>&1 </dev/null; then
    tail -n 30 "$root/target/build.log" >&2
    say "the build failed; the whole log is $root/target/build.log"
    return 1
  fi
  adopt_jars "$root/target/started"
}

ensure_built() {
  is_built && return
  ensure_programs javac:default-jdk-headless mvn:maven || return
  if ! mkdir -p "$root/target" 2>/dev/null || [[ ! -w $root/target ]]; then
    say "$root needs a build and is not writable for you. Clone it to a directory of your own."
    return 1
  fi
  build_locked 9>"$root/target/build.lock"
}
