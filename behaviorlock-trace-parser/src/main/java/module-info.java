import org.jspecify.annotations.NullMarked;

/** Reads strace output and normalizes it into behaviors. */
@NullMarked
module dev.behaviorlock.trace {
    requires static org.jspecify;
    requires transitive dev.behaviorlock.api;

    exports dev.behaviorlock.trace;
    exports dev.behaviorlock.trace.code to
            dev.behaviorlock.npm.node;
    exports dev.behaviorlock.trace.decoy to
            dev.behaviorlock.engine;
    exports dev.behaviorlock.trace.fold to
            dev.behaviorlock.npm.node;
}
