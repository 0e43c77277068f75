import org.jspecify.annotations.NullMarked;

/** Typed operations on untrusted patches, code and data. */
@NullMarked
open module dev.behaviorlock.quarantine {
    requires static org.immutables.value.annotations;
    requires static org.jspecify;
    requires transitive dev.behaviorlock.api;
    requires transitive dev.behaviorlock.engine;
    requires transitive dev.behaviorlock.evidence;
    requires dev.behaviorlock.common;
    requires dev.behaviorlock.git;
    requires dev.behaviorlock.report;
    requires org.jnrproject.constants;
    requires org.jnrproject.posix;
    // jnr is made of automatic modules, which cannot require what they use. Without these it does not load.
    requires jdk.unsupported;
    requires java.logging;
    requires org.objectweb.asm;
    requires org.objectweb.asm.commons;
    requires org.objectweb.asm.util;

    exports dev.behaviorlock.quarantine;
    exports dev.behaviorlock.quarantine.operation;
}
