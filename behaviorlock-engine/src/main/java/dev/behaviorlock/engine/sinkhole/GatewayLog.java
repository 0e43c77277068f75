package dev.behaviorlock.engine.sinkhole;

import dev.behaviorlock.api.isolation.Destination;
import dev.behaviorlock.api.text.TabSeparated;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The sinkhole's log, in the format that this package's comment gives. It is bounded, and keeps a repeated line once. */
final class GatewayLog {
    static final int MAX_LINES = 10_000;
    static final int MAX_MENTIONS = 2_000;

    private final Set<String> lines = new LinkedHashSet<>();
    private final Set<String> mentions = new LinkedHashSet<>();
    private long dropped;
    private boolean moreMentions;

    /** What is kept of one request once its bytes are gone. */
    record Request(
            String protocol,
            String address,
            Destination destination,
            String method,
            Set<String> decoys,
            long scanned,
            boolean whole) {}

    void name(String name, String address) {
        add(false, "name", name, address);
    }

    void request(Request request) {
        add(
                !request.decoys().isEmpty(),
                "request",
                request.protocol(),
                request.address(),
                String.valueOf(request.destination().port()),
                request.destination().host(),
                request.method(),
                String.join(",", new TreeSet<>(request.decoys())),
                String.valueOf(request.scanned()),
                request.whole() ? "whole" : "partial");
    }

    /** Identifiers have room of their own. Running out of it loses no request, and so is no overflow. */
    synchronized void mentions(Request request, List<Identifiers.Identifier> identifiers) {
        for (Identifiers.Identifier identifier : identifiers) {
            String line = TabSeparated.asciiLine(List.of(
                    "mention",
                    request.address(),
                    String.valueOf(request.destination().port()),
                    request.destination().host(),
                    identifier.kind(),
                    identifier.value()));
            if (mentions.size() < MAX_MENTIONS) {
                mentions.add(line);
            }
            moreMentions |= !mentions.contains(line);
        }
        moreMentions |= identifiers.size() >= Identifiers.MAX_PER_REQUEST;
    }

    synchronized void drop() {
        dropped++;
    }

    synchronized long dropped() {
        return dropped;
    }

    synchronized byte[] bytes() {
        StringBuilder text = new StringBuilder("behaviorlock-gateway 1\n");
        lines.forEach(text::append);
        mentions.forEach(text::append);
        if (moreMentions) {
            text.append("more-mentions\n");
        }
        if (dropped > 0) {
            text.append("overflow\t").append(dropped).append('\n');
        }
        return text.toString().getBytes(StandardCharsets.UTF_8);
    }

    /** Lines with a decoy have room of their own, so that a flood of other requests cannot push them out. */
    private synchronized void add(boolean carriesDecoy, String... fields) {
        String line = TabSeparated.asciiLine(List.of(fields));
        if (lines.size() < (carriesDecoy ? 2 * MAX_LINES : MAX_LINES)) {
            lines.add(line);
        } else if (!lines.contains(line)) {
            dropped++;
        }
    }
}
