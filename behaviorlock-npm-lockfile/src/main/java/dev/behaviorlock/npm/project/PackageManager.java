package dev.behaviorlock.npm.project;

/** The package managers, each of which keeps its settings in other files. */
public enum PackageManager {
    NPM,
    PNPM,
    YARN_CLASSIC,
    YARN_BERRY,
    BUN
}
