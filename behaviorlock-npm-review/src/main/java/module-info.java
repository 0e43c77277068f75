import org.jspecify.annotations.NullMarked;

/** Compares versions of packages and reviews the changes of a project. */
@NullMarked
open module dev.behaviorlock.npm.review {
    requires static org.jspecify;
    requires dev.behaviorlock.common;
    requires dev.behaviorlock.engine;
    requires dev.behaviorlock.git;
    requires dev.behaviorlock.npm.lockfile;
    requires dev.behaviorlock.npm.node;
    requires dev.behaviorlock.npm.registry;
    requires dev.behaviorlock.report;

    exports dev.behaviorlock.npm.acceptance to
            dev.behaviorlock.npm;
    exports dev.behaviorlock.npm.approve to
            dev.behaviorlock.npm;
    exports dev.behaviorlock.npm.diff to
            dev.behaviorlock.npm;
    exports dev.behaviorlock.npm.observe to
            dev.behaviorlock.npm;
    exports dev.behaviorlock.npm.review to
            dev.behaviorlock.npm;
    exports dev.behaviorlock.npm.update to
            dev.behaviorlock.npm;
}
