package dev.behaviorlock.engine;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.api.profile.Artifact;
import dev.behaviorlock.api.profile.ArtifactInfo;
import dev.behaviorlock.api.profile.BehaviorType;
import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.api.profile.EvidenceRef;
import dev.behaviorlock.api.profile.ObservedProcess;
import dev.behaviorlock.api.profile.Occurrence;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.common.files.FileException;
import dev.behaviorlock.common.files.RegularFiles;
import dev.behaviorlock.common.files.TextFiles;
import dev.behaviorlock.evidence.ProfileStore;
import dev.behaviorlock.evidence.StoredProfile;
import dev.behaviorlock.trace.SystemCall;
import dev.behaviorlock.trace.TraceNormalizer;
import dev.behaviorlock.trace.TraceReader;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Where a finding lies in its evidence: the process that acted, what started it, and the system calls around the act. It
 * is about the finding's first occurrence.
 *
 * <pre>{@code
 * Path kept = Path.of("evidence");
 * Finding finding = lock.diff(older, newer, kept).added().get(0);
 * FindingContext context = FindingContext.of(finding, kept);
 * context.ancestry().forEach(process -> System.out.println(process.command()));
 * context.calls(5, 5).forEach(System.out::println);
 * }</pre>
 */
public final class FindingContext {
    private static final int MAX_PROFILE_BYTES = 256 << 20;

    private final StoredProfile stored;
    private final long pid;
    private final @Nullable EvidenceRef act;

    private FindingContext(StoredProfile stored, long pid, @Nullable EvidenceRef act) {
        this.stored = stored;
        this.pid = pid;
        this.act = act;
    }

    /**
     * Places a finding in the profile of its new side.
     *
     * @throws BehaviorLockException if the finding is of another run
     */
    public static FindingContext of(Finding finding, StoredProfile candidate) {
        if (!holds(candidate.profile(), finding)) {
            throw new BehaviorLockException(
                    "the finding is not of this run of " + candidate + "; give the profile of its new side");
        }
        Optional<Occurrence> first = finding.behavior().occurrences().stream().findFirst();
        return new FindingContext(
                candidate,
                first.map(Occurrence::pid).orElse(0L),
                first.flatMap(each -> inTrace(each, candidate.profile())).orElse(null));
    }

    /**
     * Places a finding in a directory that a diff or a review kept. The profile that it is of is found and verified.
     *
     * @throws BehaviorLockException if no profile there is the finding's, as for what a review took from a manifest alone
     */
    public static FindingContext of(Finding finding, Path kept) {
        // Verifying means reading a whole trace again, so only profiles that name the finding's evidence are verified.
        String mark = finding.behavior().evidence().stream()
                .findFirst()
                .map(EvidenceRef::artifactDigest)
                .orElse(finding.behavior().id())
                .hex();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(kept, "*.profile.json")) {
            for (Path file : files) {
                if (TextFiles.decode(RegularFiles.read(file, MAX_PROFILE_BYTES)).contains(mark)) {
                    StoredProfile stored = new ProfileStore(new TraceNormalizer()).read(file);
                    if (holds(stored.profile(), finding)) {
                        return of(finding, stored);
                    }
                }
            }
        } catch (IOException e) {
            throw FileException.of("read", kept, e);
        }
        throw new BehaviorLockException(
                kept + " has no profile with this finding; give the directory that its own call kept");
    }

    /** Returns the process that acted, then its parent, and so on up to the command of its step. It is empty if no process acted. */
    public List<ObservedProcess> ancestry() {
        List<ObservedProcess> processes = stored.profile().processes();
        List<ObservedProcess> ancestry = new ArrayList<>();
        long wanted = pid;
        // Parents come first in a profile.
        for (int i = processes.size() - 1; i >= 0; i--) {
            if (processes.get(i).pid() == wanted) {
                ancestry.add(processes.get(i));
                wanted = processes.get(i).parent();
            }
        }
        return List.copyOf(ancestry);
    }

    /**
     * Returns the call that shows the act among its neighbors from the same process, threads included, in the trace's order.
     * For a request to the sinkhole, that call is the connection. It is empty if nothing ran. The arguments
     * are as the package passed them, with decoy values and environments.
     *
     * @param before how many earlier calls to give at most
     * @param after how many later calls to give at most
     */
    public List<SystemCall> calls(int before, int after) {
        if (before < 0 || after < 0) {
            throw new IllegalArgumentException("a number of calls cannot be negative");
        }
        if (act == null) {
            return List.of();
        }
        long line = act.line();
        Map<Long, Long> creators = new HashMap<>();
        long[] actingThread = {pid};
        read(act, call -> {
            if (call.line() == line) {
                actingThread[0] = call.pid();
            }
            if (startsThread(call)) {
                call.resultAsPid().ifPresent(thread -> creators.put(thread, call.pid()));
            }
        });
        long process = processOf(actingThread[0], creators);
        TreeMap<Long, SystemCall> earlier = new TreeMap<>();
        TreeMap<Long, SystemCall> window = new TreeMap<>();
        read(act, call -> {
            if (processOf(call.pid(), creators) == process) {
                (call.line() < line ? earlier : window).put(call.line(), call);
                if (earlier.size() > before) {
                    earlier.pollFirstEntry();
                }
                if (window.size() - (window.containsKey(line) ? 1 : 0) > after) {
                    window.pollLastEntry();
                }
            }
        });
        window.putAll(earlier);
        return List.copyOf(window.values());
    }

    private void read(EvidenceRef trace, Consumer<SystemCall> consumer) {
        Artifact artifact = Objects.requireNonNull(stored.evidence().artifacts().get(trace.artifact()));
        try (TraceReader reader = TraceReader.of(artifact.open(), "the trace of " + stored)) {
            reader.calls().forEach(consumer);
        } catch (IOException e) {
            throw new BehaviorLockException(
                    FailureReason.BAD_EVIDENCE, "cannot read the trace of " + stored + " again: " + e.getMessage(), e);
        }
    }

    private static boolean startsThread(SystemCall call) {
        return call.name().startsWith("clone")
                && call.arguments().stream()
                        .anyMatch(argument ->
                                argument.field("flags").orElse(argument).has("CLONE_THREAD"));
    }

    private static long processOf(long thread, Map<Long, Long> creators) {
        long first = thread;
        // Ids are used again, so the chain could be a circle.
        for (int steps = 0; steps < creators.size() && creators.containsKey(first); steps++) {
            first = creators.get(first);
        }
        return first;
    }

    private static boolean holds(Profile profile, Finding finding) {
        List<Digest> artifacts =
                profile.artifacts().stream().map(ArtifactInfo::digest).toList();
        return finding.behavior().evidence().stream()
                        .map(EvidenceRef::artifactDigest)
                        .allMatch(artifacts::contains)
                && profile.behaviors().stream()
                        .anyMatch(behavior ->
                                behavior.id().equals(finding.behavior().id()));
    }

    /** The sinkhole's log has no calls, so a request stands where its process connected. */
    private static Optional<EvidenceRef> inTrace(Occurrence occurrence, Profile profile) {
        if (occurrence
                .evidence()
                .filter(line -> line.artifact().equals(Evidence.GATEWAY_LOG))
                .isEmpty()) {
            return occurrence.evidence();
        }
        return profile.behaviors().stream()
                .filter(behavior -> behavior.type().equals(BehaviorType.NETWORK_CONNECT))
                .flatMap(behavior -> behavior.occurrences().stream())
                .filter(connect ->
                        connect.pid() == occurrence.pid() && connect.target().equals(occurrence.target()))
                .findFirst()
                .flatMap(Occurrence::evidence);
    }
}
