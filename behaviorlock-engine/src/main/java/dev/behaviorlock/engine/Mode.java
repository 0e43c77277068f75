package dev.behaviorlock.engine;

/** Whether package code is run. Neither mode ever falls back to the other. The set is closed. */
public enum Mode {
    /** Inspect the manifests, then run the code in a sandbox. */
    ISOLATED,
    /** Inspect manifests and tarballs and run nothing. It works on any system, and its reports say "not observed". */
    STATIC
}
