import org.jspecify.annotations.NullMarked;

/** The Docker isolation backend. */
@NullMarked
module dev.behaviorlock.isolation.docker {
    requires static org.jspecify;
    requires transitive dev.behaviorlock.api;
}
