import org.jspecify.annotations.NullMarked;

/** Stores, verifies, replays and signs profiles with their evidence. */
@NullMarked
module dev.behaviorlock.evidence {
    requires static org.jspecify;
    requires transitive dev.behaviorlock.api;
}
