package dev.behaviorlock.common.findings;

import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.BehaviorType;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.ReviewLevel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Findings that are one act: a request with its look-up and connection, a write with its truncation and mode, binding and listening, the writes that fill a directory, or the same
 * thing done in several phases or under several personas. A critical finding only ever joins its own repetition.
 *
 * @param findings the one that stands for the act, and then its parts, of which none has a higher level
 * @param directory the directory that is filled, if that is the act
 */
public record Act(List<Finding> findings, Optional<String> directory) {
    /** The operations on a file or a socket that others on the same target belong to. */
    private static final Map<String, Set<String>> PARTS =
            Map.of("write", Set.of("chmod", "truncate"), "mkdir", Set.of("chmod"), "bind", Set.of("listen"));

    private static final int FEWEST_FILES_OF_A_COPY = 5;
    private static final Set<String> OPERATIONS_OF_A_COPY = Set.of("write", "mkdir", "chmod", "truncate");

    /** Returns the acts, the highest level first. Low findings are only counted, so each stays by itself. */
    public static List<Act> of(List<Finding> findings) {
        Map<Object, Finding> wholes = new HashMap<>();
        List<Act> acts = new ArrayList<>();
        for (Finding finding : findings) {
            acts.add(new Act(List.of(finding), Optional.empty()));
            if (finding.behavior().type().equals(BehaviorType.NETWORK_REQUEST) && !isLow(finding)) {
                wholes.putIfAbsent(List.of(owner(finding), target(finding)), finding);
                wholes.putIfAbsent(List.of(owner(finding), target(finding).replaceFirst(":[0-9]+$", "")), finding);
            } else if (isWhole(finding) && !isLow(finding)) {
                wholes.putIfAbsent(List.of(owner(finding), target(finding)), finding);
            }
        }
        List<Act> once = merged(acts, finding -> key(finding, finding.behavior().id()), Act::joined);
        List<Act> withParts = merged(once, finding -> wholeOf(finding, wholes), Act::joined);
        List<Act> withPersonas = merged(withParts, Act::placeKey, Act::joinedIfOneForEachPersona);
        return merged(withPersonas, Act::copyKey, Act::joinedIfCopy).stream()
                .sorted(Comparator.comparing((Act act) -> act.first().reviewLevel())
                        .reversed())
                .toList();
    }

    private static List<Act> merged(List<Act> acts, Function<Finding, Object> key, UnaryOperator<List<Act>> join) {
        Map<Object, List<Act>> groups = new LinkedHashMap<>();
        for (Act act : acts) {
            Object group = isLow(act.first()) ? new Object() : key.apply(act.first());
            groups.computeIfAbsent(group, absent -> new ArrayList<>()).add(act);
        }
        return groups.values().stream().map(join).flatMap(List::stream).toList();
    }

    /** Only findings of one package that are all open, or all excused in one way, belong together. */
    private static Object owner(Finding finding) {
        return List.of(
                finding.behavior().owner(), finding.location(), finding.waiver().isPresent(), finding.acceptance());
    }

    private static Object key(Finding finding, Object... shared) {
        return List.of(owner(finding), finding.ruleId(), finding.reviewLevel(), List.of(shared));
    }

    /** Returns the request or write that a finding is a part of, and else the finding itself. */
    private static Finding wholeOf(Finding finding, Map<Object, Finding> wholes) {
        Finding whole = wholes.getOrDefault(List.of(owner(finding), target(finding)), finding);
        boolean isPart = leadsTo(finding, target(finding), target(whole))
                || (!isCritical(finding)
                        && PARTS.getOrDefault(whole.behavior().operation(), Set.of())
                                .contains(finding.behavior().operation()));
        return isPart && whole.reviewLevel().reaches(finding.reviewLevel()) ? whole : finding;
    }

