import org.jspecify.annotations.NullMarked;

/** The contract of the IsolatedRunner SPI as JUnit tests. */
@NullMarked
module dev.behaviorlock.isolation.tck {
    requires static org.jspecify;
    requires transitive dev.behaviorlock.api;
}
