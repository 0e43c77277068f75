import org.jspecify.annotations.NullMarked;

/** The bubblewrap isolation backend. */
@NullMarked
module dev.behaviorlock.isolation.bwrap {
    requires static org.jspecify;
    requires transitive dev.behaviorlock.api;
}
