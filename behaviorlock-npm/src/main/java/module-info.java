import org.jspecify.annotations.NullMarked;

/** Registries, lockfiles, the script plan and the BehaviorLock front door. */
@NullMarked
module dev.behaviorlock.npm {
    requires static org.jspecify;
    requires transitive dev.behaviorlock.api;
    requires transitive dev.behaviorlock.engine;
    requires transitive dev.behaviorlock.report;
    requires dev.behaviorlock.common;
    requires dev.behaviorlock.git;
    requires dev.behaviorlock.trace;
    requires com.fasterxml.jackson.core;
    requires java.net.http;
    requires org.apache.commons.compress;
    requires org.snakeyaml.engine;

    exports dev.behaviorlock.npm;
    exports dev.behaviorlock.npm.artifact;
}
