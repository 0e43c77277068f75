package dev.behaviorlock.report;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.isolation.EnforcementReport;
import dev.behaviorlock.api.isolation.Tool;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.api.phase.Traces;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.BehaviorType;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Provenance;
import dev.behaviorlock.api.profile.Sequence;
import dev.behaviorlock.api.profile.StepRecord;
import dev.behaviorlock.api.profile.Verification;
import dev.behaviorlock.api.report.ChangeStatus;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.PackageChange;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says what a report is about and what it rests on. No result is escaped yet. */
final class Overview {
    private static final int NAMED_SUBJECTS = 3;

    private Overview() {}

    static String title(Report report) {
        if (!report.title().isEmpty()) {
            return report.title();
        }
        return isOnePair(report) ? pair(report.comparisons().get(0)) : "Dependency changes";
    }

    /** Returns whether the report is about two versions of one package, in one phase or several. */
    static boolean isOnePair(Report report) {
        return report.packages().isEmpty()
                && report.comparisons().stream().map(Overview::pair).distinct().count() == 1;
    }

    static String pair(Comparison comparison) {
        return comparison.baseline().map(old -> old.subject() + " -> ").orElse("")
                + comparison.candidate().subject();
    }

    static List<Phase> phases(Report report) {
        return report.comparisons().stream().map(Comparison::phase).distinct().toList();
    }

    /** Returns the comparisons that rest on more than manifests. */
    static List<Comparison> runs(Report report) {
        return report.comparisons().stream()
                .filter(comparison -> !isStatic(comparison))
                .toList();
    }

    private static boolean isStatic(Comparison comparison) {
        return comparison.candidate().capture().provenance() == Provenance.STATIC;
    }

    /** A review's list of packages says enough about a manifest in which nothing stood out. */
    private static List<Comparison> explained(Report report) {
        return report.comparisons().stream()
                .filter(comparison -> report.packages().isEmpty()
                        || !isStatic(comparison)
                        || comparison.added().stream().anyMatch(finding -> finding.reviewLevel() != ReviewLevel.LOW))
                .toList();
    }

    static boolean ranSomething(Profile profile) {
        return isUndivided(profile) || shownSteps(profile.capture()).anyMatch(StepRecord::observed);
    }

    /** Returns whether another program made the trace, so that nothing divides it into steps. */
    private static boolean isUndivided(Profile profile) {
        return profile.capture().provenance() == Provenance.EXTERNAL_UNVERIFIED || Traces.isUndivided(profile);
    }

    /** Returns the steps that a reader cares for: those that were observed, and any that failed to prepare them. */
    static Stream<StepRecord> shownSteps(Capture capture) {
        return capture.lacksEntryPoint()
                ? Stream.empty()
                : capture.steps().stream().filter(step -> (step.observed() && !step.idle()) || failed(step));
    }

    static boolean failed(StepRecord step) {
        return step.signal().isPresent() || step.exitCode().orElse(0) != 0;
    }

    static Optional<String> backend(Capture capture) {
        return capture.toolchain()
                .map(Toolchain::backend)
                .or(() -> capture.enforcement().map(EnforcementReport::backend));
    }

    /** Returns what was observed: under each way of observing, a line for each step and each check. */
    static Map<String, List<String>> observed(Report report) {
        boolean onePair = isOnePair(report);
        Map<String, List<String>> settings = new LinkedHashMap<>();
        for (Comparison comparison : explained(report)) {
            List<String> lines = settings.computeIfAbsent(setting(comparison), key -> new ArrayList<>());
            String prefix = comparison.candidate().subject() + ": ";
            List<String> now = steps(comparison.candidate());
            List<String> before =
                    onePair ? comparison.baseline().map(Overview::steps).orElse(List.of()) : List.of();
            before.stream().filter(step -> !now.contains(step)).forEach(step -> lines.add("old: " + step));
            for (String step : now) {
                lines.add((onePair ? (before.contains(step) ? "both: " : "new: ") : prefix) + step);
            }
        }
        // Comparisons that passed the same checks say so once.
        Map<String, Set<String>> verified = new LinkedHashMap<>();
        for (Comparison comparison : explained(report)) {
            verified.computeIfAbsent(setting(comparison), key -> new LinkedHashSet<>())
                    .addAll(verification(comparison, onePair));
        }
        verified.forEach((setting, lines) ->
                Objects.requireNonNull(settings.get(setting)).addAll(lines));
        return settings;
    }

    private static String setting(Comparison comparison) {
        Capture capture = comparison.candidate().capture();
        if (capture.provenance() == Provenance.STATIC) {
            return "static inspection of manifests and tarballs; behavior was not observed";
        }
        if (capture.provenance() == Provenance.EXTERNAL_UNVERIFIED) {
            return "supplied traces (external-unverified), made outside any backend of BehaviorLock";
        }
        Optional<Capture> old = comparison.baseline().map(Profile::capture);
        String backend =
                backend(capture).or(() -> old.flatMap(Overview::backend)).orElse("");
        String phase = capture.phase().id() + " phase";
        if (!ranSomething(comparison.candidate())
                && comparison.baseline().filter(Overview::ranSomething).isEmpty()) {
            return phase + (backend.isEmpty() ? "" : ", backend " + backend) + ", with nothing to run";
        }
        String network = capture.network().equals("none") ? "offline" : "network " + capture.network();
        return phase + ", backend " + (backend.isEmpty() ? "unknown" : backend) + ", " + network
                + capture.toolchain().map(Overview::platform).orElse("");
    }

