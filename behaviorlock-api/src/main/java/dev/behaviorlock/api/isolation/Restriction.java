package dev.behaviorlock.api.isolation;

import dev.behaviorlock.api.value.IdForm;

/** Something that a sandbox bounds or withholds. The set is open. */
public record Restriction(String id) implements Comparable<Restriction> {
    private static final IdForm FORM = new IdForm("Restriction", "[a-z][a-z0-9-]*");

    /** Only the granted roots and the backend's read-only system files are visible. */
    public static final Restriction FILESYSTEM = of("filesystem");

    /** Only the granted variables are set, and no descriptor is inherited. */
    public static final Restriction ENVIRONMENT = of("environment");

    /** No destination is reachable but through the gateway. */
    public static final Restriction NETWORK = of("network");

    /** A step starts no process unless that was granted. */
    public static final Restriction PROCESS_CREATION = of("process-creation");

    /** No device is present beyond the granted ones and null, zero, full, random and urandom. */
    public static final Restriction DEVICES = of("devices");

    /** No socket of the host is reachable beyond the granted ones. */
    public static final Restriction UNIX_SOCKETS = of("unix-sockets");

    /** The workload is not root, on the host either, and cannot gain a privilege. */
    public static final Restriction IDENTITY = of("identity");

    /** The workload shares no process, mount, network or IPC namespace with the host. */
    public static final Restriction NAMESPACES = of("namespaces");

    /** The workload can neither stop the tracer nor write to the trace. */
    public static final Restriction TRACER = of("tracer");

    /** Calls that would leave observation fail or end the process, and show in the trace. */
    public static final Restriction GUARDS = of("guards");

    /** The time that the whole run takes. */
    public static final Restriction WALL_TIME = of("wall-time");

    /** The memory of all processes together. */
    public static final Restriction MEMORY = of("memory");

    /** The processor time of all processes together. */
    public static final Restriction CPU = of("cpu");

    /** The number of processes and threads at one time. */
    public static final Restriction PROCESSES = of("processes");

    /** The open descriptors of one process. */
    public static final Restriction DESCRIPTORS = of("descriptors");

    /** The size of one file. */
    public static final Restriction FILE_SIZE = of("file-size");

    /** The content of each scratch directory. */
    public static final Restriction DISK = of("disk");

    /** Standard output and standard error together, and each file brought back. */
    public static final Restriction OUTPUT = of("output");

    /** The size of the trace. */
    public static final Restriction TRACE = of("trace");

    public Restriction {
        FORM.require(id);
    }

    /** Returns the value with this id, which must match {@code [a-z][a-z0-9-]*}. */
    public static Restriction of(String id) {
        return new Restriction(id);
    }

    @Override
    public int compareTo(Restriction other) {
        return id.compareTo(other.id);
    }

    @Override
    public String toString() {
        return id;
    }
}
