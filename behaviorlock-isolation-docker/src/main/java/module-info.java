import org.jspecify.annotations.NullMarked;

/** The Docker isolation backend. */
@NullMarked
module dev.behaviorlock.isolation.docker {
    requires static org.jspecify;
    requires transitive dev.behaviorlock.api;
    requires dev.behaviorlock.evidence;
    requires dev.behaviorlock.isolation.support;
    requires org.apache.commons.compress;

    exports dev.behaviorlock.isolation.docker;

    provides dev.behaviorlock.api.isolation.IsolatedRunner with
            dev.behaviorlock.isolation.docker.sandbox.DockerRunner;
}
