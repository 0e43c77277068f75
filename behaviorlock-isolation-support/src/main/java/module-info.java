import org.jspecify.annotations.NullMarked;

/** What the bundled isolation backends share. */
@NullMarked
open module dev.behaviorlock.isolation.support {
    requires static org.apache.commons.compress;
    requires static org.jspecify;
    requires transitive dev.behaviorlock.api;
    requires dev.behaviorlock.common;
    requires org.apache.commons.io;

    exports dev.behaviorlock.isolation.support to
            dev.behaviorlock.isolation.bwrap,
            dev.behaviorlock.isolation.docker,
            dev.behaviorlock.isolation.vm;
    exports dev.behaviorlock.isolation.support.agent to
            dev.behaviorlock.isolation.docker,
            dev.behaviorlock.isolation.vm;
    exports dev.behaviorlock.isolation.support.gateway to
            dev.behaviorlock.isolation.bwrap,
            dev.behaviorlock.isolation.docker,
            dev.behaviorlock.isolation.vm;
    exports dev.behaviorlock.isolation.support.image to
            dev.behaviorlock.isolation.docker,
            dev.behaviorlock.isolation.vm;
}
