import org.jspecify.annotations.NullMarked;

/** One observed run: policy, the gate, backend selection, decoys and the sinkhole. */
@NullMarked
module dev.behaviorlock.engine {
    requires static org.jspecify;
    requires transitive dev.behaviorlock.api;
}
