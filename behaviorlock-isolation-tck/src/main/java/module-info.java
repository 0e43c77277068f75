import org.jspecify.annotations.NullMarked;

/** The contract of the IsolatedRunner SPI as JUnit tests. */
@NullMarked
module dev.behaviorlock.isolation.tck {
    requires static org.jspecify;
    requires transitive dev.behaviorlock.api;
    requires transitive org.junit.jupiter.api;

    exports dev.behaviorlock.isolation.tck;

    opens dev.behaviorlock.isolation.tck to
            org.junit.platform.commons;
}
