package dev.behaviorlock.isolation.support.agent;

import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.isolation.support.Architecture;
import dev.behaviorlock.isolation.support.Incidents;
import dev.behaviorlock.isolation.support.PerlScripts;
import dev.behaviorlock.isolation.support.Programs;
import dev.behaviorlock.isolation.support.SelfTest;
import dev.behaviorlock.isolation.support.Supervisor;
import dev.behaviorlock.isolation.support.SystemFacts;
import dev.behaviorlock.isolation.support.SystemFiles;
import dev.behaviorlock.isolation.support.Tracer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What {@code init.pl} needs of the enclosure whose first process it is, and what it then enforces. */
public final class Agent {
    /** The agent, the tracer and the supervisor. */
    private static final int OWN_PROCESSES = 3;

    /**
     * SETGID and SETUID let a step become the workload's user, which clears them all. The tracer needs SYS_PTRACE and
     * DAC_OVERRIDE to read another user's memory, and the paths behind its descriptors.
     */
    public static final long CAPABILITIES = 1L << 1 | 1L << 6 | 1L << 7 | 1L << 19;

    /** A step starts as a child of the supervisor, so this is the image's Perl, wherever that is. */
    public static final String PERL = "/proc/self/exe";

    private static final long LEAST_MEMORY = 16 << 20;
    private static final long PAGE = 4096;

    /** Returns the arguments with which {@code perl} becomes the agent. */
    public static List<String> arguments(Architecture architecture, RunRequest request) {
        if (request.capabilities().limits().memoryBytes() < LEAST_MEMORY) {
            throw new RequestRefusedException("this backend needs a memory limit of at least 16 MiB; raise it");
        }
        List<String> arguments = new ArrayList<>(List.of(
                "-e",
                PerlScripts.program(architecture, Agent.class.getResourceAsStream("init.pl")),
                String.valueOf(SystemFiles.WORKLOAD_ID)));
        arguments.addAll(Tracer.arguments(request.traceSink().isPresent(), false));
        arguments.addAll(List.of("-o", "/proc/self/fd/1", "perl"));
        arguments.addAll(Supervisor.arguments(architecture));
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

    /** Throws if the facts show a sandbox that is not isolated, or that has other capabilities than these. */
    public static void verify(Map<String, String> facts, Set<String> scratch, long capabilities) {
        Incidents.require("0".equals(facts.get("routes")), "it has a route out");
        Incidents.require("1".equals(facts.get("NoNewPrivs")), "it could gain privileges");
        Incidents.require(
                HexFormat.of().toHexDigits(capabilities).equals(facts.get("CapBnd")),
                "it has other capabilities than the tracer needs");
        Incidents.require(facts.getOrDefault("TracerPid", "").matches("[1-9]\\d*"), "it is not traced");
        for (String path : facts.getOrDefault("writable", "").split("\0", -1)) {
            Incidents.require(path.isEmpty() || scratch.contains(path), "it can write to " + path);
        }
    }

    /** Returns the self-test for an image. */
    public static RunRequest selfTest(Architecture architecture, SystemFacts facts) {
        Programs.requireVersion("the image's strace", facts.tracer(), Tracer.OLDEST);
        return SelfTest.request(architecture, PERL, true, facts.node());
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
}
