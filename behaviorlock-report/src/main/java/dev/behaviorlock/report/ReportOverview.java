package dev.behaviorlock.report;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.isolation.EnforcementReport;
import dev.behaviorlock.api.isolation.Tool;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.phase.ExerciseStep;
import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.api.phase.Traces;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Provenance;
import dev.behaviorlock.api.profile.Sequence;
import dev.behaviorlock.api.profile.StepRecord;
import dev.behaviorlock.api.profile.Verification;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Says what a report is about and what it rests on. */
final class ReportOverview {
    static Phrase title(Report report) {
        if (report.title().isPresent()) {
            Phrase title = NoticeWording.phrase(report.title().get());
            return isOfPackage(report) ? title.asName() : title;
        }
        if (!isOnePair(report)) {
            return Phrase.of("Dependency changes");
        }
        Stream<String> sides = Stream.concat(baselines(report).stream(), candidates(report).stream());
        return Phrase.join(" -> ", sides.map(Phrase::quote).toList()).asName();
    }

    /** Returns whether its title names one package, so that any rows are that package's dependencies and not a project's. */
    static boolean isOfPackage(Report report) {
        return report.title()
                .filter(title -> title.is(NoticeKind.TITLE_PAIR) || title.is(NoticeKind.TITLE_PACKAGE))
                .isPresent();
    }

    /** Returns the comparisons of the package that the report is about, without its dependencies'. A review has none. */
    static List<Comparison> ofSubject(Report report) {
        List<Comparison> all = report.comparisons();
        if (isOfPackage(report)) {
            return all.stream()
                    .filter(each -> each.candidate()
                            .subject()
                            .equals(all.get(0).candidate().subject()))
                    .toList();
        }
        return isOnePair(report) ? all : List.of();
    }

    /** Returns whether the report is about two versions of one package, in one phase or several. */
    static boolean isOnePair(Report report) {
        return report.packages().isEmpty()
                && candidates(report).size() == 1
                && baselines(report).size() <= 1;
    }

    private static List<String> baselines(Report report) {
        return subjects(report.comparisons().stream().flatMap(comparison -> comparison.baseline().stream()));
    }

    static List<String> candidates(Report report) {
        return subjects(report.comparisons().stream().map(Comparison::candidate));
    }

    private static List<String> subjects(Stream<Profile> profiles) {
        return profiles.map(profile -> profile.subject().toString()).distinct().toList();
    }

    static List<Phase> phases(Report report) {
        return report.comparisons().stream().map(Comparison::phase).distinct().toList();
    }

    /** Returns the comparisons that rest on more than manifests. */
    static List<Comparison> runs(Report report) {
        return report.comparisons().stream().filter(each -> !isStatic(each)).toList();
    }

    private static boolean isStatic(Comparison comparison) {
        return comparison.candidate().capture().provenance() == Provenance.STATIC;
    }

