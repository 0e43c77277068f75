import org.jspecify.annotations.NullMarked;

/** Reads a git repository's objects without running git. */
@NullMarked
module dev.behaviorlock.git {
    requires static org.jspecify;
    requires transitive dev.behaviorlock.api;

    exports dev.behaviorlock.git to
            dev.behaviorlock.npm,
            dev.behaviorlock.npm.lockfile,
            dev.behaviorlock.npm.review,
            dev.behaviorlock.quarantine;
}
