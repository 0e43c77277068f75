import org.jspecify.annotations.NullMarked;

/** One observed run: policy, the gate, backend selection, decoys and the sinkhole. */
@NullMarked
module dev.behaviorlock.engine {
    requires static org.jspecify;
    requires transitive dev.behaviorlock.api;

    exports dev.behaviorlock.engine;
    exports dev.behaviorlock.engine.run to
            dev.behaviorlock.npm,
            dev.behaviorlock.quarantine;

    uses dev.behaviorlock.api.isolation.IsolatedRunner;

    exports dev.behaviorlock.engine.git to
            dev.behaviorlock.npm,
            dev.behaviorlock.quarantine;
}
