package dev.behaviorlock.rules;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.BehaviorType;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.EvidenceRef;
import dev.behaviorlock.api.profile.InstalledPackage;
import dev.behaviorlock.api.profile.Occurrence;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Provenance;
import dev.behaviorlock.api.profile.StepRecord;
import dev.behaviorlock.api.profile.Subject;
import dev.behaviorlock.api.report.Finding;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Model-written profiles, spelled as {@code docs/behaviors.md} says that the normalizer spells them. */
final class Samples {
    static final String NODE = "/usr/bin/node $PACKAGE/install.js";

    private Samples() {}

    /** Reads {@code type operation target argument...}. */
    static Behavior behavior(String words) {
        List<String> parts = List.of(words.split(" ", -1));
        return Behavior.builder()
                .owner("sample")
                .script("postinstall")
                .type(BehaviorType.of(parts.get(0)))
                .operation(parts.get(1))
                .target(parts.get(2))
                .arguments(parts.subList(3, parts.size()))
                .occurrences(List.of(occurrence(parts.get(2), NODE)))
                .build();
    }

    static Behavior read(String path) {
        return on("filesystem.read read", path);
    }

    static Behavior on(String typeAndOperation, String target) {
        return seenAs(
                behavior(typeAndOperation + " x").toBuilder().target(target).build(), target);
    }

    static Occurrence occurrence(String target, String program) {
        return Occurrence.builder().target(target).program(program).pid(7).build();
    }

    static Behavior with(Behavior behavior, String trait) {
        return behavior.toBuilder().traits(Set.of(trait)).build();
    }

    static Behavior by(Behavior behavior, String... programs) {
        return behavior.toBuilder()
                .occurrences(Stream.of(programs)
                        .map(program -> occurrence(behavior.target(), program))
                        .toList())
                .build();
    }

    static Behavior seenAs(Behavior behavior, String... targets) {
        return behavior.toBuilder()
                .occurrences(Stream.of(targets)
                        .map(target -> occurrence(target, NODE))
                        .toList())
                .build();
    }

    static Behavior atLine(Behavior behavior, long line) {
        Digest digest = Digest.of(new byte[0]);
        EvidenceRef evidence = new EvidenceRef("trace", digest, line, digest);
        return behavior.toBuilder()
                .occurrences(List.of(behavior.occurrences().get(0).toBuilder()
                        .evidence(evidence)
                        .build()))
                .build();
    }

    static InstalledPackage installed(String name, String version) {
        return InstalledPackage.builder()
                .name(name)
                .version(version)
                .directory("/work/node_modules/" + name)
                .build();
    }

    static StepRecord step(int exitCode) {
        return StepRecord.builder()
                .owner("sample")
                .script("postinstall")
                .directory("/work/node_modules/sample")
                .rootPid(7)
                .exitCode(exitCode)
                .build();
    }

    static Profile profile(Behavior... behaviors) {
        Capture capture = Capture.builder()
                .subject(Subject.builder().name("sample").version("1.0.0").build())
                .phase(Phase.LIFECYCLE)
                .provenance(Provenance.ISOLATED)
                .home("/sandbox/home")
                .work("/work")
                .packages(List.of(installed("sample", "1.0.0"), installed("@scope/other", "2.0.0")))
                .steps(List.of(step(0)))
                .build();
        return Profile.builder()
                .capture(capture)
                .normalizerVersion(1)
                .behaviors(List.of(behaviors))
                .build();
    }

    static Profile supplied(Behavior... behaviors) {
        return edit(
                profile(behaviors),
                capture -> capture.provenance(Provenance.EXTERNAL_UNVERIFIED)
                        .phase(Phase.EXTERNAL)
                        .steps(List.of())
                        .packages(List.of()));
    }

    static Profile edit(Profile profile, UnaryOperator<Capture.Builder> change) {
        return profile.toBuilder()
                .capture(change.apply(profile.capture().toBuilder()).build())
                .build();
    }

    static String ids(List<Finding> findings) {
        return findings.stream().map(finding -> finding.ruleId().id()).collect(Collectors.joining(" "));
    }

    /** Returns the rule ids of what the candidate added, in the order of the report. */
    static String added(Profile baseline, Profile candidate) {
        return ids(Rules.standard().compare(baseline, candidate).added());
    }

    static String added(Behavior old, Behavior... now) {
        return added(profile(old), profile(now));
    }

    static String judged(Behavior behavior) {
        return added(profile(), profile(behavior));
    }
}
