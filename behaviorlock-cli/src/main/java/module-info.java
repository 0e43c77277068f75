import org.jspecify.annotations.NullMarked;

/** The behaviorlock command line. */
@NullMarked
open module dev.behaviorlock.cli {
    requires static org.jspecify;
    requires dev.behaviorlock.common;
    requires dev.behaviorlock.engine;
    requires dev.behaviorlock.isolation.docker;
    requires dev.behaviorlock.isolation.vm;
    requires dev.behaviorlock.npm;
    requires dev.behaviorlock.npm.node;
    requires dev.behaviorlock.quarantine;
    requires dev.behaviorlock.report;
    requires dev.behaviorlock.trace;
    requires info.picocli;
}
