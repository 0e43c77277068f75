package dev.behaviorlock.report;

import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.BehaviorType;
import dev.behaviorlock.api.profile.EvidenceRef;
import dev.behaviorlock.api.profile.Occurrence;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Signal;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.value.JsonField;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A behavior in the JSON report. Its evidence and its processes are lists of their own, in the order of the occurrences.
 *
 * @param phase present among the removed behaviors, as is {@code comparison}. A finding has both itself
 */
record BehaviorJson(
        @JsonField(name = "package") String owner,
        String script,
        BehaviorType type,
        String operation,
        String target,
        List<String> arguments,
        String outcome,
        Optional<String> errno,
        @JsonField(omitIfEmpty = true) boolean sensitive,
        long count,
        String id,
        Signal signal,
        Set<String> traits,
        Set<String> decoys,
        List<OccurrenceJson> occurrences,
        List<EvidenceRef> evidence,
        List<ProcessJson> runtime,
        String sourceSyscall,
        Optional<Phase> phase,
        Optional<Integer> comparison) {
    static final String ID_PREFIX = "event:";

    /** The call of a trace line, with its first argument when that is a descriptor. */
    private static final Pattern CALL =
            Pattern.compile("^[^(\"]*?(?:<\\.\\.\\. (\\w+) resumed>|\\b([a-z_][a-z0-9_]*+)\\((?:([0-9]+)[<,)])?)");

    record OccurrenceJson(String target, String program) {}

    record ProcessJson(String process, Optional<String> parent, Optional<String> descriptor, String attribution) {}

    /** Returns the parent of each process that has one, as {@link #of} wants them. */
    static Map<Long, Long> parents(Profile profile) {
        Map<Long, Long> parents = new HashMap<>();
        profile.processes().forEach(process -> parents.putIfAbsent(process.pid(), process.parent()));
        parents.values().removeIf(parent -> parent == 0);
        return parents;
    }

    /** @param finding the finding that it is part of; empty for a removed behavior */
    static BehaviorJson of(
            Behavior behavior, Optional<Finding> finding, Phase phase, int comparison, Map<Long, Long> parents) {
        Matcher call = CALL.matcher(finding.flatMap(Finding::evidenceText).orElse(""));
        boolean known = call.find();
        return new BehaviorJson(
                behavior.owner(),
                behavior.script(),
                behavior.type(),
                behavior.operation(),
                behavior.target(),
                behavior.arguments(),
                behavior.outcome(),
                behavior.errno(),
                finding.filter(FindingWording::isSecret).isPresent(),
                behavior.count(),
                ID_PREFIX + behavior.id(),
                behavior.signal(),
                behavior.traits(),
                behavior.decoys(),
                behavior.occurrences().stream()
                        .map(one -> new OccurrenceJson(one.target(), one.program()))
                        .toList(),
                behavior.evidence(),
                processes(behavior, parents, Optional.ofNullable(known ? call.group(3) : null)),
                known ? Objects.requireNonNullElse(call.group(1), call.group(2)) : "",
                finding.isEmpty() ? Optional.of(phase) : Optional.empty(),
                finding.isEmpty() ? Optional.of(comparison) : Optional.empty());
    }

    /** Lists each process once. Only the first has an evidence line, which may name a descriptor. */
    private static List<ProcessJson> processes(
            Behavior behavior, Map<Long, Long> parents, Optional<String> firstDescriptor) {
        List<ProcessJson> processes = new ArrayList<>();
        for (long pid : behavior.occurrences().stream()
                .map(Occurrence::pid)
                .filter(pid -> pid != 0)
                .distinct()
                .toList()) {
            Optional<String> descriptor = firstDescriptor.filter(any -> processes.isEmpty());
            Optional<String> parent = Optional.ofNullable(parents.get(pid)).map(String::valueOf);
            processes.add(new ProcessJson(
                    String.valueOf(pid), parent, descriptor, descriptor.isPresent() ? "descriptor" : "direct"));
        }
        return processes;
    }

    Behavior toBehavior() {
        List<Occurrence> all = new ArrayList<>();
        for (int i = 0; i < occurrences.size(); i++) {
            boolean knowsProcess =
                    !runtime.isEmpty() && (i == 0 || runtime.size() == 1 || runtime.size() == occurrences.size());
            all.add(Occurrence.builder()
                    .target(occurrences.get(i).target())
                    .program(occurrences.get(i).program())
                    .pid(
                            knowsProcess
                                    ? Long.parseLong(runtime.get(Math.min(i, runtime.size() - 1))
                                            .process())
                                    : 0)
                    .evidence(i < evidence.size() ? evidence.get(i) : null)
                    .build());
        }
        return Behavior.builder()
                .owner(owner)
                .script(script)
                .type(type)
                .operation(operation)
                .target(target)
                .arguments(arguments)
                .outcome(outcome)
                .errno(errno)
                .count(count)
                .signal(signal)
                .traits(traits)
                .decoys(decoys)
                .occurrences(all)
                .build();
    }
}
