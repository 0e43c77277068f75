package dev.behaviorlock.isolation.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.api.isolation.Capabilities;
import dev.behaviorlock.api.isolation.Enforcement;
import dev.behaviorlock.api.isolation.EnforcementReport;
import dev.behaviorlock.api.isolation.HostObject;
import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.Restriction;
import dev.behaviorlock.api.text.Printable;
import dev.behaviorlock.api.text.Resources;
import dev.behaviorlock.common.json.Json;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Says what stands behind each restriction in one backend. It reads the resource {@code enforcement.json} beside this
 * class and then the backend's own. Of the rows that apply to a restriction, the last one counts.
 */
public final class EnforcementTable {
    /** Whether a check on this host has shown the mechanism to work. */
    private enum Tested {
        EACH_RUN,
        BY_PROBE,
        NEVER
    }

    /** A row applies if its condition {@code when} holds, or if it has none. */
    private record Row(
            Restriction restriction,
            Optional<String> when,
            String mechanism,
            Tested tested,
            Optional<List<String>> assumptions) {}

    private final List<Row> rows = new ArrayList<>();
    private final String backend;

    public EnforcementTable(String backend, @Nullable InputStream resource) {
        this.backend = backend;
        for (InputStream table :
                Arrays.asList(EnforcementTable.class.getResourceAsStream("enforcement.json"), resource)) {
            Json.read(Resources.text(table).getBytes(UTF_8), "enforcement.json")
                    .items()
                    .forEach(row -> rows.add(row.to(Row.class)));
        }
    }

    /**
     * Returns the report of a verified sandbox.
     *
     * @param probed whether the self-test has passed on this host
     * @param conditions those that hold beside {@code gateway} and {@code process-creation}, which the grants decide
     */
    public EnforcementReport report(Capabilities granted, boolean probed, String... conditions) {
        List<String> holding = new ArrayList<>(List.of(conditions));
        holding.add(granted.destinations().isEmpty() ? "" : "gateway");
        holding.add(granted.processCreation() ? "process-creation" : "");
        Map<Restriction, Enforcement> report = declared(granted);
        for (Row row : rows) {
            if (row.when().map(holding::contains).orElse(true)) {
                boolean tested = row.tested() == Tested.EACH_RUN || (row.tested() == Tested.BY_PROBE && probed);
                List<String> assumptions = row.assumptions().orElse(List.of());
                report.computeIfPresent(
                        row.restriction(),
                        (restriction, earlier) -> new Enforcement(
                                restriction, Optional.of(row.mechanism()), earlier.declared(), assumptions, tested));
            }
        }
        return new EnforcementReport(backend, granted.profile(), List.copyOf(report.values()));
    }

    /** Returns every restriction with what the capabilities declare for it, and as yet without a mechanism. */
    private static Map<Restriction, Enforcement> declared(Capabilities granted) {
        Map<Restriction, Enforcement> report = new LinkedHashMap<>();
        BiConsumer<Restriction, String> declare = (restriction, text) ->
                report.put(restriction, new Enforcement(restriction, Optional.empty(), text, List.of(), false));
        Limits limits = granted.limits();
        String roots =
                "; read-only: " + places(granted.readOnlyRoots()) + "; writable: " + places(granted.writableRoots());
        declare.accept(Restriction.FILESYSTEM, "scratch: " + listed(granted.scratch()) + roots);
        declare.accept(Restriction.ENVIRONMENT, granted.variables().size() + " variables, no inherited descriptor");
        declare.accept(Restriction.NETWORK, listed(granted.destinations()));
        declare.accept(Restriction.PROCESS_CREATION, granted.processCreation() ? "granted" : "not granted");
        declare.accept(Restriction.DEVICES, places(granted.devices()));
        declare.accept(Restriction.UNIX_SOCKETS, places(granted.unixSockets()));
        declare.accept(Restriction.IDENTITY, "not root, no privilege");
        declare.accept(Restriction.NAMESPACES, "none shared with the host");
        declare.accept(Restriction.TRACER, "out of the workload's reach");
        declare.accept(Restriction.GUARDS, "no way out of observation");
        declare.accept(Restriction.WALL_TIME, time(limits.wallTime()));
        declare.accept(Restriction.MEMORY, Printable.size(limits.memoryBytes()));
        declare.accept(Restriction.CPU, time(limits.cpuTime()));
        declare.accept(Restriction.PROCESSES, String.valueOf(limits.processes()));
        declare.accept(Restriction.DESCRIPTORS, String.valueOf(limits.descriptors()));
        declare.accept(Restriction.FILE_SIZE, Printable.size(limits.fileBytes()));
        declare.accept(Restriction.DISK, Printable.size(limits.diskBytes()));
        declare.accept(Restriction.OUTPUT, Printable.size(limits.outputBytes()));
        declare.accept(Restriction.TRACE, Printable.size(limits.traceBytes()));
        return report;
    }

    private static String places(List<HostObject> objects) {
        return listed(objects.stream().map(HostObject::sandboxPath).toList());
    }

    private static String listed(List<?> items) {
        return items.isEmpty() ? "none" : items.stream().map(Object::toString).collect(Collectors.joining(", "));
    }

    /** Returns a duration in words. */
    static String time(Duration duration) {
        return duration.toMillisPart() == 0 ? duration.toSeconds() + " s" : duration.toMillis() + " ms";
    }
}
