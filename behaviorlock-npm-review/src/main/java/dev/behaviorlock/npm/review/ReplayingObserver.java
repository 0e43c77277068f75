package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.profile.Provenance;
import dev.behaviorlock.api.report.Publication;
import dev.behaviorlock.common.files.RegularFiles;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.engine.Mode;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.engine.policy.Experiments;
import dev.behaviorlock.engine.policy.PhaseChoice;
import dev.behaviorlock.engine.run.Deadline;
import dev.behaviorlock.engine.run.Engine;
import dev.behaviorlock.engine.run.Observed;
import dev.behaviorlock.npm.tree.LockedPackage;
import dev.behaviorlock.npm.tree.LockedTree;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Answers from a {@link KeptReview}, whose every profile it has derived again. It fetches and runs nothing. */
final class ReplayingObserver implements Observer {
    private static final int MAX_INDEX_BYTES = 64 << 20;
    private static final Pattern KEY = Pattern.compile("[0-9a-f]{32}");

    private final KeptReview.Index index;
    private final Policy policy;
    private final Provenance provenance;
    private final Map<String, Observed> verified = new HashMap<>();
    private final PhaseChoice keptWith;
    private volatile boolean keptOtherwise;

    /** Refuses a directory that is damaged, or was kept for another base or head. */
    ReplayingObserver(Path directory, Policy policy, ProjectFiles base, ProjectFiles head) {
        Path file = directory.resolve(KeptReview.INDEX);
        JsonValue json =
                Json.read(RegularFiles.read(file, MAX_INDEX_BYTES, LinkOption.NOFOLLOW_LINKS), file.toString());
        this.policy = policy;
        this.provenance = policy.mode() == Mode.STATIC ? Provenance.STATIC : Provenance.ISOLATED;
        if (!json.get("kind").asString().equals(KeptReview.KIND)) {
            throw json.get("kind").error("must be " + KeptReview.KIND);
        }
        if (json.get("version").asInt() < 1 || json.get("version").asInt() > KeptReview.VERSION) {
            throw json.get("version")
                    .error("is not from 1 to " + KeptReview.VERSION + "; use the release that kept the review");
        }
        this.index = json.toIgnoringUnknown(KeptReview.Index.class);
        requireSame(directory, "head", index.head(), head);
        requireSame(directory, "base", index.base(), base);
        json.get("observations").members().forEach((key, answer) -> {
            if (!KEY.matcher(key).matches()) {
                throw answer.error("does not name a profile");
            }
            if (answer.find("error").isEmpty()) {
                Path profile = KeptReview.profile(directory, key);
                boolean cached = answer.toIgnoringUnknown(KeptReview.KeptObservation.class)
                        .cached();
                verified.put(key, new Observed(Engine.store().read(profile), profile, cached, null));
            }
        });
        List<Capture> captures =
                verified.values().stream().map(each -> each.profile().capture()).toList();
        this.keptWith = PhaseChoice.named(
                // Only a review of install scripts can have had nothing to observe.
                captures.isEmpty()
                        ? List.of(PhaseDefinition.LIFECYCLE.phase().id())
                        : captures.stream().map(capture -> capture.phase().id()).toList(),
                captures.stream().anyMatch(capture -> capture.network().equals("sinkhole")));
    }

    /**
     * Refuses, once the questions were asked, a review that was kept in other phases or with another network. Its phases are
     * never taken over, since whoever wrote the directory could then choose to be observed less.
     */
    void requireSamePhases(Path directory) {
        if (keptOtherwise && !keptWith.equals(PhaseChoice.of(policy))) {
            throw new BehaviorLockException(
                            FailureReason.BAD_EVIDENCE,
                            "The review in " + directory + " was kept with the phases " + keptWith.phases()
                                    + (keptWith.sinkhole() ? " and" : " and without")
                                    + " the sinkhole, unlike the policy. Choose the same, or review again.")
                    .onCommandLine(
                            "It was not kept with " + PhaseChoice.of(policy).options()
                                    + ". To read it as it was kept, give " + keptWith.options() + ".");
        }
    }

