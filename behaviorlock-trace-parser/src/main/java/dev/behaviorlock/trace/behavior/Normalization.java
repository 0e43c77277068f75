package dev.behaviorlock.trace.behavior;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.api.profile.Artifact;
import dev.behaviorlock.api.profile.ArtifactInfo;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.Coverage;
import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Provenance;
import dev.behaviorlock.trace.code.CodeListing;
import dev.behaviorlock.trace.fold.Roots;
import dev.behaviorlock.trace.state.Descriptors;
import dev.behaviorlock.trace.state.Paths;
import dev.behaviorlock.trace.state.Task;
import dev.behaviorlock.trace.state.Tasks;
import dev.behaviorlock.trace.state.TracedProcess;
import dev.behaviorlock.trace.syntax.CallCursor;
import dev.behaviorlock.trace.syntax.CitedLine;
import dev.behaviorlock.trace.syntax.HashingInput;
import dev.behaviorlock.trace.syntax.Limit;
import dev.behaviorlock.trace.syntax.LineCounts;
import dev.behaviorlock.trace.syntax.LineReader;
import dev.behaviorlock.trace.syntax.StringCache;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** One pass from evidence to a profile. */
public final class Normalization {
    private final Evidence evidence;

    private final RunState run;
    private final Processes processes;
    private final Tasks tasks;
    private final SinkholeLog sinkhole;
    private final EventDispatcher dispatcher;
    private final StringCache texts = new StringCache();
    private final Map<String, ArtifactInfo> artifacts = new TreeMap<>();
    private final Map<String, Long> unknownCalls = new TreeMap<>();
    private long lines;
    private long calls;
    private long unreadable;
    private boolean unfiltered;

    public Normalization(Evidence evidence) {
        this.evidence = evidence;

        run = new RunState(evidence);
        processes = new Processes(run);
        tasks = new Tasks(processes);
        sinkhole = new SinkholeLog(run);
        dispatcher = new EventDispatcher(run, tasks, processes, sinkhole);
    }

    /** Returns how an error names one of the evidence's artifacts. */
    public static String label(Evidence evidence, String name) {
        return Objects.requireNonNull(evidence.artifacts().get(name)).label().orElse("The artifact '" + name + "'");
    }

    public Profile profile(int version) {
        if (evidence.artifacts().containsKey(Evidence.GATEWAY_LOG)) {
            read(Evidence.GATEWAY_LOG, (input, reader) -> sinkhole.read(reader));
        }
        TraceSet traces = new TraceSet(evidence, texts);
        for (int pid : traces.order()) {
            readTrace(traces, pid, 0);
        }
        if (run.capture.provenance() == Provenance.EXTERNAL_UNVERIFIED && calls == 0) {
            throw new BehaviorLockException("The evidence has no trace with a system call. Give the output of strace.");
        }
        Map<Integer, CitedLine> codeRows = readCodeRows();
        evidence.artifacts().keySet().stream()
                .filter(name -> !artifacts.containsKey(name))
                .forEach(this::digestOnly);
        try {
            tasks.endAll();
            processes.finish(dispatcher.showsEnds());
            sinkhole.recordUnseenNames();
            sinkhole.recordRequests();
        } catch (Limit.Exceeded e) {
            giveUp(e, "The evidence", lines);
        }
        run.capture
                .packages()
                .forEach(installed -> new DeclaredBehaviors(run, processes.planned(), installed).record());
        Limit reached = run.ledger.reached();
        if (reached != null) {
            run.incomplete(NoticeKind.PROFILE_LIMIT_PASSED.of(reached.passed()));
        }
        run.ledger.settle(run.startedNames);
        CodeListing.in(evidence).ifPresent(listing -> new DormantCode(run, listing, codeRows).record());
        if (driverMissedPackage()) {
            run.incomplete(NoticeKind.DRIVER_MISSED_PACKAGE.of());
        }
        return build(version);
    }

    /** A caller's script that never loads the package does the same on both sides, which would read as no change. */
    private boolean driverMissedPackage() {
        if (!run.capture.phase().equals(PhaseDefinition.OWN_DRIVER.phase())
                || run.capture.provenance() == Provenance.STATIC
                || run.noted.sawPackageRun) {
            return false;
        }
        // The trace shows a program of the package being started. In evidence that has no notes on loading, any use
        // must do.
        return run.ledger.entries().stream()
                .filter(entry -> entry.count > 0 && entry.target.startsWith(Roots.PACKAGE + "/"))
                .noneMatch(entry -> entry.act.is(ActKind.EXEC) || !run.noted.watchedPackage);
    }

    /** Reads as much of an artifact as its use needs, and notes the digest of the whole. */
    private void read(String name, LineReader.Use<HashingInput> use) {
        Artifact artifact = Objects.requireNonNull(evidence.artifacts().get(name));
        LineReader.read(label(evidence, name), () -> new HashingInput(artifact.open()), (input, reader) -> {
            use.accept(input, reader);
            Digest digest = input.finish();
            artifacts.put(name, new ArtifactInfo(name, input.size(), digest));
        });
    }

