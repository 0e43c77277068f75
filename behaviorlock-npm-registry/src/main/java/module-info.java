import org.jspecify.annotations.NullMarked;

/** Fetches, verifies and extracts packages, and resolves their dependencies. */
@NullMarked
open module dev.behaviorlock.npm.registry {
    requires static org.jspecify;
    requires transitive dev.behaviorlock.api;
    requires dev.behaviorlock.common;
    requires dev.behaviorlock.engine;
    requires com.fasterxml.jackson.core;
    requires org.apache.commons.compress;
    requires org.apache.commons.io;
    requires org.apache.httpcomponents.core5.httpcore5;

    exports dev.behaviorlock.npm.artifact;
    exports dev.behaviorlock.npm.config to
            dev.behaviorlock.npm.lockfile,
            dev.behaviorlock.npm.review;
    exports dev.behaviorlock.npm.install to
            dev.behaviorlock.npm,
            dev.behaviorlock.npm.node,
            dev.behaviorlock.npm.review;
    exports dev.behaviorlock.npm.manifest to
            dev.behaviorlock.npm.lockfile,
            dev.behaviorlock.npm.node,
            dev.behaviorlock.npm.review;
    exports dev.behaviorlock.npm.registry to
            dev.behaviorlock.npm.review;
    exports dev.behaviorlock.npm.tarball to
            dev.behaviorlock.npm.lockfile,
            dev.behaviorlock.npm.node,
            dev.behaviorlock.npm.review;
    exports dev.behaviorlock.npm.tree to
            dev.behaviorlock.npm,
            dev.behaviorlock.npm.lockfile,
            dev.behaviorlock.npm.node,
            dev.behaviorlock.npm.review;
}
