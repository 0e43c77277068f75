package dev.behaviorlock.api.isolation;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A one-way switch with listeners. */
final class Revocation {
    private final Set<Runnable> listeners = ConcurrentHashMap.newKeySet();
    private final @Nullable Revocation parent;
    private volatile boolean revoked;

    Revocation(@Nullable Revocation parent) {
        this.parent = parent;
    }

    void revoke() {
        revoked = true;
        RuntimeException failure = null;
        for (Runnable listener : listeners) {
            try {
                listener.run();
            } catch (RuntimeException e) {
                // The other listeners each have a run to end.
                failure = e;
            }
        }
        if (failure != null) {
            throw failure;
        }
    }

    boolean isRevoked() {
        return revoked || (parent != null && parent.isRevoked());
    }

    Runnable listen(Runnable listener) {
        AtomicBoolean called = new AtomicBoolean();
        Runnable once = () -> {
            if (called.compareAndSet(false, true)) {
                listener.run();
            }
        };
        for (Revocation link = this; link != null; link = link.parent) {
            link.listeners.add(once);
        }
        if (isRevoked()) {
            once.run();
        }
        return () -> {
            for (Revocation link = this; link != null; link = link.parent) {
                link.listeners.remove(once);
            }
        };
    }
}
