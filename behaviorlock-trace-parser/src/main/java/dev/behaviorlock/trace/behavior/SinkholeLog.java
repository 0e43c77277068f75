package dev.behaviorlock.trace.behavior;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.phase.CodeBehaviors;
import dev.behaviorlock.api.profile.BehaviorType;
import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.api.profile.Signal;
import dev.behaviorlock.trace.fold.TargetFolding.Target;
import dev.behaviorlock.trace.state.ActingStep;
import dev.behaviorlock.trace.state.Paths;
import dev.behaviorlock.trace.state.TracedProcess;
import dev.behaviorlock.trace.syntax.Bytes;
import dev.behaviorlock.trace.syntax.CitedLine;
import dev.behaviorlock.trace.syntax.Limit;
import dev.behaviorlock.trace.syntax.LineReader;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sinkhole's log. It is read before the trace, to name addresses, and its requests get their owners after. */
final class SinkholeLog {
    private static final String HEADER = "behaviorlock-gateway 1";
    private static final Set<String> PROTOCOLS = Set.of("http", "https", "tls", "tcp", "udp");
    private static final int REQUEST_FIELDS = 9;
    private static final int MENTION_FIELDS = 6;

    private final RunState run;
    private final Map<String, String> names = new HashMap<>();
    private final Map<List<String>, Request> requests = new LinkedHashMap<>();

    /** By the address, port and host of a request, and the kind and text of an identifier within it. */
    private final Map<List<String>, CitedLine> mentions = new LinkedHashMap<>();
    /** By address and port, the first process of each owner that addressed it, in each step of the exercise phase. */
    private final Map<String, Map<String, Actor>> callers = new HashMap<>();

    /** The names that the sinkhole answered and that no query in the trace has shown yet. */
    private final Map<String, CitedLine> unseenNames = new LinkedHashMap<>();

    /** Who connected to the name server, by that behavior. */
    private final Map<PendingBehavior, Actor> resolverClients = new LinkedHashMap<>();

    private boolean unobservedClient;

    /** The first line that shows a request, and how many do. */
    private record Request(CitedLine site, long count) {}

    SinkholeLog(RunState run) {
        this.run = run;
    }

    void read(LineReader lines) throws IOException {
        if (!lines.next() || !lines.text().equals(HEADER)) {
            throw malformed(1, "it does not begin with '" + HEADER + "'");
        }
        while (lines.next()) {
            if (!lines.terminated()) {
                if (run.capture.outcome() == RunOutcome.COMPLETED) {
                    throw malformed(lines.number(), "it is cut in the middle of the line");
                }
                return;
            }
            entry(
                    Stream.of(lines.text().split("\t", -1))
                            .map(Bytes::percentDecoded)
                            .toList(),
                    lines);
        }
    }

    private void entry(List<String> fields, LineReader lines) {
        String kind = fields.get(0);
        if (kind.equals("name") && fields.size() == 3) {
            run.ledger.keepText(lines.text());
            names.putIfAbsent(fields.get(2), fields.get(1));
            unseenNames.putIfAbsent(NameLookups.lowerCase(fields.get(1)), lines.site(Evidence.GATEWAY_LOG));
        } else if (kind.equals("request") && fields.size() == REQUEST_FIELDS && isRequest(fields)) {
            List<String> key = List.copyOf(fields.subList(1, 7));
            if (!requests.containsKey(key)) {
                run.ledger.keepText(lines.text());
                callers.putIfAbsent(fields.get(2) + " " + fields.get(3), new LinkedHashMap<>());
            }
            Request once = new Request(lines.site(Evidence.GATEWAY_LOG), 1);
            requests.merge(key, once, (earlier, again) -> new Request(earlier.site, earlier.count + 1));
            Limit.BEHAVIORS.check(requests.size());
            if (fields.get(8).equals("partial")) {
                run.gaps.add(NoticeKind.SINKHOLE_SCANNED_PARTLY.of());
            }
        } else if (kind.equals("mention")
                && fields.size() == MENTION_FIELDS
                && NamedAddress.KINDS.contains(fields.get(4))) {
            run.ledger.keepText(lines.text());
            mentions.putIfAbsent(List.copyOf(fields.subList(1, MENTION_FIELDS)), lines.site(Evidence.GATEWAY_LOG));
            Limit.BEHAVIORS.check(mentions.size());
        } else if (kind.equals("more-mentions")) {
            run.gaps.add(NoticeKind.SINKHOLE_DROPPED_ADDRESSES.of());
        } else if (kind.equals("overflow") && fields.size() == 2 && Paths.isNumber(fields.get(1))) {
            if (!fields.get(1).equals("0")) {
                run.incomplete(NoticeKind.SINKHOLE_LOG_OVERFLOWED.of());
            }
        } else {
            throw malformed(lines.number(), "this is no name, request or overflow entry");
        }
    }

