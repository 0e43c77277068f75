import org.jspecify.annotations.NullMarked;

/** The fail-closed backend: it explains and never runs anything. */
@NullMarked
module dev.behaviorlock.isolation.unavailable {
    requires static org.jspecify;
    requires transitive dev.behaviorlock.api;

    provides dev.behaviorlock.api.isolation.IsolatedRunner with
            dev.behaviorlock.isolation.unavailable.UnavailableRunner;
}
