package dev.behaviorlock.rules;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.phase.ExerciseStep;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Signal;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.report.RuleId;
import dev.behaviorlock.api.report.Waiver;
import java.util.ArrayList;
import java.util.Collections;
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
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Compares two profiles once: judges each act by the rules, and sorts it into what is added and what is unchanged. */
final class ProfileDiff {
    private static final Comparator<Finding> ORDER = Comparator.comparing(Finding::reviewLevel)
            .reversed()
            .thenComparing(finding -> finding.behavior().owner())
            .thenComparing(Finding::ruleId)
            .thenComparing(finding -> finding.behavior().target());

    /** What the baseline must hold for a match not to be new. */
    private record Fact(Digest behavior, RuleId rule, boolean cooperative, List<String> detail) {}

    /** The occurrences of one behavior that have these in common make one finding. */
    private record Judgement(Digest behavior, Rule rule, ReviewLevel level, Optional<Waiver> waiver) {}

    private final List<Rule> rules;
    private final ExerciseLevels levels;
    private final Waivers waivers;
    private final @Nullable Profile baseline;
    private final Profile candidate;
    /** With the steps in which the baseline showed each. */
    private final Map<Fact, Set<ExerciseStep>> known = new HashMap<>();

    private final Set<List<String>> knownSecrets = new HashSet<>();
    private final Map<Judgement, List<JudgedAct>> added = new LinkedHashMap<>();
    private final Map<Judgement, List<JudgedAct>> unchanged = new LinkedHashMap<>();
    private final Set<Notice> notes = new LinkedHashSet<>();

    ProfileDiff(
            List<Rule> rules, ExerciseLevels levels, Waivers waivers, @Nullable Profile baseline, Profile candidate) {
        this.rules = rules;
        this.levels = levels;
        this.waivers = waivers;
        this.baseline = baseline;
        this.candidate = candidate;
    }

    Comparison find() {
        Comparison.Builder comparison = Comparison.builder().baseline(baseline).candidate(candidate);
        if (baseline == null) {
            for (JudgedAct act : new ObservedRun(candidate, candidate.behaviors(), null).acts()) {
                record(added, act, matches(act));
            }
            comparison.addedSequences(candidate.sequences());
        } else {
            compare(new RenamedBaseline(baseline, candidate.subject().name()), comparison);
        }
        List<Notice> limitations = new ArrayList<>(Limitations.of(baseline, candidate));
        limitations.addAll(notes);
        limitations.addAll(waivers.expiryNotes());
        return comparison
                .added(findings(added, false))
                .unchanged(findings(unchanged, true))
                .limitations(limitations)
                .build();
    }

    private void compare(RenamedBaseline old, Comparison.Builder comparison) {
        ObservedRun before = new ObservedRun(old.profile(), old.behaviors(), null);
        List<Behavior> behaviors = new ArrayList<>(candidate.behaviors());
        behaviors.addAll(CaptureChanges.between(old.profile(), candidate, old::owner));
        ObservedRun now = new ObservedRun(candidate, behaviors, before);
        SecretReaders readers = new SecretReaders(before);
        for (JudgedAct act : before.acts()) {
            if (act.has("cut") || !now.has(act.id())) {
                continue;
            }
            for (Rule rule : matches(act)) {
                facts(act, rule)
                        .forEach(fact -> known.computeIfAbsent(fact, key -> new HashSet<>())
                                .add(act.step()));
                if (StandardRules.concernsSecret(rule.id())) {
                    readers.earlier(act, now);
                    knownSecrets.add(SecretReaders.secret(act));
                }
            }
        }
        List<JudgedAct> renamed = new ArrayList<>();
        for (JudgedAct act : now.acts()) {
            List<Rule> matches = matches(act);
            List<Rule> fresh = matches.stream().filter(rule -> isNew(act, rule)).toList();
            SecretReaders.Relation relation = fresh.size() == 1 && isKnownButForProgram(act, fresh.get(0))
                    ? readers.relation(act)
                    : SecretReaders.Relation.UNRELATED;
            if (fresh.isEmpty() || relation == SecretReaders.Relation.REBUILT) {
                recordUnchanged(act, matches);
            } else if (relation == SecretReaders.Relation.RENAMED) {
                renamed.add(act);
            } else {
                recordAdded(act, fresh);
            }
        }
        settleRenames(renamed);
        comparison
                .removed(old.without(now))
                .addedSequences(old.sequencesOnlyIn(candidate))
                .removedSequences(old.sequencesMissingFrom(candidate));
    }

    /** A rename is taken on trust only where the owner began nothing else that is worth a look. */
    private void settleRenames(List<JudgedAct> renamed) {
        Set<RuleId> ofRenaming = Set.of(StandardRules.CHANGED_SCRIPT, StandardRules.NEW_ARGUMENTS);
        Set<String> changedOwners = new HashSet<>();
        added.forEach((judgement, acts) -> {
            if (judgement.level().reaches(ReviewLevel.MEDIUM)
                    && !ofRenaming.contains(judgement.rule().id())) {
                changedOwners.add(acts.get(0).owner());
            }
        });
        for (JudgedAct act : renamed) {
            if (changedOwners.contains(act.owner())) {
                recordAdded(act, matches(act));
            } else {
                recordUnchanged(act, matches(act));
                notes.add(NoticeKind.PROGRAM_RENAMED.of(
                        act.owner(), act.occurrence().program()));
            }
        }
    }

