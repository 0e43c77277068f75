package dev.behaviorlock.npm.install;

import dev.behaviorlock.api.NamedConstant;

/** Where a package of a tree came from. */
public enum Origin implements NamedConstant {
    REGISTRY,
    TARBALL,
    DIRECTORY,
    BUNDLED
}
