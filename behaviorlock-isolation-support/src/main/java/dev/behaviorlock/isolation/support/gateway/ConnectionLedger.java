package dev.behaviorlock.isolation.support.gateway;

import dev.behaviorlock.api.isolation.ConnectionRecord;
import dev.behaviorlock.api.isolation.Denial;
import dev.behaviorlock.api.isolation.Destination;
import dev.behaviorlock.api.isolation.Restriction;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A bounded record of what was addressed through the gateway. */
final class ConnectionLedger {
    static final int MOST_ENTRIES = 256;

    private final Map<Destination, ConnectionRecord.Builder> records = new LinkedHashMap<>();
    private final Map<String, Long> denied = new LinkedHashMap<>();

    synchronized void attempted(Destination destination, boolean permitted) {
        if (records.size() < MOST_ENTRIES) {
            records.putIfAbsent(
                    destination,
                    ConnectionRecord.builder().destination(destination).permitted(permitted));
        }
        if (!permitted) {
            denied(destination.toString());
        }
    }

    synchronized void served(Destination destination) {
        ConnectionRecord.Builder record = records.get(destination);
        if (record != null) {
            record.connected(true);
        }
    }

    synchronized void denied(String operation) {
        boolean fits = denied.size() < MOST_ENTRIES || denied.containsKey(operation);
        denied.merge(fits ? operation : "other destinations", 1L, Long::sum);
    }

    synchronized List<ConnectionRecord> connections() {
        return records.values().stream().map(ConnectionRecord.Builder::build).toList();
    }

    synchronized List<Denial> denials() {
        return denied.entrySet().stream()
                .map(entry -> Denial.builder()
                        .restriction(Restriction.NETWORK)
                        .operation(entry.getKey())
                        .count(entry.getValue())
                        .build())
                .toList();
    }
}