    /** A review's list of packages says enough about a manifest in which nothing stood out. */
    static List<Comparison> explained(Report report) {
        return report.comparisons().stream()
                .filter(comparison -> report.packages().isEmpty()
                        || !isStatic(comparison)
                        || comparison.added().stream().anyMatch(finding -> finding.reviewLevel() != ReviewLevel.LOW))
                .toList();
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
    static Map<Phrase, List<Phrase>> observed(Report report) {
        boolean onePair = isOnePair(report);
        Map<Phrase, List<Phrase>> settings = new LinkedHashMap<>();
        // Comparisons that passed the same checks say so once.
        Map<Phrase, Set<Phrase>> verified = new LinkedHashMap<>();
        for (Comparison comparison : explained(report)) {
            Phrase setting = setting(comparison);
            List<Phrase> lines = settings.computeIfAbsent(setting, key -> new ArrayList<>());
            List<Phrase> now = steps(comparison.candidate());
            List<Phrase> before =
                    onePair ? comparison.baseline().map(ReportOverview::steps).orElse(List.of()) : List.of();
            before.stream().filter(step -> !now.contains(step)).forEach(step -> lines.add(Phrase.of("old: {}", step)));
            for (Phrase step : now) {
                lines.add(
                        onePair
                                ? Phrase.of(before.contains(step) ? "both: {}" : "new: {}", step)
                                : Phrase.of("{}: {}", comparison.candidate().subject(), step));
            }
            verified.computeIfAbsent(setting, key -> new LinkedHashSet<>()).addAll(verification(comparison, onePair));
        }
        verified.forEach((setting, lines) ->
                Objects.requireNonNull(settings.get(setting)).addAll(lines));
        return settings;
    }

    private static Phrase setting(Comparison comparison) {
        Capture capture = comparison.candidate().capture();
        if (capture.provenance() == Provenance.STATIC) {
            return Phrase.of("static inspection of manifests and tarballs; behavior was not observed");
        }
        if (capture.provenance() == Provenance.EXTERNAL_UNVERIFIED) {
            return Phrase.of("supplied traces (external-unverified), made outside any backend of BehaviorLock");
        }
        Optional<Capture> old = comparison.baseline().map(Profile::capture);
        List<Phrase> parts = new ArrayList<>(List.of(Phrase.of("{} phase", capture.phase())));
        backend(capture)
                .or(() -> old.flatMap(ReportOverview::backend))
                .ifPresent(backend -> parts.add(Phrase.of("backend {}", backend)));
        if (!Traces.ranSomething(comparison.candidate())
                && comparison.baseline().filter(Traces::ranSomething).isEmpty()) {
            parts.add(Phrase.of("with nothing to run"));
        } else {
            parts.add(
                    capture.network().equals("none")
                            ? Phrase.of("offline")
                            : Phrase.of("network {}", capture.network()));
            capture.toolchain().map(ReportOverview::platform).ifPresent(parts::add);
        }
        return Phrase.join(", ", parts);
    }

    private static Phrase platform(Toolchain toolchain) {
        Tool node = toolchain.tools().get("node");
        return node == null || node.version().isEmpty()
                ? Phrase.quote(toolchain.architecture())
                : Phrase.of("Node {}, {}", node.version(), toolchain.architecture());
    }

    /** Failed steps come first, since a long list is cut. */
    private static List<Phrase> steps(Profile profile) {
        Capture capture = profile.capture();
        if (isUndivided(profile)) {
            return List.of(Phrase.count(profile.coverage().calls(), "system call"));
        }
        if (capture.provenance() == Provenance.STATIC) {
            // A package that is its own outside source and has no digest is known from a lockfile's entry alone.
            long read = capture.packages().stream()
                    .filter(installed -> installed.integrity().isPresent()
                            || !installed.externalSources().containsKey(installed.name()))
                    .count();
            return List.of(
                    read == 0
                            ? Phrase.of("only the lockfile was read")
                            : Phrase.of("{} inspected", Phrase.count(read, "package")));
        }
        List<Phrase> lines = new ArrayList<>();
        for (StepRecord step : shownSteps(capture)
                .sorted(Comparator.comparing(one -> !failed(one)))
                .toList()) {
            if (PhaseDefinition.exercisesCode(capture.phase())
                    && ExerciseStep.parse(step.script()).isDriven()) {
                lines.add(Phrase.of("step {} {}", step.script(), ending(step)));
                continue;
            }
            Phrase line = Phrase.of(
                    "{} {}", Phrase.of("{} {}", step.owner(), step.script()).asName(), ending(step));
            lines.add(step.text().isEmpty() ? line : Phrase.of("{}: {}", line, step.text()));
        }
        if (!Traces.ranSomething(profile)) {
            lines.add(PhaseDefinition.find(capture.phase())
                    .map(phase -> NoticeWording.phrase(phase.emptyRun()))
                    .orElse(Phrase.of("nothing was run")));
        }
        return lines;
    }

    private static Phrase ending(StepRecord step) {
        if (step.signal().isPresent()) {
            return Phrase.of("was killed ({})", step.signal().get());
        }
        return step.exitCode()
                .map(code -> code == 0 ? Phrase.of("succeeded") : Phrase.of("failed (exit {})", code))
                .orElse(Phrase.of(step.rootPid() == 0 ? "never started" : "did not end"));
    }

    private static List<Phrase> verification(Comparison comparison, boolean onePair) {
        Optional<Phrase> before = comparison.baselineVerification().map(ReportOverview::checks);
        Optional<Phrase> now = comparison.candidateVerification().map(ReportOverview::checks);
        if (now.isPresent() && (before.equals(now) || comparison.baseline().isEmpty())) {
            return List.of(Phrase.of(onePair && before.isPresent() ? "both profiles: {}" : "profiles: {}", now.get()));
        }
        return Stream.concat(
                        before.map(checks -> Phrase.of("old profile: {}", checks)).stream(),
                        now.map(checks -> Phrase.of("new profile: {}", checks)).stream())
                .map(line -> onePair
                        ? line
                        : Phrase.of("{}: {}", comparison.candidate().subject(), line))
                .toList();
    }

    private static Phrase checks(Verification checks) {
        String intact = checks.intact() ? "intact" : "not checked to be intact";
        String replayed = checks.replayed() ? "replayed" : "not replayed";
        Phrase signed = checks.signer()
                .map(key -> Phrase.of("signed by {}", key))
                .orElse(Phrase.of("not signed by a trusted key"));
        return Phrase.of(
                intact + ", " + (checks.rederived() ? "derived again from its evidence" : replayed) + ", {}", signed);
    }

    /** Returns each added sequence as its owner and its acts in order. Without the old side, none is known to be new. */
    static List<Phrase> sequences(Report report) {
        List<Phrase> lines = new ArrayList<>();
        for (Comparison comparison : report.comparisons()) {
            if (comparison.addedSequences().isEmpty() || comparison.baselineSkipped()) {
                continue;
            }
            Map<Digest, Behavior> behaviors = new HashMap<>();
            comparison.candidate().behaviors().forEach(behavior -> behaviors.put(behavior.id(), behavior));
            for (Sequence sequence : comparison.addedSequences()) {
                List<Phrase> acts = sequence.behaviorIds().stream()
                        .map(behaviors::get)
                        .filter(Objects::nonNull)
                        .map(behavior ->
                                Phrase.quote(FindingWording.step(behavior)).shorten(60))
                        .toList();
                lines.add(Phrase.of("{}: {}", sequence.owner(), Phrase.join(", then ", acts)));
            }
        }
        return lines.stream().distinct().toList();
    }
}
