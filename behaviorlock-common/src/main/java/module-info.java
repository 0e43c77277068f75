import org.jspecify.annotations.NullMarked;

/** Plumbing that BehaviorLock's own modules share. */
@NullMarked
module dev.behaviorlock.common {
    requires static org.jspecify;
    requires transitive dev.behaviorlock.api;
    requires com.fasterxml.jackson.core;
    requires org.apache.commons.io;

    exports dev.behaviorlock.common.concurrent to
            dev.behaviorlock.engine,
            dev.behaviorlock.evidence,
            dev.behaviorlock.npm,
            dev.behaviorlock.npm.registry,
            dev.behaviorlock.npm.review;
    exports dev.behaviorlock.common.files to
            dev.behaviorlock.cli,
            dev.behaviorlock.engine,
            dev.behaviorlock.evidence,
            dev.behaviorlock.isolation.bwrap,
            dev.behaviorlock.isolation.support,
            dev.behaviorlock.isolation.vm,
            dev.behaviorlock.npm,
            dev.behaviorlock.npm.lockfile,
            dev.behaviorlock.npm.node,
            dev.behaviorlock.npm.registry,
            dev.behaviorlock.npm.review,
            dev.behaviorlock.quarantine,
            dev.behaviorlock.report;
    exports dev.behaviorlock.common.findings to
            dev.behaviorlock.npm.review,
            dev.behaviorlock.report;
    exports dev.behaviorlock.common.json to
            dev.behaviorlock.cli,
            dev.behaviorlock.engine,
            dev.behaviorlock.evidence,
            dev.behaviorlock.isolation.bwrap,
            dev.behaviorlock.isolation.docker,
            dev.behaviorlock.isolation.support,
            dev.behaviorlock.isolation.vm,
            dev.behaviorlock.npm,
            dev.behaviorlock.npm.lockfile,
            dev.behaviorlock.npm.node,
            dev.behaviorlock.npm.registry,
            dev.behaviorlock.npm.review,
            dev.behaviorlock.quarantine,
            dev.behaviorlock.report;
}
