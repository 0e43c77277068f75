import org.jspecify.annotations.NullMarked;

/** Typed operations on untrusted patches, code and data. */
@NullMarked
module dev.behaviorlock.quarantine {
    requires static org.jspecify;
    requires transitive dev.behaviorlock.api;
}
