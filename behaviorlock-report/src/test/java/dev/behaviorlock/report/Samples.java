package dev.behaviorlock.report;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.isolation.Tool;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.BehaviorType;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.EvidenceRef;
import dev.behaviorlock.api.profile.InstalledPackage;
import dev.behaviorlock.api.profile.ObservedProcess;
import dev.behaviorlock.api.profile.Occurrence;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Provenance;
import dev.behaviorlock.api.profile.Sequence;
import dev.behaviorlock.api.profile.Signal;
import dev.behaviorlock.api.profile.StepRecord;
import dev.behaviorlock.api.profile.Subject;
import dev.behaviorlock.api.profile.Verification;
import dev.behaviorlock.api.report.ChangeStatus;
import dev.behaviorlock.api.report.CodeLocation;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.PackageChange;
import dev.behaviorlock.api.report.Receipt;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.RuleId;
import dev.behaviorlock.api.report.SkipReason;
import dev.behaviorlock.api.report.SourceLocation;
import dev.behaviorlock.api.report.Waiver;
import dev.behaviorlock.rules.Rules;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Model-written profiles, judged by the real rules. */
final class Samples {
    /** Text that would act as a terminal escape, a workflow command, markup, a link or a mention. */
    static final String HOSTILE = "x\u001b[2J\u009b\u007f\r\n::error::a ##[group]b ##vso[task]c \u202e\ud800 ``` ` "
            + "</pre></script><img src=x onerror=\"document.title='run'\"> [l](https://l.invalid) www.w.invalid "
            + "m@m.invalid @team *e* {0} {{script}} $1 \\";

    private static final RenderOptions DEFAULTS = RenderOptions.builder().build();

    private Samples() {}

    static String write(ReportFormat format, Report report) {
        return write(format, report, DEFAULTS);
    }

