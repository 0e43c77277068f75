package dev.behaviorlock.npm.install;

import java.util.Locale;

/** Where a package of a tree came from. */
public enum Origin {
    REGISTRY,
    TARBALL,
    DIRECTORY,
    BUNDLED;

    /** Returns the word that profiles use. */
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
