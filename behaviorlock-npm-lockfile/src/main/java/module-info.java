import org.jspecify.annotations.NullMarked;

/** Reads the lockfiles and settings of npm, pnpm, Yarn and bun, and edits those settings. */
@NullMarked
open module dev.behaviorlock.npm.lockfile {
    requires static org.immutables.value.annotations;
    requires static org.jspecify;
    requires dev.behaviorlock.api;
    requires dev.behaviorlock.common;
    requires dev.behaviorlock.git;
    requires dev.behaviorlock.npm.registry;
    requires com.fasterxml.jackson.core;
    requires org.snakeyaml.engine;
    requires org.tomlj;

    exports dev.behaviorlock.npm.lockfile to
            dev.behaviorlock.npm.review;
    exports dev.behaviorlock.npm.project to
            dev.behaviorlock.npm.review;
    exports dev.behaviorlock.npm.syntax to
            dev.behaviorlock.npm.review;
}
