import org.jspecify.annotations.NullMarked;

/** The Docker isolation backend. */
@NullMarked
module dev.behaviorlock.isolation.docker {
    requires static org.jspecify;
    requires transitive dev.behaviorlock.api;
    requires com.fasterxml.jackson.databind;
    requires dev.behaviorlock.isolation.support;
    requires org.apache.commons.compress;

    exports dev.behaviorlock.isolation.docker to
            dev.behaviorlock.cli;

    opens dev.behaviorlock.isolation.docker.engine to
            com.fasterxml.jackson.databind;
    opens dev.behaviorlock.isolation.docker.image to
            com.fasterxml.jackson.databind;

    provides dev.behaviorlock.api.isolation.IsolatedRunner with
            dev.behaviorlock.isolation.docker.sandbox.DockerRunner;
}