    private static void requireSame(Path directory, String side, String kept, ProjectFiles files) {
        if (!kept.equals(files.fingerprint())) {
            throw new BehaviorLockException(
                    FailureReason.BAD_EVIDENCE,
                    "The review in " + directory + " is stale: its " + side + " was " + kept + ", and " + files.label()
                            + " is " + files.fingerprint() + ". Review again.");
        }
    }

    @Override
    public InstallPlatform host() {
        return index.host();
    }

    @Override
    public ReviewGeneration generation() {
        return index.generation();
    }

    @Override
    public Supplier<List<Publication>> publications(List<Publication> unknown, Deadline deadline) {
        return () -> unknown.stream()
                .flatMap(asked -> index.publications().stream()
                        .filter(asked::isOfSameUpdate)
                        .limit(1))
                .toList();
    }

    @Override
    public TarballFacts facts(LockedPackage locked) {
        return answer(index.tarballs(), KeptReview.key(locked), "the tarball of " + locked.label())
                .toIgnoringUnknown(TarballFacts.class);
    }

    @Override
    public Observed observe(LockedTree tree, Phase phase, @Nullable OtherVersion otherVersion) {
        String key = KeptReview.key(tree, phase, otherVersion);
        LockedPackage subject = Objects.requireNonNull(tree.packages().get(tree.subject()));
        String what = "the " + phase.id() + " phase of " + subject.label();
        // Where a run failed or time ran out, a phase can have been chosen and have left no profile.
        if (!keptWith.phases().contains(phase)
                && index.stopped().isEmpty()
                && verified.size() == index.observations().size()) {
            keptOtherwise = true;
        }
        answer(index.observations(), key, what);
        Observed observation = Objects.requireNonNull(verified.get(key));
        Capture capture = observation.profile().capture();
        // A profile can be intact and yet be that of another tree, or of a run that saw less.
        boolean fits = capture.phase().equals(phase)
                && capture.provenance() == provenance
                && (capture.steps().isEmpty() || capture.network().equals("sinkhole") == policy.sinkhole())
                && capture.experiment().equals(Experiments.digests(policy, phase))
                && tree.packages().entrySet().stream()
                        .allMatch(placed -> holds(capture, placed.getKey(), placed.getValue()))
                && capture.subject().version().equals(subject.version())
                && capture.subject().name().equals(subject.name());
        if (!fits) {
            if (!capture.steps().isEmpty() && keptWith.sinkhole() != policy.sinkhole()) {
                keptOtherwise = true;
            }
            throw new BehaviorLockException(
                    FailureReason.BAD_EVIDENCE,
                    "the kept profile " + key + " is not that of " + what + " under this policy");
        }
        return observation;
    }

    private boolean holds(Capture capture, String location, LockedPackage locked) {
        Optional<String> integrity = Optional.of(facts(locked).integrity());
        String directory = capture.work().orElse("") + "/" + location;
        return capture.packages().stream()
                .anyMatch(installed -> installed.directory().equals(directory)
                        && installed.integrity().equals(integrity));
    }

    private JsonValue answer(Map<String, Object> answers, String key, String what) {
        if (!(answers.get(key) instanceof JsonValue answer)) {
            throw index.stopped()
                    .<BehaviorLockException>map(Deadline::failure)
                    .orElseGet(() ->
                            new BehaviorLockException(FailureReason.BAD_EVIDENCE, "the kept review lacks " + what));
        }
        if (answer.find("error").isPresent()) {
            KeptReview.KeptFailure failure = answer.toIgnoringUnknown(KeptReview.KeptFailure.class);
            throw new BehaviorLockException(
                    failure.failureReason().orElse(FailureReason.INCOMPLETE_RUN), failure.error());
        }
        return answer;
    }
}