    private static boolean isRequest(List<String> fields) {
        return PROTOCOLS.contains(fields.get(1))
                && Paths.isNumber(fields.get(3))
                && (fields.get(8).equals("whole") || fields.get(8).equals("partial"));
    }

    private static BehaviorLockException malformed(long line, String cause) {
        return new BehaviorLockException(
                "The sinkhole's log is unreadable at line " + line + ": " + cause + ". Capture again.");
    }

    /** Returns the name that an address stood for, or else the address. */
    String nameOf(String address) {
        return names.getOrDefault(address, address);
    }

    void addressed(Address address, TracedProcess process) {
        Map<String, Actor> owners = callers.isEmpty() ? null : callers.get(address.host() + " " + address.port());
        if (owners != null) {
            ActingStep step = process.step;
            owners.putIfAbsent(
                    step.observed() + step.owner() + (run.exercised ? " " + step.script() : ""), Actor.of(process));
        }
    }

    void queried(String name) {
        unseenNames.remove(name);
    }

    void connectedToResolver(TracedProcess process, @Nullable PendingBehavior connection) {
        if (connection == null) {
            unobservedClient = true;
        } else if (!unseenNames.isEmpty()) {
            resolverClients.putIfAbsent(connection, Actor.of(process));
        }
    }

    /** Go sends its queries with write(), which our captures do not trace. The log still has their names. */
    void recordUnseenNames() {
        resolverClients.keySet().removeIf(connection -> connection.count <= 0);
        Collection<Actor> clients = resolverClients.isEmpty() && !unobservedClient
                ? List.of(Actor.of(ActingStep.UNKNOWN))
                : resolverClients.values();
        unseenNames.forEach((name, site) -> clients.forEach(client ->
                run.ledger.reported(client, ActKind.QUERY, run.host(name), List.of(), site, Signal.RECORDED)));
    }

    void recordRequests() {
        requests.forEach((fields, request) -> {
            // The log does not say who asked, so a request goes to every step that addressed its port, and is counted
            // once.
            Set<String> owners = new HashSet<>();
            for (Actor caller : observedCallers(fields.get(1), fields.get(2))) {
                record(fields, request, caller).count +=
                        owners.add(caller.step().owner()) ? request.count - 1 : -1;
            }
        });
        mentions.forEach(this::recordMention);
    }

    private List<Actor> observedCallers(String address, String port) {
        Map<String, Actor> owners = callers.getOrDefault(address + " " + port, Map.of());
        return (owners.isEmpty() ? Stream.of(Actor.of(ActingStep.UNKNOWN)) : owners.values().stream())
                .filter(caller -> caller.step().observed())
                .toList();
    }

    private void recordMention(List<String> fields, CitedLine site) {
        String host = run.host(fields.get(2).isEmpty() ? nameOf(fields.get(0)) : fields.get(2))
                .unfolded();
        NamedAddress named = new NamedAddress(fields.get(3), fields.get(4));
        // One that holds a planted secret is reported with its request.
        if (!named.isChosenBySender(host) || run.carriesDecoy(named.text())) {
            return;
        }
        ActKind act = new ActKind(CodeBehaviors.MENTION, named.kind());
        for (Actor caller : observedCallers(fields.get(0), fields.get(1))) {
            run.ledger.reported(caller, act, run.targets.exact(named.text()), List.of(host), site, Signal.RECORDED);
        }
    }

    private PendingBehavior record(List<String> fields, Request request, Actor caller) {
        Target host = run.host(fields.get(3).isEmpty() ? nameOf(fields.get(1)) : fields.get(3));
        Target method = run.targets.exact(fields.get(4));
        String address = Address.join(host.unfolded(), fields.get(2));
        Target target = new Target(address, address, host.decoys());
        ActKind act = new ActKind(BehaviorType.NETWORK_REQUEST, fields.get(0));
        List<String> arguments = fields.get(4).isEmpty() ? List.of() : List.of(method.unfolded());
        PendingBehavior entry = run.ledger
                .reported(caller, act, target, arguments, request.site, Signal.RECORDED)
                .carried(method.decoys());
        if (!fields.get(5).isEmpty()) {
            entry.carried(List.of(Bytes.decode(fields.get(5)).split(",", -1)));
        }
        return entry;
    }
}
