import org.jspecify.annotations.NullMarked;

/** The vocabulary of behaviors, profiles and reports, and the IsolatedRunner SPI. */
@NullMarked
module dev.behaviorlock.api {
    requires static org.immutables.value.annotations;
    requires static org.jspecify;

    exports dev.behaviorlock.api;
    exports dev.behaviorlock.api.isolation;
    exports dev.behaviorlock.api.profile;
    exports dev.behaviorlock.api.report;
    exports dev.behaviorlock.api.credential to
            dev.behaviorlock.rules,
            dev.behaviorlock.trace;
    exports dev.behaviorlock.api.io to
            dev.behaviorlock.evidence,
            dev.behaviorlock.git,
            dev.behaviorlock.isolation.docker,
            dev.behaviorlock.isolation.support,
            dev.behaviorlock.npm.node,
            dev.behaviorlock.npm.registry,
            dev.behaviorlock.npm.review,
            dev.behaviorlock.quarantine,
            dev.behaviorlock.report,
            dev.behaviorlock.trace;
    exports dev.behaviorlock.api.phase to
            dev.behaviorlock.cli,
            dev.behaviorlock.engine,
            dev.behaviorlock.npm,
            dev.behaviorlock.npm.node,
            dev.behaviorlock.npm.review,
            dev.behaviorlock.report,
            dev.behaviorlock.rules,
            dev.behaviorlock.trace;
    exports dev.behaviorlock.api.release to
            dev.behaviorlock.cli,
            dev.behaviorlock.common,
            dev.behaviorlock.engine,
            dev.behaviorlock.npm,
            dev.behaviorlock.report;
    exports dev.behaviorlock.api.text to
            dev.behaviorlock.cli,
            dev.behaviorlock.common,
            dev.behaviorlock.engine,
            dev.behaviorlock.evidence,
            dev.behaviorlock.isolation.bwrap,
            dev.behaviorlock.isolation.docker,
            dev.behaviorlock.isolation.support,
            dev.behaviorlock.isolation.tck,
            dev.behaviorlock.isolation.vm,
            dev.behaviorlock.npm,
            dev.behaviorlock.npm.lockfile,
            dev.behaviorlock.npm.node,
            dev.behaviorlock.npm.registry,
            dev.behaviorlock.npm.review,
            dev.behaviorlock.quarantine,
            dev.behaviorlock.report,
            dev.behaviorlock.rules,
            dev.behaviorlock.trace;
    exports dev.behaviorlock.api.value to
            dev.behaviorlock.common,
            dev.behaviorlock.engine,
            dev.behaviorlock.evidence,
            dev.behaviorlock.isolation.docker,
            dev.behaviorlock.npm,
            dev.behaviorlock.npm.lockfile,
            dev.behaviorlock.npm.registry,
            dev.behaviorlock.npm.review,
            dev.behaviorlock.quarantine,
            dev.behaviorlock.report,
            dev.behaviorlock.rules;
}