    private static String platform(Toolchain toolchain) {
        Tool node = toolchain.tools().get("node");
        return (node == null || node.version().isEmpty() ? "" : ", Node " + node.version()) + ", "
                + toolchain.architecture();
    }

    /** Failed steps come first, since a long list is cut. */
    private static List<String> steps(Profile profile) {
        Capture capture = profile.capture();
        if (isUndivided(profile)) {
            return List.of(Wording.count(profile.coverage().calls(), "system call"));
        }
        if (capture.provenance() == Provenance.STATIC) {
            return List.of(Wording.count(capture.packages().size(), "package") + " inspected");
        }
        List<String> lines = new ArrayList<>();
        shownSteps(capture)
                .sorted(Comparator.comparing(step -> !failed(step)))
                .forEach(step -> lines.add(step.owner() + " " + step.script() + " " + ending(step)
                        + (step.text().isEmpty() ? "" : ": " + step.text())));
        if (!ranSomething(profile)) {
            lines.add(PhaseDefinition.find(capture.phase())
                    .map(PhaseDefinition::emptyRun)
                    .orElse("nothing was run"));
        }
        return lines;
    }

    static String ending(StepRecord step) {
        if (step.signal().isPresent()) {
            return "was killed (" + step.signal().get() + ")";
        }
        return step.exitCode()
                .map(code -> code == 0 ? "succeeded" : "failed (exit " + code + ")")
                .orElse(step.rootPid() == 0 ? "never started" : "did not end");
    }

    private static List<String> verification(Comparison comparison, boolean onePair) {
        Optional<String> before = comparison.baselineVerification().map(Overview::checks);
        Optional<String> now = comparison.candidateVerification().map(Overview::checks);
        if (now.isPresent() && (before.equals(now) || comparison.baseline().isEmpty())) {
            return List.of((onePair && before.isPresent() ? "both profiles: " : "profiles: ") + now.get());
        }
        String prefix = onePair ? "" : comparison.candidate().subject() + ": ";
        return Stream.concat(
                        before.map(checks -> prefix + "old profile: " + checks).stream(),
                        now.map(checks -> prefix + "new profile: " + checks).stream())
                .toList();
    }

    private static String checks(Verification verification) {
        return (verification.intact() ? "intact" : "not checked to be intact") + ", "
                + (verification.rederived()
                        ? "derived again from its evidence"
                        : verification.replayed() ? "replayed" : "not replayed")
                + ", " + verification.signer().map(key -> "signed by " + key).orElse("not signed by a trusted key");
    }

    /** Returns each limitation once. One that holds for only some comparisons names them. */
    static List<String> limitations(Report report) {
        boolean onePair = isOnePair(report);
        Map<String, Set<String>> holders = new LinkedHashMap<>();
        Set<String> all = new HashSet<>();
        for (Comparison comparison : explained(report)) {
            String label = onePair
                    ? comparison.phase().id()
                    : comparison.candidate().subject().toString();
            all.add(label);
            for (String sentence : comparison.limitations()) {
                holders.computeIfAbsent(sentence, key -> new LinkedHashSet<>()).add(label);
            }
        }
        List<String> sentences = new ArrayList<>();
        for (PackageChange change : report.packages()) {
            if (change.status() == ChangeStatus.FAILED) {
                sentences.add(Accounts.change(change) + " could not be observed: " + change.detail());
            }
        }
        holders.forEach((sentence, labels) -> sentences.add(
                labels.size() == all.size() && (onePair || all.size() > 1)
                        ? sentence
                        : sentence + " (" + Wording.some(List.copyOf(labels), NAMED_SUBJECTS) + ")"));
        return sentences;
    }

    /** Returns each added sequence as its owner and its acts in order. */
    static List<String> sequences(Report report) {
        List<String> lines = new ArrayList<>();
        for (Comparison comparison : report.comparisons()) {
            if (comparison.addedSequences().isEmpty()) {
                continue;
            }
            Map<Digest, Behavior> behaviors = new HashMap<>();
            comparison.candidate().behaviors().forEach(behavior -> behaviors.put(behavior.id(), behavior));
            for (Sequence sequence : comparison.addedSequences()) {
                lines.add(sequence.owner() + ": "
                        + sequence.behaviorIds().stream()
                                .map(behaviors::get)
                                .filter(Objects::nonNull)
                                .map(behavior -> Wording.shorten(Wording.step(behavior), 60))
                                .collect(Collectors.joining(", then ")));
            }
        }
        return lines;
    }

    /** Returns what only the old side did, install scripts first. */
    static List<Behavior> removed(Report report) {
        return report.comparisons().stream()
                .flatMap(comparison -> comparison.removed().stream())
                .sorted(Comparator.comparing(behavior -> !behavior.type().equals(BehaviorType.PACKAGE_SCRIPT)))
                .toList();
    }
}
