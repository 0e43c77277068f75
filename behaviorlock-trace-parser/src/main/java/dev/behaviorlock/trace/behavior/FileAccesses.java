package dev.behaviorlock.trace.behavior;

import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.text.LinuxPaths;
import dev.behaviorlock.trace.behavior.ProcessActivity.Probe;
import dev.behaviorlock.trace.fold.ProgramStartup;
import dev.behaviorlock.trace.fold.SearchMisses;
import dev.behaviorlock.trace.fold.TargetFolding.Target;
import dev.behaviorlock.trace.state.ActingStep;
import dev.behaviorlock.trace.state.Paths;
import dev.behaviorlock.trace.state.Task;
import dev.behaviorlock.trace.state.TracedProcess;
import dev.behaviorlock.trace.syntax.Call;
import dev.behaviorlock.trace.syntax.CallOutcome;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Records an act on a resolved path, unless it is noise. A repeated act is found in a cache and only counted. */
final class FileAccesses {
    static final String OURS = "/.behaviorlock";

    private static final int SLOTS = 1 << 15;
    private static final int MAX_CACHED_PATH = 256;
    private static final int MAX_PROBES = 64;

    /** Devices that hold nothing, and what the C library's allocator asks about from any thread at any time. */
    private static final Set<String> INERT = Set.of("/dev/null", "/dev/zero", "/dev/random", "/dev/urandom");

    private static final Set<String> ALLOCATOR =
            Set.of("/proc/sys/vm/overcommit_memory", "/sys/devices/system/cpu/online");

    private final RunState run;
    private final Processes processes;
    private final @Nullable Known[] cache = new Known[SLOTS];

    private record Known(
            ActingStep step,
            String program,
            ActKind act,
            String path,
            boolean missed,
            @Nullable PendingBehavior entry,
            @Nullable String probed) {}

    FileAccesses(RunState run, Processes processes) {
        this.run = run;
        this.processes = processes;
    }

    @Nullable
    PendingBehavior record(Task task, ActKind act, String path, Call call) {
        TracedProcess process = task.process;
        guardHelpers(process.step, act, path, call);
        if (!process.step.observed()) {
            return null;
        }
        ProcessActivity activity = processes.activity(process);
        boolean missed = call.failedWith("ENOENT") || call.failedWith("ENOTDIR");
        ProgramStartup startup = activity.startupOf(task);
        if (!startup.isOver() && !isInert(act, path)) {
            if (!act.looks()) {
                startup.end();
            } else if (startup.absorbs(path, missed, act.is(ActKind.INSPECT), task.directory.path)
                    && !run.carriesDecoy(path)) {
                return null;
            }
        }
        NpmStart npm = activity.npm;
        if (npm != null
                && npm.absorbs(act, path, run.roots.name(path, process.step), missed)
                && !run.carriesDecoy(path)) {
            return null;
        }
        Known known = find(process, act, path, missed, call);
        PendingBehavior entry = known.entry;
        if (entry != null) {
            entry.happened(call.outcome(), call.errno());
            activity.lineage.read(entry);
            activity.readResolverSettings |= path.equals("/etc/resolv.conf");
        }
        if (known.probed != null) {
            // Something found under a hidden directory stays an inspection of its own, since it may be a secret.
            boolean explained = missed || SearchMisses.isOrdinaryPlace(path);
            probe(process, activity, known.probed, path, explained ? entry : null, call);
        }
        return entry;
    }

    /** Later steps run our helpers, so whoever changes them decides what those steps show. Unobserved steps count. */
    void guardHelpers(ActingStep step, ActKind act, String path, Call call) {
        if (act.looks() || run.supplied || call.outcome() == CallOutcome.FAILED || step.equals(ActingStep.BACKEND)) {
            return;
        }
        if (LinuxPaths.isWithin(path, OURS) || (!step.observed() && path.startsWith(Paths.UNKNOWN))) {
            run.incomplete(NoticeKind.HELPERS_CHANGED.of(step.owner(), OURS));
        }
    }

    @SuppressWarnings("ReferenceEquality") // Steps and acts are made once; a false miss only costs time.
    private Known find(TracedProcess process, ActKind act, String path, boolean missed, Call call) {
        int hash = (path.hashCode() * 31 + act.operation().hashCode()) * 31 + process.program.hashCode();
        int slot = ((hash * 0x9E3779B9) >>> 16) & (SLOTS - 2);
        for (int way = slot; way <= slot + 1; way++) {
            Known known = cache[way];
            if (known != null
                    && known.act == act
                    && known.step == process.step
                    && known.missed == missed
                    && known.path.equals(path)
                    && known.program.equals(process.program)) {
                return known;
            }
        }
        boolean noise = isNoise(process.step, act, path, missed) && !run.carriesDecoy(path);
        PendingBehavior entry = noise
                ? null
                : run.ledger.add(Actor.of(process), act, run.targets.path(path, process.step), List.of(), call);
        boolean probe = act.is(ActKind.INSPECT) && SearchMisses.holdsPrograms(Paths.parent(path));
        Known known =
                new Known(process.step, process.program, act, path, missed, entry, probe ? Paths.name(path) : null);
        if (path.length() <= MAX_CACHED_PATH) {
            cache[slot + 1] = cache[slot];
            cache[slot] = known;
        }
        return known;
    }

    private static boolean isInert(ActKind act, String path) {
        boolean stream = INERT.contains(path) || path.equals("/dev/tty") || isStandardStream(path);
        return act.looks()
                ? stream || ALLOCATOR.contains(path)
                : stream && (act.is(ActKind.WRITE) || act.is(ActKind.TRUNCATE));
    }

    private static boolean isStandardStream(String path) {
        return path.startsWith("/proc/self/fd/") && path.length() == 15 && path.charAt(14) <= '2';
    }

    private boolean isNoise(ActingStep step, ActKind act, String path, boolean missed) {
        if (isInert(act, path)) {
            return true;
        }
        if ((act.is(ActKind.INSPECT) || act.is(ActKind.MKDIR))
                && run.roots.leadsToRoot(path, step)
                && !Paths.isHidden(path)) {
            return true;
        }
        return act.looks()
                && ((LinuxPaths.isWithin(path, OURS) && !run.supplied)
                        || (missed && SearchMisses.isIdleMiss(path, run.roots.name(path, step))));
    }

    /** One look into a directory of programs is an inspection. The same name in a second one makes a search. */
    private void probe(
            TracedProcess process,
            ProcessActivity activity,
            String name,
            String path,
            @Nullable PendingBehavior entry,
            Call call) {
        Probe probe = activity.probes.get(name);
        if (probe == null) {
            if (activity.probes.size() == MAX_PROBES) {
                activity.probes.clear();
            }
            activity.probes.put(name, new Probe(path, entry));
            return;
        }
        if (probe.search == null && !probe.path.equals(path)) {
            probe.search = searched(process, name, call);
            takeBack(probe.inspection);
        }
        if (probe.search != null) {
            probe.search.happened(call.outcome(), call.errno());
            takeBack(entry);
        }
    }

    PendingBehavior searched(TracedProcess process, String name, Call call) {
        Target target = run.targets.name(name, process.step);
        return run.ledger.add(Actor.of(process), ActKind.SEARCH, target, List.of(), call);
    }

    private static void takeBack(@Nullable PendingBehavior inspection) {
        if (inspection != null && !inspection.carriesDecoy()) {
            inspection.count--;
        }
    }
}