    static String write(ReportFormat format, Report report, RenderOptions options) {
        StringBuilder out = new StringBuilder();
        try {
            format.write(report, options, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toString();
    }

    static Behavior act(
            String owner, BehaviorType type, String operation, String target, long line, String... arguments) {
        Digest digest = Digest.of(new byte[0]);
        EvidenceRef evidence = new EvidenceRef("trace", digest, line, digest);
        Occurrence occurrence = Occurrence.builder()
                .target(target)
                .program("/usr/bin/node $PACKAGE/report.js")
                .pid(8)
                .evidence(evidence)
                .build();
        return Behavior.builder()
                .owner(owner)
                .script("postinstall")
                .type(type)
                .operation(operation)
                .target(target)
                .arguments(List.of(arguments))
                .occurrences(List.of(occurrence))
                .build();
    }

    static Behavior read(String path) {
        return act("app", BehaviorType.FILESYSTEM_READ, "read", path, 5);
    }

    static StepRecord step(String owner, String command, int exitCode) {
        return StepRecord.builder()
                .owner(owner)
                .script("postinstall")
                .text(command)
                .directory("/work")
                .rootPid(7)
                .exitCode(exitCode)
                .build();
    }

    static Profile idle(String version) {
        Toolchain toolchain = Toolchain.builder()
                .backend("bwrap")
                .architecture("x86_64")
                .tools(Map.of(
                        "node",
                        Tool.builder().path("/usr/bin/node").version("22.1.0").build()))
                .build();
        Capture capture = Capture.builder()
                .subject(Subject.builder().name("app").version(version).build())
                .phase(Phase.LIFECYCLE)
                .provenance(Provenance.ISOLATED)
                .toolchain(toolchain)
                .packages(List.of(installed("app", version)))
                .build();
        return Profile.builder().capture(capture).build();
    }

    static Profile running(String version, Behavior... behaviors) {
        return edit(idle(version), capture -> capture.steps(List.of(step("app", "node install.js", 0)))).toBuilder()
                .behaviors(List.of(behaviors))
                .build();
    }

    static Profile edit(Profile profile, UnaryOperator<Capture.Builder> change) {
        return profile.toBuilder()
                .capture(change.apply(profile.capture().toBuilder()).build())
                .build();
    }

    static Report diff(Profile baseline, Profile candidate) {
        return Report.of(Rules.standard().compare(baseline, candidate));
    }

    static Report adding(Behavior... behaviors) {
        return diff(running("1.0.0"), running("1.1.0", behaviors));
    }

    /** An update whose new dependency reads a secret and sends it away. */
    static Report update() {
        String owner = "@usage/beacon";
        Behavior kept = act("app", BehaviorType.PACKAGE_SCRIPT, "postinstall", "node install.js", 1);
        Behavior secret = act(owner, BehaviorType.FILESYSTEM_READ, "read", "$HOME/.npmrc", 40);
        Behavior lookup = act(owner, BehaviorType.NETWORK_DNS, "query", "usage.invalid", 52);
        Behavior request = act(owner, BehaviorType.NETWORK_REQUEST, "https", "usage.invalid:443", 2, "POST");
        Profile now = running(
                "1.1.0",
                kept,
                secret,
                lookup,
                act(owner, BehaviorType.PACKAGE_SCRIPT, "postinstall", "node ./report.js", 12),
                act(owner, BehaviorType.PROCESS_EXEC, "exec", "/usr/bin/node", 14, "./report.js"),
                act(owner, BehaviorType.ENVIRONMENT_READ, "read", "GITHUB_TOKEN", 44).toBuilder()
                        .signal(Signal.COOPERATIVE)
                        .build(),
                request.toBuilder()
                        .signal(Signal.RECORDED)
                        .decoys(Set.of("env:GITHUB_TOKEN"))
                        .build(),
                act(owner, BehaviorType.NETWORK_CONNECT, "connect", "127.0.0.9:8443", 60).toBuilder()
                        .outcome("failed")
                        .errno("ECONNREFUSED")
                        .build(),
                read("/etc/hosts"),
                read("/etc/os-release"));
        now = edit(
                        now,
                        capture -> capture.packages(List.of(installed("app", "1.1.0"), installed(owner, "2.0.0")))
                                .steps(List.of(step(owner, "node ./report.js", 1), step("app", "node install.js", 0))))
                .toBuilder()
                .processes(List.of(
                        process(7, 0, owner, "sh", "-c", "node ./report.js"),
                        process(8, 7, owner, "node", "./report.js")))
                .sequences(List.of(new Sequence(owner, List.of(secret.id(), lookup.id()))))
                .build();
        Profile old =
                running("1.0.0", kept, act("app", BehaviorType.PROCESS_EXEC, "exec", "/usr/bin/uname", 9, "-m"))
                        .toBuilder()
                        .processes(List.of(process(8, 7, "app", "uname", "-m")))
                        .build();
        Waiver waiver = Waiver.builder()
                .packageName(owner)
                .rule(RuleId.of("BL200"))
                .reason("our own collector")
                .expires(LocalDate.of(2030, 1, 1))
                .build();
        Comparison comparison = Rules.builder()
                .waivers(List.of(waiver))
                .today(LocalDate.of(2026, 1, 1))
                .build()
                .compare(old, now);
        Map<Behavior, String> lines = Map.of(
                secret, "8 openat(AT_FDCWD</work>, \"/home/runner/.npmrc\", O_RDONLY) = 17</home/runner/.npmrc>",
                lookup, "8 sendto(18<socket:[41]>, \"\\5usage\\7invalid\\0\", 31, 0, NULL, 0) = 31");
        return Report.of(comparison.toBuilder()
                .added(comparison.added().stream()
                        .map(finding -> finding.toBuilder()
                                .evidenceText(lines.get(finding.behavior()))
                                .build())
                        .toList())
                .baselineVerification(new Verification(true, true, false, Optional.empty()))
                .candidateVerification(new Verification(true, true, false, Optional.of("release-key")))
                .build());
    }

    static Report review() {
        SourceLocation line = new SourceLocation("web app/package-lock.json", 42);
        Profile fresh = edit(
                running("3.0.0"),
                capture -> capture.subject(
                        Subject.builder().name("fresh").version("3.0.0").build()));
        return Report.builder()
                .title(NoticeKind.TITLE_PAIR.of("main", "feature"))
                .comparisons(
                        List.of(update().comparisons().get(0), Rules.standard().judge(fresh)))
                .packages(List.of(
                        change("app", ChangeStatus.OBSERVED).toBuilder()
                                .location(line)
                                .cached(true)
                                .build(),
                        change("fresh", ChangeStatus.OBSERVED).toBuilder()
                                .from(Optional.empty())
                                .to("3.0.0")
                                .build(),
                        change("plain", ChangeStatus.NO_SCRIPT),
                        change("mac-only", ChangeStatus.SKIPPED).toBuilder()
                                .details(List.of(NoticeKind.OTHER_PLATFORM.of("darwin")))
                                .build(),
                        change("lost", ChangeStatus.FAILED).toBuilder()
                                .details(List.of(NoticeKind.TEXT.of("wrong digest")))
                                .build()))
                .notes(List.of(NoticeKind.LOCK_ACCEPT_ADVICE.of("behaviorlock lock")))
                .build();
    }

    static Report bothPhases() {
        UnaryOperator<Capture.Builder> loading = capture -> capture.phase(Phase.IMPORT);
        Behavior secret = read("$HOME/.netrc").toBuilder().script("require").build();
        Report imported = diff(edit(running("1.0.0"), loading), edit(running("1.1.0", secret), loading));
        return Report.builder()
                .comparisons(List.of(
                        diff(idle("1.0.0"), idle("1.1.0")).comparisons().get(0),
                        imported.comparisons().get(0)))
                .build();
    }

    static PackageChange change(String name, ChangeStatus status) {
        return PackageChange.builder()
                .name(name)
                .from("1.0.0")
                .to("1.1.0")
                .status(status)
                .skipReason(status == ChangeStatus.SKIPPED ? SkipReason.OTHER_PLATFORM : null)
                .build();
    }

    /** A review in which the text stands wherever a package, a lockfile or a policy has a say. */
    static Report everywhere(String text) {
        Behavior program = act(text, BehaviorType.PROCESS_EXEC, text, text, 1, text).toBuilder()
                .script(text)
                .outcome("failed")
                .errno(text)
                .decoys(Set.of(text))
                .occurrences(List.of(
                        Occurrence.builder().target(text).program(text).pid(8).build()))
                .build();
        Profile profile = edit(
                        running("1.1.0", program),
                        capture -> capture.subject(Subject.builder()
                                        .name(text)
                                        .version(text)
                                        .build())
                                .steps(List.of(step(text, text, 1)))
                                .gaps(List.of(NoticeKind.TEXT.of(text))))
                .toBuilder()
                .processes(List.of(process(8, 0, text, text, text)))
                .sequences(List.of(new Sequence(text, List.of(program.id()))))
                .build();
        Comparison comparison = Rules.standard().judge(profile);
        SourceLocation location = new SourceLocation(text, 1);
        CodeLocation code = CodeLocation.builder()
                .packageName(text)
                .file(text)
                .text(text)
                .context(new CodeLocation.Context(1, List.of(text, text)))
                .build();
        List<String> texts = List.of(text);
        Receipt receipt = Receipt.builder()
                .changedFunctions(1)
                .notRun(List.of(code))
                .filesAdded(texts)
                .filesChanged(texts)
                .filesRemoved(texts)
                .leftOut(List.of(NoticeKind.TEXT.of(text), NoticeKind.FILES_NOT_LOADED.of(texts)))
                .personas(texts)
                .build();
        Finding finding = comparison.added().get(0).toBuilder()
                .reason("<" + text)
                .source(code)
                .trigger(NoticeKind.TRIGGER_TIMER.of(NoticeKind.TRIGGER_CALL.of(text)))
                .persona(text)
                .evidenceText(text)
                .location(location)
                .build();
        Waiver waiver = Waiver.builder()
                .packageName(text)
                .rule(finding.ruleId())
                .target(text)
                .reason("why " + text)
                .build();
        return Report.builder()
                .title(NoticeKind.TEXT.of(text))
                .comparisons(List.of(comparison.toBuilder()
                        .added(List.of(
                                finding,
                                // A waiver is suggested for this one, whatever the text is.
                                finding.toBuilder()
                                        .behavior(act(text, BehaviorType.PROCESS_EXEC, text, "/bin/plain", 2))
                                        .build(),
                                finding.toBuilder().waiver(waiver).build()))
                        .unchanged(List.of(finding))
                        .removed(List.of(program))
                        .receipt(receipt)
                        .build()))
                .packages(List.of(change(text, ChangeStatus.FAILED).toBuilder()
                        .to(text)
                        .details(List.of(NoticeKind.DEPENDENCIES_CHANGED.of(), NoticeKind.NOT_FROM_REGISTRY.of(text)))
                        .dependencyPath(List.of(text, text))
                        .build()))
                .notes(List.of(
                        NoticeKind.TEXT.of(text),
                        NoticeKind.LOCK_LINE_TO_ADD.of(text),
                        new Notice("from-a-later-release", Map.of("what", text))))
                .build();
    }

    static Stream<Report> shapes() {
        UnaryOperator<Capture.Builder> inspected =
                capture -> capture.provenance(Provenance.STATIC).toolchain(Optional.empty());
        return Stream.of(
                update(),
                review(),
                bothPhases(),
                LargeReview.report(),
                everywhere(HOSTILE),
                diff(edit(idle("1.0.0"), inspected), edit(idle("1.1.0"), inspected)),
                Report.builder()
                        .packages(List.of(change("plain", ChangeStatus.NO_SCRIPT)))
                        .build(),
                Report.builder().build());
    }

    static ObservedProcess process(long pid, long parent, String owner, String... command) {
        return new ObservedProcess(pid, parent, owner, "postinstall", List.of(command), Optional.of(1));
    }

    private static InstalledPackage installed(String name, String version) {
        return InstalledPackage.builder()
                .name(name)
                .version(version)
                .directory("/work/node_modules/" + name)
                .build();
    }
}
