package dev.behaviorlock.npm.observe;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What an instance shares with its views: the session of its diffs, the numbering of its calls, and whether it is closed. */
public final class SharedSession {
    private final Supplier<PackageSession> opener;
    private @Nullable PackageSession session;
    private boolean closed;
    private long calls;

    public SharedSession(Supplier<PackageSession> opener) {
        this.opener = opener;
    }

    /** Returns the number of a call that begins. */
    public synchronized long begin() {
        requireOpen();
        return ++calls;
    }

    public synchronized PackageSession get() {
        requireOpen();
        if (session == null) {
            session = opener.get();
        }
        return session;
    }

    public synchronized void close() {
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
