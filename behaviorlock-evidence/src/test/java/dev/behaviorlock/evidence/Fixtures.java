package dev.behaviorlock.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.isolation.Denial;
import dev.behaviorlock.api.isolation.Enforcement;
import dev.behaviorlock.api.isolation.EnforcementReport;
import dev.behaviorlock.api.isolation.IsolationProfile;
import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.Restriction;
import dev.behaviorlock.api.isolation.Tool;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.profile.Artifact;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.api.profile.InstalledPackage;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.profile.Provenance;
import dev.behaviorlock.api.profile.StepRecord;
import dev.behaviorlock.api.profile.Subject;
import dev.behaviorlock.evidence.VerificationException.Reason;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.function.Executable;

/** Model-written evidence of an inert package. */
final class Fixtures {
    static final Path RESOURCES = Path.of("src", "test", "resources");
    static final String DECOY = "npm_q7Zk2mX9vLp4Rt8sWc3Nb6Yh1Jd5Fg0AaBbC";
    static final byte[] TARBALL = "the bytes of a tarball".getBytes(UTF_8);
    static final String DIRECTORY = "/work/node_modules/@scope/sample";

    private Fixtures() {}

    static String integrity() {
        try {
            return "sha512-"
                    + Base64.getEncoder()
                            .encodeToString(MessageDigest.getInstance("SHA-512").digest(TARBALL));
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError(e);
        }
    }

    static Capture capture(String version) {
        return Capture.builder()
                .subject(Subject.builder()
                        .name("@scope/sample")
                        .version(version)
                        .integrity(integrity())
                        .lockDigest(Digest.of(version.getBytes(UTF_8)))
                        .build())
                .phase(Phase.LIFECYCLE)
                .provenance(Provenance.ISOLATED)
                .network("sinkhole")
                .toolchain(Toolchain.builder()
                        .backend("docker")
                        .backendVersion("20.10")
                        .image("sha256:" + "ab".repeat(32))
                        .architecture("x86_64")
                        .libc("glibc")
                        .tracer("strace 6.1")
                        .traceDialect(1)
                        .searchPath(List.of("/usr/bin"))
                        .tools(Map.of(
                                "node",
                                Tool.builder()
                                        .path("/usr/bin/node")
                                        .version("22.1.0")
                                        .build()))
                        .build())
                .limits(Limits.builder().processes(64).build())
                .enforcement(EnforcementReport.builder()
                        .backend("docker")
                        .profile(IsolationProfile.APPLICATION)
                        .restrictions(List.of(Enforcement.builder()
                                .restriction(Restriction.MEMORY)
                                .declared("4 GiB")
                                .mechanism("cgroup")
                                .assumptions(List.of("The kernel accounts memory."))
                                .tested(true)
                                .build()))
                        .build())
                .home("/home/user")
                .work("/work")
                .packages(List.of(InstalledPackage.builder()
                        .name("@scope/sample")
                        .version(version)
                        .directory(DIRECTORY)
                        .origin("registry")
                        .integrity(integrity())
                        .scripts(Map.of("postinstall", "node setup.js"))
                        .bins(Map.of("sample", "cli.js"))
                        .externalSources(Map.of("far", "https://far.invalid/far.tgz"))
                        .metadataMismatches(Map.of("scripts", "caf\u00e9 \ud83d\ude00 \u001b[31m"))
                        .build()))
                .symlinks(Map.of("/work/node_modules/.bin/sample", "../@scope/sample/cli.js"))
                .steps(List.of(StepRecord.builder()
                        .owner("@scope/sample")
                        .script("postinstall")
                        .text("node setup.js")
                        .directory(DIRECTORY)
                        .rootPid(10)
                        .startLine(1)
                        .exitCode(0)
                        .build()))
                .denials(List.of(Denial.builder()
                        .restriction(Restriction.GUARDS)
                        .operation("ptrace")
                        .count(2)
                        .build()))
                .gaps(List.of(
                        NoticeKind.TEXT.of("The dependency far was not installed."),
                        NoticeKind.FILES_NOT_LOADED.of(List.of(NoticeKind.ITEM_WITH_CAUSE.of("a.js", 1)))))
                .build();
    }

    /** Returns evidence with artifacts of alternating names and texts. */
    static Evidence evidence(String version, String... namesAndTexts) {
        Map<String, Artifact> artifacts = new TreeMap<>();
        for (int i = 0; i < namesAndTexts.length; i += 2) {
            artifacts.put(namesAndTexts[i], Artifact.of(namesAndTexts[i + 1].getBytes(UTF_8)));
        }
        return Evidence.builder()
                .capture(capture(version))
                .decoys(Map.of("npm-token", DECOY))
                .artifacts(artifacts)
                .build();
    }

    /** Returns evidence that the real normalizer understands. */
    static Evidence traced() throws IOException {
        return evidence("1.0.0", "trace", Files.readString(RESOURCES.resolve("sample.strace")), "gateway", """
                behaviorlock-gateway 1
                name\tcollect.invalid\t198.18.0.1
                request\thttps\t198.18.0.1\t443\tcollect.invalid\tPOST\tnpm-token\t120\twhole
                """);
    }

    static Path beside(Path profile, String suffix) {
        return profile.resolveSibling(profile.getFileName() + suffix);
    }

    static List<String> names(Path directory) throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }

    static Path copyFiles(Path from, Path to) throws IOException {
        Files.createDirectories(to);
        for (String name : names(from)) {
            Files.write(to.resolve(name), Files.readAllBytes(from.resolve(name)));
        }
        return to;
    }

    static void replace(Path file, String text, String replacement) throws IOException {
        String content = Files.readString(file);
        assertTrue(content.contains(text), file + " has no " + text);
        Files.writeString(file, content.replace(text, replacement));
    }

    static void refused(Reason reason, String words, Executable action) {
        VerificationException failure = assertThrows(VerificationException.class, action);
        assertEquals(reason, failure.reason(), failure.getMessage());
        assertTrue(failure.getMessage().contains(words), failure.getMessage());
    }
}
