import org.jspecify.annotations.NullMarked;

/** Runs a package under Node: its install scripts, its entry points and the code that changed. */
@NullMarked
open module dev.behaviorlock.npm.node {
    requires static org.jspecify;
    requires dev.behaviorlock.common;
    requires dev.behaviorlock.engine;
    requires dev.behaviorlock.npm.registry;

    exports dev.behaviorlock.npm.code to
            dev.behaviorlock.npm.review;
    exports dev.behaviorlock.npm.exercise to
            dev.behaviorlock.npm,
            dev.behaviorlock.npm.review;
    exports dev.behaviorlock.npm.plan to
            dev.behaviorlock.npm,
            dev.behaviorlock.npm.review;
    exports dev.behaviorlock.npm.source to
            dev.behaviorlock.cli,
            dev.behaviorlock.npm.review;
}
