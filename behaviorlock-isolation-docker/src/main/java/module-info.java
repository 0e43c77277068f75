import org.jspecify.annotations.NullMarked;

/** The Docker isolation backend. */
@NullMarked
open module dev.behaviorlock.isolation.docker {
    requires static org.jspecify;
    requires transitive dev.behaviorlock.api;
    requires com.fasterxml.jackson.databind;
    requires dev.behaviorlock.common;
    requires dev.behaviorlock.isolation.support;
    requires org.apache.commons.compress;
    requires org.apache.commons.io;

    exports dev.behaviorlock.isolation.docker to
            dev.behaviorlock.cli;

    provides dev.behaviorlock.api.isolation.IsolatedRunner with
            dev.behaviorlock.isolation.docker.sandbox.DockerRunner;
}
