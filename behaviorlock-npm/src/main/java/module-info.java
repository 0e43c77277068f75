import org.jspecify.annotations.NullMarked;

/** The BehaviorLock front door. */
@NullMarked
open module dev.behaviorlock.npm {
    requires static org.immutables.value.annotations;
    requires static org.jspecify;
    requires transitive dev.behaviorlock.api;
    requires transitive dev.behaviorlock.engine;
    requires transitive dev.behaviorlock.npm.registry;
    requires transitive dev.behaviorlock.report;
    requires dev.behaviorlock.common;
    requires dev.behaviorlock.git;
    requires dev.behaviorlock.npm.lockfile;
    requires dev.behaviorlock.npm.node;
    requires dev.behaviorlock.npm.review;
    requires org.apache.commons.csv;

    exports dev.behaviorlock.npm;
}
