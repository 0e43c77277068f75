import org.jspecify.annotations.NullMarked;

/** Stores, verifies, replays and signs profiles with their evidence. */
@NullMarked
open module dev.behaviorlock.evidence {
    requires static org.immutables.value.annotations;
    requires static org.jspecify;
    requires transitive dev.behaviorlock.api;
    requires dev.behaviorlock.common;
    requires com.fasterxml.jackson.core;
    // On Java 17 a linked image has Ed25519 and ECDSA only with this module.
    requires jdk.crypto.ec;
    requires org.bouncycastle.pkix;
    requires org.bouncycastle.provider;

    exports dev.behaviorlock.evidence;
    exports dev.behaviorlock.evidence.codec to
            dev.behaviorlock.engine;
}
