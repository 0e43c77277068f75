package dev.behaviorlock.isolation.support;

import dev.behaviorlock.api.isolation.ConnectionRecord;
import dev.behaviorlock.api.isolation.Denial;
import dev.behaviorlock.api.isolation.Destination;
import dev.behaviorlock.api.isolation.Restriction;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A bounded record of what was addressed through the gateway. */
public final class ConnectionLedger {
    private static final int MOST_ENTRIES = 256;

    private final Map<Destination, ConnectionRecord> records = new LinkedHashMap<>();
    private final Map<String, Long> denied = new LinkedHashMap<>();

    public synchronized void attempted(Destination destination, boolean permitted) {
        if (records.size() < MOST_ENTRIES) {
            records.putIfAbsent(destination, new ConnectionRecord(destination, permitted, false));
        }
        if (!permitted) {
            denied(destination.toString());
        }
    }

    public synchronized void served(Destination destination) {
        records.computeIfPresent(destination, (same, earlier) -> new ConnectionRecord(same, earlier.permitted(), true));
    }

    public synchronized void denied(String operation) {
        boolean fits = denied.size() < MOST_ENTRIES || denied.containsKey(operation);
        denied.merge(fits ? operation : "other destinations", 1L, Long::sum);
    }

    synchronized List<ConnectionRecord> connections() {
        return List.copyOf(records.values());
    }

    synchronized List<Denial> denials() {
        return denied.entrySet().stream()
                .map(entry -> new Denial(Restriction.NETWORK, entry.getKey(), entry.getValue()))
                .toList();
    }
}
