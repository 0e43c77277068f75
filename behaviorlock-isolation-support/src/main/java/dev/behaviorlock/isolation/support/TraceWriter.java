package dev.behaviorlock.isolation.support;

import dev.behaviorlock.api.isolation.Restriction;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.isolation.RunRequest;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Passes whole lines to the request's sink, up to the limit. One thread uses it. */
final class TraceWriter {
    private final ByteArrayOutputStream pending = new ByteArrayOutputStream();
    private final RunProgress state;
    private final @Nullable OutputStream sink;
    private final long limit;
    private long bytes;
    private long lines;
    private volatile boolean abandoned;

    TraceWriter(RunRequest request, RunProgress state) {
        this.state = state;
        this.sink = request.traceSink().orElse(null);
        this.limit = request.capabilities().limits().traceBytes();
    }

    boolean isKept() {
        return sink != null;
    }

    /** Returns the line's number, or 0 if it is not kept. */
    long write(TraceLine line) {
        if (sink == null || abandoned) {
            return 0;
        }
        bytes += line.text().length() + 1;
        if (bytes > limit) {
            state.exceed(Restriction.TRACE, "the trace passed its limit of " + limit + " bytes");
            return 0;
        }
        pending.writeBytes(line.text().getBytes(StandardCharsets.ISO_8859_1));
        pending.write('\n');
        return ++lines;
    }

    void drain(boolean last) {
        try {
            if (sink != null && !abandoned) {
                pending.writeTo(sink);
                if (last) {
                    sink.flush();
                }
            }
        } catch (IOException | RuntimeException e) {
            abandon();
            state.stop(RunOutcome.TRACE_INCOMPLETE, null, "the trace could not be kept: " + e.getMessage());
        }
        pending.reset();
    }

    /** Makes sure, from any thread, that no further write to the sink begins. */
    void abandon() {
        abandoned = true;
    }
}
