import org.jspecify.annotations.NullMarked;

/** One observed run: policy, the gate, backend selection, decoys and the sinkhole. */
@NullMarked
open module dev.behaviorlock.engine {
    requires static org.immutables.value.annotations;
    requires static org.jspecify;
    requires transitive dev.behaviorlock.api;
    requires transitive dev.behaviorlock.evidence;
    requires transitive dev.behaviorlock.rules;
    requires dev.behaviorlock.common;
    requires transitive dev.behaviorlock.trace;
    requires org.bouncycastle.pkix;
    requires org.bouncycastle.provider;

    exports dev.behaviorlock.engine;
    exports dev.behaviorlock.engine.cache to
            dev.behaviorlock.npm,
            dev.behaviorlock.npm.registry,
            dev.behaviorlock.npm.review,
            dev.behaviorlock.quarantine;
    exports dev.behaviorlock.engine.node to
            dev.behaviorlock.npm.node,
            dev.behaviorlock.quarantine;
    exports dev.behaviorlock.engine.policy to
            dev.behaviorlock.cli,
            dev.behaviorlock.npm,
            dev.behaviorlock.npm.review,
            dev.behaviorlock.quarantine;
    exports dev.behaviorlock.engine.program to
            dev.behaviorlock.npm;
    exports dev.behaviorlock.engine.run to
            dev.behaviorlock.cli,
            dev.behaviorlock.npm,
            dev.behaviorlock.npm.node,
            dev.behaviorlock.npm.registry,
            dev.behaviorlock.npm.review,
            dev.behaviorlock.quarantine;

    uses dev.behaviorlock.api.isolation.IsolatedRunner;
}