    /** Returns whether a finding is just the look-up or the connection that a request to {@code host:port} needs. */
    public static boolean leadsTo(Finding finding, String target, String address) {
        Behavior behavior = finding.behavior();
        boolean isLookUp = behavior.type().equals(BehaviorType.NETWORK_DNS) && address.startsWith(target + ":");
        boolean isConnection = behavior.type().equals(BehaviorType.NETWORK_CONNECT) && address.equals(target);
        return (isLookUp || isConnection) && !isCritical(finding);
    }

    /** Returns whether a finding writes in a directory, or makes one of the directories above it. */
    public static boolean fills(Finding finding, String target, String directory) {
        boolean isParent = finding.behavior().operation().equals("mkdir") && directory.startsWith(target + "/");
        return mayBeCopying(finding) && (isParent || (target + "/").startsWith(directory + "/"));
    }

    private static boolean mayBeCopying(Finding finding) {
        return OPERATIONS_OF_A_COPY.contains(finding.behavior().operation())
                && !isCritical(finding)
                && !finding.behavior().traits().contains("cut");
    }

    /** A copy has one cause, and stays within one directory below a root such as {@code $HOME}. */
    private static Object copyKey(Finding finding) {
        String top = target(finding).replaceFirst("(?s)^(/?[^/]+/[^/]+)/.*", "$1");
        return mayBeCopying(finding) ? key(finding, finding.trigger(), top) : finding;
    }

    /** Joins the writes if they are many. Their directory is the deepest that holds every file. */
    private static List<Act> joinedIfCopy(List<Act> writes) {
        List<String> files = writes.stream()
                .filter(act -> act.first().behavior().operation().equals("write"))
                .map(act -> target(act.first()))
                .toList();
        if (files.size() < FEWEST_FILES_OF_A_COPY) {
            return writes;
        }
        String directory = files.stream().reduce(files.get(0), Act::commonDirectory);
        Predicate<Finding> isInside = finding -> fills(finding, target(finding), directory);
        List<Finding> all = joined(writes).get(0).findings();
        Act copy = new Act(all.stream().filter(isInside).toList(), Optional.of(directory));
        Stream<Act> outside =
                all.stream().filter(isInside.negate()).map(one -> new Act(List.of(one), Optional.empty()));
        return Stream.concat(Stream.of(copy), outside).toList();
    }

    private static String commonDirectory(String directory, String file) {
        String common = directory;
        while (!(file + "/").startsWith(common + "/")) {
            common = common.substring(0, common.lastIndexOf('/'));
        }
        return common;
    }

    /** One line of code may choose its path or its program by the system that the sandbox poses as. */
    private static Object placeKey(Finding finding) {
        Optional<Object> place = finding.source().map(at -> key(finding, at.file(), at.line(), at.column()));
        return isCritical(finding) ? finding : place.orElse(finding);
    }

    private static List<Act> joinedIfOneForEachPersona(List<Act> acts) {
        return acts.stream().map(act -> act.first().persona()).distinct().count() == acts.size() ? joined(acts) : acts;
    }

    /** A request or a write comes before its parts. */
    private static List<Act> joined(List<Act> acts) {
        List<Finding> findings = new ArrayList<>();
        acts.forEach(act -> findings.addAll(act.findings()));
        findings.sort(Comparator.comparing(
                one -> !isWhole(one) && !one.behavior().type().equals(BehaviorType.NETWORK_REQUEST)));
        return List.of(new Act(findings, Optional.empty()));
    }

    private Finding first() {
        return findings.get(0);
    }

    private static String target(Finding finding) {
        return finding.behavior().target();
    }

    private static boolean isWhole(Finding finding) {
        return PARTS.containsKey(finding.behavior().operation());
    }

    private static boolean isLow(Finding finding) {
        return !finding.reviewLevel().reaches(ReviewLevel.MEDIUM);
    }

    private static boolean isCritical(Finding finding) {
        return finding.reviewLevel() == ReviewLevel.CRITICAL;
    }
}
