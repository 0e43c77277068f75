package dev.behaviorlock.isolation.bwrap;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.behaviorlock.api.text.LinuxPaths;
import dev.behaviorlock.common.files.Directories;
import dev.behaviorlock.common.files.FileNames;
import dev.behaviorlock.isolation.support.ProcessStatus;
import dev.behaviorlock.isolation.support.Workers;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One run's cgroups, where they can be had. They nest under the caller's own, whose limits thus still hold. Version 2
 * limits memory only below a cgroup without processes, so there they usually lie in a scope from systemd instead.
 * A new instance has none.
 */
final class Cgroups implements AutoCloseable {
    private static final String PREFIX = "behaviorlock-";
    /** The name of a run's cgroup, with the id of its JVM's process. */
    private static final Pattern NAME = Pattern.compile(PREFIX + "(\\d+)-[^-]*");

    private static final String UNIFIED = "";

    /** The part of a scope for what stays outside the limits: the launcher, the tracer and the scope's keeper. */
    private static final String HELPERS = "helpers";

    private record Group(Path directory, boolean unified) {
        Path file(String inVersionTwo, String inVersionOne) {
            return directory.resolve(unified ? inVersionTwo : inVersionOne);
        }
    }

    private final List<Group> groups = new ArrayList<>();
    private @Nullable Group memory;
    private @Nullable Group cpu;
    private @Nullable SystemdScope scope;

    /** The launcher must still be waiting for its orders, since it may be moved. */
    static Cgroups create(long memoryBytes, long launcher, boolean isRoot) {
        Cgroups nested = new Cgroups();
        try {
            Map<String, Path> parents = of(ProcessHandle.current().pid());
            nested.makeUnder(parents, memoryBytes);
            Path unified = parents.get(UNIFIED);
            if (nested.boundsMemory() || parents.containsKey("memory") || unified == null || isLimited(unified)) {
                return nested;
            }
            Cgroups delegated = delegated(memoryBytes, launcher, isRoot);
            nested.close();
            return delegated;
        } catch (IOException e) {
            return nested;
        }
    }

    /** Returns whether a cgroup or one above it limits memory or processor time, which a scope would escape. */
    static boolean isLimited(Path cgroup) throws IOException {
        for (Path at = cgroup; at != null && Files.exists(at.resolve("cgroup.procs")); at = at.getParent()) {
            for (String name : List.of("memory.max", "memory.high", "cpu.max")) {
                Path limit = at.resolve(name);
                if (Files.exists(limit) && !ProcessStatus.read(limit).startsWith("max")) {
                    return true;
                }
            }
        }
        return false;
    }

    private static Cgroups delegated(long memoryBytes, long launcher, boolean isRoot) throws IOException {
        String name = newName();
        SystemdScope scope = new SystemdScope(name, isRoot);
        Cgroups cgroups = new Cgroups();
        cgroups.scope = scope;
        try {
            Path top = of(scope.keeper()).get(UNIFIED);
            if (top == null || !top.endsWith(name + ".scope")) {
                throw new IOException("the scope's cgroup is not in sight");
            }
            write(Files.createDirectory(top.resolve(HELPERS)).resolve("cgroup.procs"), scope.keeper());
            write(top.resolve("cgroup.subtree_control"), "+memory");
            cgroups.makeUnder(Map.of(UNIFIED, top), memoryBytes);
            if (!cgroups.boundsMemory()) {
                throw new IOException("the scope cannot limit memory");
            }
            // This comes last: once moved, the launcher could not enter a cgroup under the caller's own.
            scope.adopt(launcher, HELPERS);
            return cgroups;
        } catch (IOException e) {
            cgroups.close();
            throw e;
        }
    }

    void makeUnder(Map<String, Path> parents, long memoryBytes) {
        String name = newName();
        Group group = make(parents, parents.containsKey("memory") ? "memory" : UNIFIED, name);
        memory = group != null && limit(group, memoryBytes) ? group : null;
        cpu = make(parents, parents.containsKey("cpuacct") ? "cpuacct" : UNIFIED, name);
    }

    private static String newName() {
        return PREFIX + ProcessHandle.current().pid() + "-"
                + Long.toHexString(ThreadLocalRandom.current().nextLong());
    }

    static Map<String, Path> of(long pid) throws IOException {
        return own(
                ProcessStatus.read(Path.of("/proc/" + pid + "/cgroup")),
                ProcessStatus.read(Path.of("/proc/self/mountinfo")));
    }