    private List<Rule> matches(JudgedAct act) {
        List<Rule> matches = rules.stream().filter(rule -> rule.matches(act)).toList();
        // The catch-all rule matches every act, and counts only when it is alone.
        return matches.size() == 1
                ? matches
                : matches.stream()
                        .filter(rule -> !rule.id().equals(StandardRules.OTHER))
                        .toList();
    }

    private boolean isNew(JudgedAct act, Rule rule) {
        return equalsNothing(act, rule)
                || act.startsFurtherProgram()
                || facts(act, rule).stream()
                        .map(fact -> known.getOrDefault(fact, Set.of()))
                        .anyMatch(steps -> steps.stream().noneMatch(before -> before.excuses(act.step())));
    }

    private static boolean isKnownButForProgram(JudgedAct act, Rule rule) {
        return StandardRules.concernsSecret(rule.id()) && !equalsNothing(act, rule);
    }

    /** What was cut off, or what did not fit among the occurrences of a secret, may be anything. */
    private static boolean equalsNothing(JudgedAct act, Rule rule) {
        return act.has("cut") || (act.has("overflow") && StandardRules.concernsSecret(rule.id()));
    }

    private static List<Fact> facts(JudgedAct act, Rule rule) {
        boolean cooperative = act.behavior().signal() == Signal.COOPERATIVE;
        if (rule.id().equals(StandardRules.DECOY)) {
            return act.behavior().decoys().stream()
                    .map(decoy -> new Fact(act.id(), rule.id(), cooperative, List.of(decoy)))
                    .toList();
        }
        List<String> detail = new ArrayList<>();
        if (StandardRules.concernsSecret(rule.id())) {
            detail.addAll(SecretReaders.secret(act));
            detail.add(act.occurrence().program());
        }
        return List.of(new Fact(act.id(), rule.id(), cooperative, detail));
    }

    private void recordAdded(JudgedAct act, List<Rule> matches) {
        record(added, act, matches);
        if (matches.stream().anyMatch(rule -> isKnownButForProgram(act, rule))
                && knownSecrets.contains(SecretReaders.secret(act))) {
            notes.add(NoticeKind.SECRET_USED_BY_OTHER_PROGRAM.of(act.owner(), act.target()));
        }
    }

    private void recordUnchanged(JudgedAct act, List<Rule> matches) {
        if (matches.stream().anyMatch(rule -> levels.of(act, rule).reaches(ReviewLevel.HIGH))) {
            record(unchanged, act, matches);
        }
    }

    /** The highest rule wins. Among equals, one that is not waived does, and then the later and more specific one. */
    private void record(Map<Judgement, List<JudgedAct>> into, JudgedAct act, List<Rule> matches) {
        List<ReviewLevel> given =
                matches.stream().map(rule -> levels.of(act, rule)).toList();
        ReviewLevel level = Collections.max(given);
        Judgement best = null;
        for (int i = 0; i < matches.size(); i++) {
            if (given.get(i) == level) {
                Optional<Waiver> waiver = waivers.find(act, matches.get(i).id());
                if (best == null || waiver.isEmpty() || best.waiver().isPresent()) {
                    best = new Judgement(act.id(), matches.get(i), level, waiver);
                }
            }
        }
        into.computeIfAbsent(Objects.requireNonNull(best), key -> new ArrayList<>())
                .add(act);
    }

    private List<Finding> findings(Map<Judgement, List<JudgedAct>> judged, boolean onBothSides) {
        List<Finding> findings = new ArrayList<>();
        Map<List<Object>, ReviewLevel> highest = new HashMap<>();
        judged.keySet()
                .forEach(judgement -> highest.merge(
                        List.of(judgement.behavior(), judgement.rule().id()),
                        judgement.level(),
                        BinaryOperator.maxBy(Comparator.naturalOrder())));
        judged.forEach((judgement, acts) -> {
            Rule rule = judgement.rule();
            // Steps that are judged differently can show the same act. It is reported once, at its highest.
            if (acts.get(0).run().isExercised()
                    && highest.get(List.of(judgement.behavior(), rule.id())) != judgement.level()) {
                return;
            }
            // The first spelling of a command line stands for all, since it shows what was really run.
            Behavior behavior = acts.get(0).behavior().toBuilder()
                    .target(acts.get(0).folded().target())
                    .occurrences(acts.stream()
                            .filter(act -> !act.behavior().occurrences().isEmpty())
                            .map(JudgedAct::occurrence)
                            .toList())
                    .build();
            boolean keptScript = onBothSides && rule.id().equals(StandardRules.NEW_SCRIPT);
            findings.add(Finding.builder()
                    .reviewLevel(judgement.level())
                    .ruleId(rule.id())
                    .reason(keptScript ? "Both versions have this install script" : rule.description())
                    .techniques(rule.techniques())
                    .behavior(behavior)
                    .phase(candidate.capture().phase())
                    .waiver(judgement.waiver().orElse(null))
                    .build());
        });
        findings.sort(ORDER);
        return findings;
    }
}
