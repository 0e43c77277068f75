import org.jspecify.annotations.NullMarked;

/** What the bundled isolation backends share. */
@NullMarked
module dev.behaviorlock.isolation.support {
    requires static org.jspecify;
    requires transitive dev.behaviorlock.api;

    exports dev.behaviorlock.isolation.support to
            dev.behaviorlock.isolation.bwrap,
            dev.behaviorlock.isolation.docker;
    exports dev.behaviorlock.isolation.support.gateway to
            dev.behaviorlock.isolation.bwrap,
            dev.behaviorlock.isolation.docker;
}
