import org.jspecify.annotations.NullMarked;

/** An isolation backend on util-linux {@code unshare}. */
@NullMarked
module example.unshare {
    requires static org.jspecify;
    requires dev.behaviorlock.api;

    provides dev.behaviorlock.api.isolation.IsolatedRunner with
            example.unshare.UnshareRunner;
}