    /** Returns the lines of the code diff that a behavior may cite, by their number. */
    private Map<Integer, CitedLine> readCodeRows() {
        Map<Integer, CitedLine> rows = new HashMap<>();
        if (evidence.artifacts().containsKey(CodeListing.ARTIFACT)) {
            read(CodeListing.ARTIFACT, (input, reader) -> {
                while (reader.next()) {
                    if (!reader.text().startsWith("unit")) {
                        rows.put((int) reader.number(), reader.site(CodeListing.ARTIFACT));
                    }
                }
            });
        }
        return rows;
    }

    private void digestOnly(String name) {
        if (!name.equals(Evidence.SOURCE) && !name.equals(Evidence.RESULT)) {
            run.gaps.add(NoticeKind.ARTIFACT_UNKNOWN.of(name));
        }
        read(name, (input, reader) -> {});
    }

    private void readTrace(TraceSet traces, int pid, int depth) {
        String name = traces.take(pid);
        if (name == null) {
            return;
        }
        String label = label(evidence, name);
        read(name, (input, reader) -> {
            Limit.OPEN_FILES.check(depth);
            CallCursor cursor = new CallCursor(name, label, reader, texts, pid, false);
            if (run.supplied && tasks.first() == null) {
                begin(cursor);
            }
            try {
                for (CallCursor.Event event = cursor.next(); event != CallCursor.Event.END; event = cursor.next()) {
                    Task child = dispatcher.handle(cursor, event);
                    if (child != null && traces.isPerTask()) {
                        readChild(traces, child, depth);
                    }
                }
                ended(cursor, depth > 0);
            } catch (Limit.Exceeded e) {
                giveUp(e, label, cursor.line());
            }
            lines += cursor.line();
            calls += cursor.tally().calls;
        });
    }

    /** Whoever supplies a trace can make a smaller one. In a run of ours the package chose, so what was seen stands. */
    private void giveUp(Limit.Exceeded passed, String label, long line) {
        if (run.supplied) {
            throw passed.at(label, line);
        }
        run.incomplete(NoticeKind.TRACE_LIMIT_PASSED.of(String.valueOf(passed.getMessage())));
    }

    private void begin(CallCursor cursor) throws IOException {
        String given = run.capture.work().map(Roots::directory).orElse(null);
        String shown = cursor.ahead().firstDirectory();
        if (given == null && shown != null) {
            run.roots.beganIn(shown);
        }
        tasks.beginIn(shown != null ? shown : given == null ? Paths.START : given.isEmpty() ? "/" : given);
    }

    /** Reads a task's own file where it was created. What it shares with its process changes in an unknown order. */
    private void readChild(TraceSet traces, Task child, int depth) {
        if (child.tid != child.process.pid) {
            if (traces.changesDirectory(child.tid)) {
                child.directory.path = Paths.UNKNOWN;
            }
            boolean steady = !traces.changesDirectory(child.process.pid);
            child.directory = new Task.Directory(steady ? child.directory.path : Paths.UNKNOWN);
            child.descriptors = new Descriptors();
        }
        readTrace(traces, child.tid, depth + 1);
    }

    private void ended(CallCursor cursor, boolean child) {
        LineCounts tally = cursor.tally();
        if (run.capture.outcome() != RunOutcome.COMPLETED) {
            if (tally.cutLine > 0) {
                run.incomplete(NoticeKind.TRACE_ENDS_WITHIN_LINE.of(tally.cutLine));
            }
        } else if (child) {
            cursor.requireUncut();
        } else {
            cursor.requireWhole();
        }

        unreadable += tally.unreadable;
        unfiltered |= tally.unfiltered;
        tally.unknown.forEach(
                (name, count) -> unknownCalls.merge(run.targets.exact(name).unfolded(), count, Long::sum));
    }

    private Coverage coverage() {
        TracedProcess first = tasks.first();
        if (run.supplied && first != null && !first.ended && (dispatcher.showsEnds() || unfiltered)) {
            run.incomplete(NoticeKind.TRACE_ENDS_EARLY.of(lines));
        }
        if (unreadable > 0 && !run.supplied) {
            run.incomplete(NoticeKind.TRACE_NOT_UNDERSTOOD.of());
        }
        if (tasks.orphans() > 0) {
            run.gaps.add(NoticeKind.CREATION_NOT_TRACED.of(tasks.orphans()));
        }
        return new Coverage(run.complete, lines, calls, unknownCalls, unreadable, List.copyOf(run.gaps));
    }

    private Profile build(int version) {
        Map<String, Digest> digests = new HashMap<>();
        artifacts.forEach((name, artifact) -> digests.put(name, artifact.digest()));
        List<PendingBehavior> entries = run.ledger.entries().stream()
                .filter(entry -> entry.count > 0)
                .sorted(PendingBehavior.BY_IDENTITY)
                .toList();
        List<Behavior> behaviors = new ArrayList<>(entries.size());
        Map<PendingBehavior, Digest> ids = new HashMap<>();
        for (PendingBehavior entry : entries) {
            Behavior behavior = entry.toBehavior(digests);
            behaviors.add(behavior);
            if (entry.source || !entry.act.type().id().startsWith("filesystem.")) {
                ids.put(entry, behavior.id());
            }
        }
        return new Profile(
                run.capture,
                version,
                List.copyOf(artifacts.values()),
                behaviors,
                run.sequences.build(ids, run.gaps),
                processes.build(),
                coverage());
    }
}
