package dev.behaviorlock.report;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.isolation.Tool;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Coverage;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Provenance;
import dev.behaviorlock.api.profile.StepRecord;
import dev.behaviorlock.api.profile.Subject;
import dev.behaviorlock.api.profile.Verification;
import dev.behaviorlock.api.value.JsonField;
import dev.behaviorlock.common.json.NoticeJson;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * How one side of a comparison was observed and checked, in the JSON report.
 *
 * @param packages how many packages its tree has
 */
record ProfileJson(
        SubjectJson subject,
        Digest digest,
        Provenance provenance,
        @JsonField(nullIfEmpty = true) Optional<String> backend,
        Optional<ToolchainJson> toolchain,
        String network,
        boolean complete,
        RunOutcome outcome,
        String outcomeDetail,
        int packages,
        List<StepJson> steps,
        CoverageJson coverage,
        Optional<Verification> verification) {
    record SubjectJson(
            String ecosystem,
            String name,
            String version,
            String purl,
            Optional<String> integrity,
            Optional<Digest> lockDigest) {
        static SubjectJson of(Subject one) {
            return new SubjectJson(
                    one.ecosystem(), one.name(), one.version(), one.purl(), one.integrity(), one.lockDigest());
        }

        Subject toSubject() {
            return new Subject(ecosystem, name, version, integrity, lockDigest);
        }
    }

    /** @param tools the version of each */
    record ToolchainJson(
            String backendVersion,
            Optional<String> image,
            String architecture,
            String libc,
            String tracer,
            Map<String, String> tools) {
        static ToolchainJson of(Toolchain used) {
            Map<String, String> tools = new TreeMap<>();
            used.tools().forEach((name, tool) -> tools.put(name, tool.version()));
            return new ToolchainJson(
                    used.backendVersion(), used.image(), used.architecture(), used.libc(), used.tracer(), tools);
        }

        Toolchain toToolchain(String backend) {
            Map<String, Tool> withoutPaths = new TreeMap<>();
            tools.forEach((name, version) -> withoutPaths.put(name, new Tool("", version)));
            return Toolchain.builder()
                    .backend(backend)
                    .backendVersion(backendVersion)
                    .image(image)
                    .architecture(architecture)
                    .libc(libc)
                    .tracer(tracer)
                    .tools(withoutPaths)
                    .build();
        }
    }

    record StepJson(
            @JsonField(name = "package") String owner,
            String script,
            String command,
            boolean observed,
            @JsonField(nullIfEmpty = true) Optional<Integer> exitCode,
            Optional<String> signal,
            @JsonField(omitIfEmpty = true) boolean idle) {
        static StepJson of(StepRecord step) {
            return new StepJson(
                    step.owner(),
                    step.script(),
                    step.text(),
                    step.observed(),
                    step.exitCode(),
                    step.signal(),
                    step.idle());
        }

        StepRecord toStep() {
            return StepRecord.builder()
                    .owner(owner)
                    .script(script)
                    .text(command)
                    .directory("")
                    .observed(observed)
                    .exitCode(exitCode)
                    .signal(signal)
                    .idle(idle)
                    .build();
        }
    }

    /** @param gaps {@code notices} in words: the gaps of the capture and of the trace */
    record CoverageJson(
            long lines,
            long calls,
            Map<String, Long> unknownCalls,
            long unreadableLines,
            List<String> gaps,
            Optional<List<Notice>> notices) {
        static CoverageJson of(Profile profile) {
            Coverage seen = profile.coverage();
            List<Notice> gaps = Stream.concat(profile.capture().gaps().stream(), seen.gaps().stream())
                    .toList();
            return new CoverageJson(
                    seen.lines(),
                    seen.calls(),
                    seen.unknownCalls(),
                    seen.unreadableLines(),
                    NoticeWording.texts(gaps),
                    Optional.of(gaps));
        }
    }

    static ProfileJson of(Profile profile, Optional<Verification> verification) {
        Capture capture = profile.capture();
        return new ProfileJson(
                SubjectJson.of(profile.subject()),
                profile.stableDigest(),
                capture.provenance(),
                ReportOverview.backend(capture),
                capture.toolchain().map(ToolchainJson::of),
                capture.network(),
                profile.isComplete(),
                capture.outcome(),
                capture.outcomeDetail(),
                capture.packages().size(),
                capture.steps().stream().map(StepJson::of).toList(),
                CoverageJson.of(profile),
                verification);
    }

    Profile toProfile(Phase phase) {
        Capture capture = Capture.builder()
                .subject(subject.toSubject())
                .phase(phase)
                .provenance(provenance)
                .toolchain(toolchain.map(used -> used.toToolchain(backend.orElse(""))))
                .network(network)
                .outcome(outcome)
                .outcomeDetail(outcomeDetail)
                .steps(steps.stream().map(StepJson::toStep).toList())
                .gaps(NoticeJson.orSentences(coverage.notices(), coverage.gaps()))
                .build();
        Coverage counts = new Coverage(
                complete,
                coverage.lines(),
                coverage.calls(),
                coverage.unknownCalls(),
                coverage.unreadableLines(),
                List.of());
        return Profile.builder().capture(capture).coverage(counts).build();
    }
}
