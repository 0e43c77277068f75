package dev.behaviorlock.trace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.behaviorlock.api.profile.Artifact;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.api.profile.InstalledPackage;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Provenance;
import dev.behaviorlock.api.profile.StepRecord;
import dev.behaviorlock.api.profile.Subject;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Makes evidence from lines of trace, and lists a profile in one line for each behavior. */
final class Traces {
    static final Path SAMPLES = Path.of("src/test/resources/traces");
    static final Subject SUBJECT =
            Subject.builder().name("pkg").version("1.2.3").build();
    static final String PACKAGE = "/work/node_modules/pkg";
    static final String FORK = "clone(child_stack=NULL, flags=CLONE_CHILD_SETTID|SIGCHLD";
    static final String THREAD = "clone(child_stack=0x7f, flags=CLONE_VM|CLONE_FS|CLONE_FILES|CLONE_THREAD";
    static final TraceNormalizer NORMALIZER = new TraceNormalizer();

    private Traces() {}

    static Profile sample(String name) {
        return NORMALIZER.normalize(SuppliedTrace.of(SAMPLES.resolve(name), SUBJECT)
                .withHome("/home/dev")
                .evidence());
    }

    static Evidence suppliedEvidence(Artifact trace) {
        Capture capture = Capture.builder()
                .subject(SUBJECT)
                .phase(Phase.EXTERNAL)
                .provenance(Provenance.EXTERNAL_UNVERIFIED)
                .home("/home/dev")
                .build();
        return Evidence.builder()
                .capture(capture)
                .artifacts(Map.of(Evidence.TRACE, trace))
                .build();
    }

    static Profile supplied(String trace) {
        return supplied(trace.getBytes(ISO_8859_1));
    }

    static Profile supplied(byte[] trace) {
        return NORMALIZER.normalize(suppliedEvidence(Artifact.of(trace)));
    }

    static InstalledPackage.Builder installed(String name, String version) {
        return InstalledPackage.builder().name(name).version(version).directory("/work/node_modules/" + name);
    }

    static StepRecord.Builder step(String owner, long pid, long line) {
        return StepRecord.builder()
                .owner(owner)
                .script("postinstall")
                .directory("/work/node_modules/" + owner)
                .rootPid(pid)
                .startLine(line);
    }

    static Capture.Builder capture() {
        return Capture.builder()
                .subject(SUBJECT)
                .phase(Phase.LIFECYCLE)
                .provenance(Provenance.ISOLATED)
                .home("/home/runner")
                .work("/work")
                .packages(List.of(
                        installed("pkg", "1.2.3").build(),
                        installed("@s/dep", "2.0.0").build()))
                .steps(List.of(step("pkg", 2, 2).build()));
    }

    /** Returns a capture in which process 2, the shell of one step, makes these lines, from line 3 on. */
    static Evidence.Builder evidence(String lines) {
        String trace = "1 " + FORK + ") = 2\n2 execve(\"/bin/sh\", [\"sh\", \"-c\", \"x\"], 0x1 /* 9 vars */) = 0\n"
                + lines + "2 +++ exited with 0 +++\n";
        return Evidence.builder().capture(capture().build()).artifacts(Map.of(Evidence.TRACE, text(trace)));
    }

    static Artifact text(String content) {
        return Artifact.of(content.getBytes(ISO_8859_1));
    }

    static Profile captured(String lines) {
        return NORMALIZER.normalize(evidence(lines).build());
    }

    static List<String> acts(String lines) {
        return acts(captured(lines));
    }

    static List<String> acts(Profile profile) {
        return profile.behaviors().stream().map(Traces::act).toList();
    }

    static String act(Behavior behavior) {
        return behavior.operation() + " " + behavior.target()
                + (behavior.arguments().isEmpty() ? "" : " " + behavior.arguments());
    }

    static Behavior only(Profile profile, String operation) {
        List<Behavior> found = profile.behaviors().stream()
                .filter(b -> b.operation().equals(operation))
                .toList();
        if (found.size() != 1) {
            throw new AssertionError("expected one " + operation + " in " + acts(profile));
        }
        return found.get(0);
    }
}
