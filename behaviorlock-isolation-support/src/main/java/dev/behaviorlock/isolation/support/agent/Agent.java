package dev.behaviorlock.isolation.support.agent;

import dev.behaviorlock.api.isolation.Capabilities;
import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.api.isolation.Restriction;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.isolation.support.Architecture;
import dev.behaviorlock.isolation.support.EnforcementTable;
import dev.behaviorlock.isolation.support.Scripts;
import dev.behaviorlock.isolation.support.Supervisor;
import dev.behaviorlock.isolation.support.SystemFiles;
import dev.behaviorlock.isolation.support.Tracer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What {@code init.pl} needs of the enclosure whose first process it is, and what it then enforces. */
public final class Agent {
    /** The agent, the tracer and the supervisor. */
    private static final int OWN_PROCESSES = 3;

    /**
     * SETGID and SETUID let a step become the workload's user, which clears them all. The tracer needs SYS_PTRACE and
     * DAC_OVERRIDE to read another user's memory, and the paths behind its descriptors.
     */
    public static final long CAPABILITIES = 1L << 1 | 1L << 6 | 1L << 7 | 1L << 19;

    private static final long LEAST_MEMORY = 16 << 20;
    private static final long PAGE = 4096;

    private Agent() {}

    /** Returns the arguments with which {@code perl} becomes the agent. */
    public static List<String> arguments(Architecture architecture, RunRequest request) {
        if (request.capabilities().limits().memoryBytes() < LEAST_MEMORY) {
            throw new RequestRefusedException("this backend needs a memory limit of at least 16 MiB; raise it");
        }
        List<String> arguments = new ArrayList<>(List.of(
                "-e",
                Scripts.program(architecture, Agent.class.getResourceAsStream("init.pl")),
                String.valueOf(SystemFiles.WORKLOAD_ID)));
        arguments.addAll(Tracer.arguments(request.traceSink().isPresent(), false));
        arguments.addAll(List.of("-o", "/proc/self/fd/1", "perl"));
        arguments.addAll(Supervisor.arguments(architecture, true));
        return arguments;
    }

    /** Returns the limit for the pids cgroup. */
    public static long processes(Limits limits) {
        return limits.processes() + (long) OWN_PROCESSES;
    }

    /** Returns the agent's own limit on descriptors, which a step can only lower. */
    public static long descriptors(Limits limits) {
        return Math.max(1024, limits.descriptors());
    }

    /** Returns the options of each scratch directory's tmpfs. */
    public static String scratchOptions(Limits limits) {
        return "mode=755,size=" + limits.diskBytes() + ",nr_inodes=" + Math.max(1024, limits.diskBytes() / PAGE)
                + ",uid=" + SystemFiles.WORKLOAD_ID + ",gid=" + SystemFiles.WORKLOAD_ID;
    }

    /** Returns the first way in which the facts show a sandbox that is not isolated, if there is one. */
    public static Optional<String> breach(Map<String, String> facts, Set<String> scratch) {
        return breach(facts, scratch, CAPABILITIES);
    }

    /** The same for an enclosure that was asked for other capabilities. */
    public static Optional<String> breach(Map<String, String> facts, Set<String> scratch, long capabilities) {
        if (!"0".equals(facts.get("routes"))) {
            return Optional.of("it has a route out");
        } else if (!"1".equals(facts.get("NoNewPrivs"))) {
            return Optional.of("it could gain privileges");
        } else if (!HexFormat.of().toHexDigits(capabilities).equals(facts.get("CapBnd"))) {
            return Optional.of("it has other capabilities than the tracer needs");
        } else if (!facts.getOrDefault("TracerPid", "").matches("[1-9]\\d*")) {
            return Optional.of("it is not traced");
        }
        return Stream.of(facts.getOrDefault("writable", "").split("\0", -1))
                .filter(path -> !path.isEmpty() && !scratch.contains(path))
                .findFirst()
                .map(path -> "it can write to " + path);
    }

    /** Returns whether the facts show a cgroup that bounds memory and processes, and counts processor time. */
    public static boolean isLimited(Map<String, String> facts, Limits limits) {
        return isWithin(facts.getOrDefault("memory", ""), limits.memoryBytes())
                && isWithin(facts.getOrDefault("processes", ""), processes(limits))
                && !facts.getOrDefault("counted", "").isEmpty();
    }

    private static boolean isWithin(String enforced, long limit) {
        return enforced.matches("\\d{1,19}") && Long.compareUnsigned(Long.parseUnsignedLong(enforced), limit) <= 0;
    }

    /** Returns the rows of an enforcement report that are the same in every enclosure. */
    public static EnforcementTable enforcement(String backend, Capabilities granted, boolean probed) {
        return new EnforcementTable(backend, granted)
                .enforce(Restriction.ENVIRONMENT, "execve with only the step's variables", probed)
                .enforce(
                        Restriction.PROCESS_CREATION, granted.processCreation() ? "the pids cgroup" : "seccomp", probed)
                .enforce(Restriction.CPU, "the cgroup's counter, read every 50 ms", true)
                .enforce(Restriction.PROCESSES, "the pids cgroup", true)
                .enforce(Restriction.DESCRIPTORS, "RLIMIT_NOFILE", probed)
                .enforce(Restriction.FILE_SIZE, "RLIMIT_FSIZE", probed)
                .enforce(Restriction.DISK, "a tmpfs of bounded size and number of files", false);
    }
}
