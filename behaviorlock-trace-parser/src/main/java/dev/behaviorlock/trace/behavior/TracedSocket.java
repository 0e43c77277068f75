package dev.behaviorlock.trace.behavior;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the trace has shown of one socket. */
final class TracedSocket {
    private static final int MAX_MAKING = 8;

    boolean datagram;
    boolean reportsErrors;

    @Nullable
    Address peer;

    @Nullable
    Address local;

    private final List<PendingBehavior> making = new ArrayList<>(2);

    /** Notes a behavior that set it up. */
    void madeBy(@Nullable PendingBehavior entry) {
        if (entry != null && making.size() < MAX_MAKING) {
            making.add(entry);
        }
    }

    /** Takes back the behaviors that set it up, now that it has turned out to be the resolver's. */
    void explained() {
        making.forEach(entry -> entry.count--);
        making.clear();
    }
}
