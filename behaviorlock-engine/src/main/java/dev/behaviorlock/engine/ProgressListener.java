package dev.behaviorlock.engine;

/**
 * Hears what the library is doing. It is called from several threads at once, and must return quickly. A later release
 * adds only default methods.
 */
@FunctionalInterface
public interface ProgressListener {
    /** Receives one sentence for a person, already escaped for a terminal. Its wording may change. */
    void progress(String message);

    /** Hears how many items of a long job, such as a review or a batch, are finished. */
    default void advanced(int done, int total) {}
}