    /** Returns a process's cgroup by its version 1 controller, and by the empty name for version 2. */
    static Map<String, Path> own(String membership, String mounts) {
        Map<String, String> places = new HashMap<>();
        for (String line : membership.split("\n", -1)) {
            String[] fields = line.split(":", 3);
            if (fields.length == 3) {
                for (String controller : fields[1].split(",", -1)) {
                    places.put(controller, fields[2]);
                }
            }
        }
        Map<String, Path> directories = new HashMap<>();
        for (String line : mounts.split("\n", -1)) {
            if (!line.contains(" - cgroup")) {
                continue;
            }
            List<String> fields = ProcessStatus.split(line);
            String controllers = line.contains(" - cgroup2 ") ? UNIFIED : fields.get(fields.size() - 1);
            for (String controller : controllers.split(",", -1)) {
                String place = places.get(controller);
                if (place != null && LinuxPaths.isWithin(place, fields.get(3)) && !place.contains("/..")) {
                    String below = place.substring(fields.get(3).length());
                    directories.put(controller, Path.of(fields.get(4), below));
                }
            }
        }
        return directories;
    }

    private @Nullable Group make(Map<String, Path> parents, String controller, String name) {
        Path parent = parents.get(controller);
        if (parent == null || !Files.isWritable(parent.resolve("cgroup.procs"))) {
            return null;
        }
        for (Group made : groups) {
            if (parent.equals(made.directory().getParent())) {
                return made;
            }
        }
        try {
            sweep(parent);
            Group group = new Group(Files.createDirectory(parent.resolve(name)), controller.equals(UNIFIED));
            groups.add(group);
            return group;
        } catch (IOException e) {
            return null;
        }
    }

    /** Removes what a killed JVM left. The kernel refuses to remove a cgroup that is in use. */
    private static void sweep(Path parent) throws IOException {
        for (Path cgroup : Directories.list(parent)) {
            Matcher ours = NAME.matcher(FileNames.name(cgroup));
            if (ours.matches() && !Files.exists(Path.of("/proc", ours.group(1)))) {
                remove(cgroup);
            }
        }
    }

    private static boolean limit(Group group, long bytes) {

        Path swap = group.file("memory.swap.max", "memory.memsw.limit_in_bytes");
        try {
            write(group.file("memory.max", "memory.limit_in_bytes"), bytes);
            if (Files.exists(swap)) {
                write(swap, group.unified() ? 0 : bytes);
            } else if (!group.unified()) {
                write(group.directory().resolve("memory.swappiness"), 0);
            }
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    private static void write(Path file, Object value) throws IOException {
        try (OutputStream out = new FileOutputStream(file.toFile())) {
            out.write(value.toString().getBytes(US_ASCII));
        }
    }

    /** Returns the files to which a process writes to enter. A lone thread enters version 1 without a global lock. */
    List<String> entrances() {
        return groups.stream()
                .map(group -> group.file("cgroup.procs", "tasks").toString())
                .toList();
    }

    boolean hold(long pid) throws IOException {
        for (String entrance : entrances()) {
            if (!ProcessStatus.split(ProcessStatus.read(Path.of(entrance))).contains(Long.toString(pid))) {
                return false;
            }
        }
        return true;
    }

    boolean boundsMemory() {
        return memory != null;
    }

    boolean countsCpu() {
        return cpu != null;
    }

    /** Returns what limits memory, as {@code enforcement.json} names it, or nothing. */
    String memoryKind() {
        return memory == null ? "" : scope != null ? "systemd-scope" : memory.unified() ? "memory-v2" : "memory-v1";
    }

    /** The same for what counts processor time. */
    String cpuKind() {
        return cpu == null ? "" : cpu.unified() ? "cpu-v2" : "cpu-v1";
    }

    /** A tree can lose processes to the limit and still exit with 0, so only this counter tells. */
    long memoryKills() throws IOException {
        if (memory == null) {
            return 0;
        }
        Path events = memory.file("memory.events", "memory.oom_control");
        return new ProcessStatus(ProcessStatus.read(events)).number("oom_kill");
    }

    OptionalLong cpuNanos() throws IOException {
        if (cpu == null) {
            return OptionalLong.empty();
        }
        String text = ProcessStatus.read(cpu.file("cpu.stat", "cpuacct.usage"));
        return OptionalLong.of(
                cpu.unified() ? new ProcessStatus(text).number("usage_usec") * 1000 : Long.parseLong(text.strip()));
    }

    @Override
    public void close() {
        for (Group group : groups) {
            // Killed processes take a moment to leave.
            for (int tries = 0; !remove(group.directory()) && tries < 2000; tries++) {
                Workers.pause(Duration.ofMillis(5));
            }
        }
        if (scope != null) {
            scope.close();
        }
    }

    private static boolean remove(Path directory) {
        return directory.toFile().delete() || !Files.exists(directory);
    }
}
