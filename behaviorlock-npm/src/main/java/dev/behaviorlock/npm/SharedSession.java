package dev.behaviorlock.npm;

import dev.behaviorlock.npm.observe.PackageSession;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What an instance shares with its views: the session of its diffs, the numbering of its calls, and whether it is closed. */
final class SharedSession {

    private @Nullable PackageSession session;
    private boolean closed;
    private long calls;

    /** Returns the number of a call that begins. */
    synchronized long begin() {
        requireOpen();
        return ++calls;
    }

    synchronized PackageSession get(Supplier<PackageSession> opener) {
        requireOpen();
        if (session == null) {
            session = opener.get();
        }
        return session;
    }

    synchronized void close() {
        closed = true;
        if (session != null) {
            session.close();
        }
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("this BehaviorLock is closed");
        }
    }
}
