import org.jspecify.annotations.NullMarked;

/** What the bundled isolation backends share. */
@NullMarked
module dev.behaviorlock.isolation.support {
    requires static org.jspecify;
    requires transitive dev.behaviorlock.api;
}
