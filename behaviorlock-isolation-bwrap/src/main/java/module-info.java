import org.jspecify.annotations.NullMarked;

/** The bubblewrap isolation backend. */
@NullMarked
open module dev.behaviorlock.isolation.bwrap {
    requires static org.jspecify;
    requires transitive dev.behaviorlock.api;
    requires com.sun.jna;
    requires dev.behaviorlock.common;
    requires dev.behaviorlock.isolation.support;
    requires org.apache.commons.io;

    provides dev.behaviorlock.api.isolation.IsolatedRunner with
            dev.behaviorlock.isolation.bwrap.BubblewrapRunner;
}
