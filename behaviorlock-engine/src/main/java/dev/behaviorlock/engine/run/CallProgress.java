package dev.behaviorlock.engine.run;

import dev.behaviorlock.api.CancelledException;
import dev.behaviorlock.api.release.Libraries;
import dev.behaviorlock.api.text.Printable;
import dev.behaviorlock.engine.ProgressEvent;
import dev.behaviorlock.engine.ProgressListener;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Stands between one call and the caller's listener: it names the call, escapes sentences and handles what the listener throws. */
public final class CallProgress {
    private final String name;
    private final ProgressListener listener;
    private final AtomicReference<@Nullable RuntimeException> thrown = new AtomicReference<>();
    private volatile boolean ended;

    private CallProgress(String name, ProgressListener listener) {
        this.name = name;
        this.listener = listener;
    }

    /** Runs a call with the listener that it is to tell. Whatever the caller's listener threw is thrown from here. */
    public static <T> T run(String name, ProgressListener listener, Function<ProgressListener, T> call) {
        CallProgress progress = new CallProgress(name, listener);
        try {
            T result = call.apply(ProgressListener.ofEvents(progress::tell));
            progress.stopIfListenerThrew();
            return result;
        } catch (RuntimeException e) {
            throw Objects.requireNonNullElse(progress.thrown.get(), e);
        } catch (LinkageError e) {
            throw Libraries.tooOld(e);
        } finally {
            progress.ended = true;
        }
    }

    private void tell(ProgressEvent event) {
        if (!ended && thrown.get() == null) {
            try {
                listener.event(event.toBuilder()
                        .call(name)
                        .message(Printable.line(event.message()))
                        .build());
            } catch (RuntimeException e) {
                thrown.compareAndSet(null, e);
            }
        }
        // Other calls may be waiting for the same download, and a run's stage is told by the thread that reads its
        // trace.
        // After these two the call stops at its next event instead.
        if (event.kind() != ProgressEvent.Kind.DOWNLOADING && event.kind() != ProgressEvent.Kind.STAGE) {
            stopIfListenerThrew();
        }
    }

    /** A cancellation is the one failure that a review or a batch never blames on a package. */
    private void stopIfListenerThrew() {
        if (thrown.get() != null) {
            throw new CancelledException("the listener threw", thrown.get());
        }
    }
}
