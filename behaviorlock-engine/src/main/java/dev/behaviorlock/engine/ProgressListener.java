package dev.behaviorlock.engine;

import java.util.function.Consumer;

/**
 * Hears what the library is doing. It is called from several threads at once, and must return quickly. A later release
 * adds only default methods.
 *
 * <p>If it throws, it is not called again for that call. The call stops its sandboxes and throws that same exception.
 */
@FunctionalInterface
public interface ProgressListener {
    /** Receives one sentence for a person, already escaped for a terminal. Its wording may change. */
    void progress(String message);

    /** Hears how many items of a long job, such as a review or a batch, are finished. */
    default void advanced(int done, int total) {}

    /** Receives every event. Unless it is overridden, it passes each on to one of the other two methods. */
    default void event(ProgressEvent event) {
        if (event.kind() == ProgressEvent.Kind.ADVANCED) {
            advanced(event.done(), event.total());
        } else if (!event.message().isEmpty()) {
            progress(event.message());
        }
    }

    /** Returns a listener that takes events in place of sentences. */
    static ProgressListener ofEvents(Consumer<ProgressEvent> consumer) {
        return new ProgressListener() {
            @Override
            public void progress(String message) {
                event(ProgressEvent.builder(ProgressEvent.Kind.NOTE)
                        .message(message)
                        .build());
            }

            @Override
            public void advanced(int done, int total) {
                event(ProgressEvent.builder(ProgressEvent.Kind.ADVANCED)
                        .count(done, total)
                        .build());
            }

            @Override
            public void event(ProgressEvent event) {
                consumer.accept(event);
            }
        };
    }
}
