import org.jspecify.annotations.NullMarked;

/** The behaviorlock command line. */
@NullMarked
module dev.behaviorlock.cli {
    requires static org.jspecify;
    requires transitive dev.behaviorlock.api;
}
