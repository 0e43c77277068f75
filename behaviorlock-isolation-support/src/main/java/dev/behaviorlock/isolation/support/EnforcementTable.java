package dev.behaviorlock.isolation.support;

import dev.behaviorlock.api.isolation.Capabilities;
import dev.behaviorlock.api.isolation.Destination;
import dev.behaviorlock.api.isolation.Enforcement;
import dev.behaviorlock.api.isolation.EnforcementReport;
import dev.behaviorlock.api.isolation.HostObject;
import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.Restriction;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Builds an enforcement report: what was declared comes from the capabilities, and the rest from the backend. */
public final class EnforcementTable {
    private final Map<Restriction, Enforcement.Builder> rows = new LinkedHashMap<>();
    private final String backend;
    private final Capabilities granted;

    /** Starts with every restriction declared, and enforced only where {@link RunMonitor} does that. */
    public EnforcementTable(String backend, Capabilities granted) {
        this.backend = backend;
        this.granted = granted;
        Limits limits = granted.limits();
        List<String> destinations = new ArrayList<>();
        for (Destination destination : granted.destinations()) {
            destinations.add(destination.toString());
        }
        declare(
                Restriction.FILESYSTEM,
                "scratch: " + listed(granted.scratch()) + "; read-only: " + places(granted.readOnlyRoots())
                        + "; writable: " + places(granted.writableRoots()));
        declare(Restriction.ENVIRONMENT, granted.variables().size() + " variables, no inherited descriptor");
        declare(Restriction.NETWORK, listed(destinations));
        declare(Restriction.PROCESS_CREATION, granted.processCreation() ? "granted" : "not granted");
        declare(Restriction.DEVICES, places(granted.devices()));
        declare(Restriction.UNIX_SOCKETS, places(granted.unixSockets()));
        declare(Restriction.IDENTITY, "not root, no privilege");
        declare(Restriction.NAMESPACES, "none shared with the host");
        declare(Restriction.TRACER, "out of the workload's reach");
        declare(Restriction.GUARDS, "no way out of observation");
        declare(Restriction.WALL_TIME, time(limits.wallTime()));
        declare(Restriction.MEMORY, size(limits.memoryBytes()));
        declare(Restriction.CPU, time(limits.cpuTime()));
        declare(Restriction.PROCESSES, String.valueOf(limits.processes()));
        declare(Restriction.DESCRIPTORS, String.valueOf(limits.descriptors()));
        declare(Restriction.FILE_SIZE, size(limits.fileBytes()));
        declare(Restriction.DISK, size(limits.diskBytes()));
        declare(Restriction.OUTPUT, size(limits.outputBytes()));
        declare(Restriction.TRACE, size(limits.traceBytes()));
        enforce(Restriction.WALL_TIME, "a timer on the host", false);
        enforce(Restriction.OUTPUT, "counted on the host", false);
        enforce(Restriction.TRACE, "counted on the host", false);
    }

    private void declare(Restriction restriction, String declared) {
        rows.put(restriction, Enforcement.builder().restriction(restriction).declared(declared));
    }

    /** States what enforces a restriction, whether a check on this host showed that, and what is assumed. */
    public EnforcementTable enforce(Restriction restriction, String mechanism, boolean tested, String... assumptions) {
        Enforcement.Builder row = rows.get(restriction);
        if (row == null) {
            throw new IllegalArgumentException("'" + restriction + "' was not declared");
        }
        row.mechanism(mechanism).tested(tested).assumptions(List.of(assumptions));
        return this;
    }

    /** Returns the report. */
    public EnforcementReport build() {
        List<Enforcement> restrictions = new ArrayList<>();
        for (Enforcement.Builder row : rows.values()) {
            restrictions.add(row.build());
        }
        return new EnforcementReport(backend, granted.profile(), restrictions);
    }

    private static String places(List<HostObject> objects) {
        List<String> paths = new ArrayList<>();
        for (HostObject object : objects) {
            paths.add(object.sandboxPath());
        }
        return listed(paths);
    }

    private static String listed(List<String> items) {
        return items.isEmpty() ? "none" : String.join(", ", items);
    }

    /** Returns a duration in words. */
    static String time(Duration duration) {
        return duration.toMillisPart() == 0 ? duration.toSeconds() + " s" : duration.toMillis() + " ms";
    }

    /** Returns a number of bytes in words. */
    static String size(long bytes) {
        return bytes % (1 << 20) == 0 ? (bytes >> 20) + " MiB" : bytes + " bytes";
    }
}
