package dev.behaviorlock.rules;

import dev.behaviorlock.api.isolation.EnforcementReport;
import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.phase.Traces;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Profile;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Refuses two profiles whose differences could come from how they were observed. */
final class Comparability {
    private final Map<String, String> differences = new LinkedHashMap<>();

    private Comparability() {}

    static void require(Profile baseline, Profile candidate) {
        Comparability check = new Comparability();
        check.captures(baseline.capture(), candidate.capture(), ran(baseline) && ran(candidate));
        check.same("normalizer version", baseline.normalizerVersion(), candidate.normalizerVersion());
        if (!check.differences.isEmpty()) {
            throw new IncomparableProfilesException(
                    "cannot compare " + baseline.subject() + " with " + candidate.subject()
                            + ": the profiles differ in "
                            + String.join(", ", check.differences.values())
                            + "; capture both on one machine with the same options",
                    List.copyOf(check.differences.keySet()));
        }
    }

    private static boolean ran(Profile profile) {
        return !profile.capture().steps().isEmpty() || Traces.isUndivided(profile);
    }

    private void captures(Capture old, Capture now, boolean bothRan) {
        same("ecosystem", old.subject().ecosystem(), now.subject().ecosystem());
        same("phase", old.phase().id(), now.phase().id());
        same("provenance", old.provenance().id(), now.provenance().id());
        same("network mode", old.network(), now.network());
        same("observation version", old.observationVersion(), now.observationVersion());
        sameEntries(old.experiment(), now.experiment());
        if (old.toolchain().isPresent() && now.toolchain().isPresent()) {
            toolchains(old.toolchain().get(), now.toolchain().get());
        } else if (bothRan) {
            // A side that ran nothing needed no sandbox, and is comparable with any.
            same(
                    "backend",
                    old.toolchain().map(Toolchain::backend).orElse(""),
                    now.toolchain().map(Toolchain::backend).orElse(""));
        }
        if (old.limits().isPresent() && now.limits().isPresent()) {
            limits(old.limits().get(), now.limits().get());
        }
        if (old.enforcement().isPresent() && now.enforcement().isPresent()) {
            enforcement(old.enforcement().get(), now.enforcement().get());
        }
    }

    private void toolchains(Toolchain old, Toolchain now) {
        same("backend", old.backend(), now.backend());
        same("backend version", old.backendVersion(), now.backendVersion());
        same("runner image", old.image().orElse(""), now.image().orElse(""));
        same("architecture", old.architecture(), now.architecture());
        same("C library", old.libc(), now.libc());
        same("tracer", old.tracer(), now.tracer());
        same("trace dialect", old.traceDialect(), now.traceDialect());
        same("search path", String.join(":", old.searchPath()), String.join(":", now.searchPath()));
        sameEntries(tools(old), tools(now));
    }

    private static Map<String, String> tools(Toolchain toolchain) {
        Map<String, String> tools = new HashMap<>();
        toolchain.tools().forEach((name, tool) -> tools.put(name, (tool.version() + " at " + tool.path()).strip()));
        return tools;
    }

    private void limits(Limits old, Limits now) {
        same("timeout", seconds(old.wallTime()), seconds(now.wallTime()));
        same("memory limit", old.memoryBytes(), now.memoryBytes());
        same("processor time limit", seconds(old.cpuTime()), seconds(now.cpuTime()));
        same("process limit", old.processes(), now.processes());
        same("descriptor limit", old.descriptors(), now.descriptors());
        same("file size limit", old.fileBytes(), now.fileBytes());
        same("disk limit", old.diskBytes(), now.diskBytes());
        same("output limit", old.outputBytes(), now.outputBytes());
        same("trace limit", old.traceBytes(), now.traceBytes());
    }

    private static String seconds(Duration duration) {
        long millis = duration.toMillis();
        return millis % 1000 == 0 ? millis / 1000 + " s" : millis + " ms";
    }

    private void enforcement(EnforcementReport old, EnforcementReport now) {
        same("isolation profile", old.profile().id(), now.profile().id());
        sameEntries(enforced(old), enforced(now));
    }

    private static Map<String, String> enforced(EnforcementReport report) {
        return report.restrictions().stream()
                .filter(enforcement -> enforcement.mechanism().isPresent())
                .collect(Collectors.toMap(
                        enforcement -> enforcement.restriction().id() + " restriction",
                        any -> "enforced",
                        (one, other) -> one));
    }

    private void sameEntries(Map<String, ?> old, Map<String, ?> now) {
        Set<String> names = new TreeSet<>(old.keySet());
        names.addAll(now.keySet());
        names.forEach(name -> same(name, Objects.toString(old.get(name), ""), Objects.toString(now.get(name), "")));
    }

    private void same(String setting, Object old, Object now) {
        if (!old.equals(now)) {
            differences.put(setting, setting + " (" + shown(old) + " and " + shown(now) + ")");
        }
    }

    private static String shown(Object value) {
        return value.toString().isEmpty() ? "none" : value.toString();
    }
}
