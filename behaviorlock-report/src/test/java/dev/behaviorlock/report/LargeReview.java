package dev.behaviorlock.report;

import static dev.behaviorlock.report.Samples.act;
import static dev.behaviorlock.report.Samples.change;
import static dev.behaviorlock.report.Samples.edit;
import static dev.behaviorlock.report.Samples.running;
import static dev.behaviorlock.report.Samples.step;

import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.BehaviorType;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Subject;
import dev.behaviorlock.api.report.Acceptance;
import dev.behaviorlock.api.report.ChangeStatus;
import dev.behaviorlock.api.report.CodeLocation;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.PackageChange;
import dev.behaviorlock.api.report.Receipt;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.SkipReason;
import dev.behaviorlock.api.report.SourceLocation;
import dev.behaviorlock.rules.Rules;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** A model-written review of 100 packages under {@code --deep}, of which a few need a decision. */
final class LargeReview {
    static final String ACCEPT = "behaviorlock accept --base origin/main --head HEAD";

    static final CodeLocation SOURCE = CodeLocation.builder()
            .packageName("ledger-kit")
            .file("lib/wallet.js")
            .line(12)
            .column(5)
            .text("    const token = fs.readFileSync(`${os.homedir()}/.npmrc`, 'utf8');")
            .changed(true)
            .context(new CodeLocation.Context(
                    10,
                    List.of(
                            "  constructor(seed) {",
                            "    this.seed = seed;",
                            "    const token = fs.readFileSync(`${os.homedir()}/.npmrc`, 'utf8');",
                            "    checkSeed(seed, token);",
                            "  }")))
            .build();

    private final List<Comparison> comparisons = new ArrayList<>();
    private final List<PackageChange> packages = new ArrayList<>();

    private LargeReview() {}

    static Report report() {
        LargeReview review = new LargeReview();
        review.observed(
                "ledger-kit",
                receipt(41, 44),
                finding -> finding.source(SOURCE)
                        .trigger(NoticeKind.TRIGGER_CALL.of("Wallet"))
                        .persona("win32"),
                act("ledger-kit", BehaviorType.FILESYSTEM_READ, "read", "$HOME/.npmrc", 40),
                act("ledger-kit", BehaviorType.NETWORK_DNS, "query", "seeds.invalid", 52));
        review.observed(
                "@acme/native",
                receipt(3, 3),
                finding -> finding.acceptance(Acceptance.THIS_CHANGE),
                act("@acme/native", BehaviorType.PACKAGE_SCRIPT, "postinstall", "node build.js", 4));
        review.observed(
                "fetch-binary",
                receipt(2, 2),
                finding -> finding.acceptance(Acceptance.BASE),
                act("fetch-binary", BehaviorType.NETWORK_DNS, "query", "cdn.invalid", 9));
        review.observed(
                "sys-facts",
                receipt(10, 16),
                finding -> finding,
                act("sys-facts", BehaviorType.PROCESS_EXEC, "exec", "/usr/bin/uname", 9, "-m"));
        for (int i = 0; i < 43; i++) {
            String name = "quiet-library-" + i;
            Behavior read = act(name, BehaviorType.FILESYSTEM_READ, "read", "/etc/hosts", 3);
            Comparison alone = Rules.standard().judge(profile(name, "1.1.0", read));
            review.add(alone.toBuilder()
                    .baselineSkipped(true)
                    .limitations(
                            alone.limitations().subList(1, alone.limitations().size()))
                    .receipt(receipt(i, i % 10 == 9 ? i + 1 : i)));
        }
        for (int i = 0; i < 49; i++) {
            review.packages.add(change("@bundler/binding-" + i, ChangeStatus.SKIPPED).toBuilder()
                    .details(List.of(NoticeKind.OTHER_PLATFORM.of("os" + i)))
                    .build());
        }
        for (int i = 0; i < 4; i++) {
            review.packages.add(change("gone-" + i, ChangeStatus.SKIPPED).toBuilder()
                    .to(Optional.empty())
                    .skipReason(SkipReason.REMOVED)
                    .details(List.of(NoticeKind.NO_LONGER_INSTALLED.of()))
                    .build());
        }
        review.packages.sort(Comparator.comparing(PackageChange::name));
        return Report.builder()
                .title(NoticeKind.TITLE_PAIR.of("origin/main", "HEAD"))
                .comparisons(review.comparisons)
                .packages(review.packages)
                .acceptCommand(ACCEPT)
                .build();
    }

    static Receipt receipt(int run, int changed) {
        return Receipt.builder()
                .changedFunctions(changed)
                .changedFunctionsRun(run)
                .notRun(IntStream.range(run, changed)
                        .mapToObj(i -> CodeLocation.builder()
                                .packageName("any")
                                .file("lib/retry.js")
                                .line(i + 100)
                                .text("onError" + i)
                                .changed(true)
                                .build())
                        .toList())
                .filesAdded(List.of("lib/retry.js"))
                .filesChanged(List.of("lib/wallet.js", "package.json"))
                .leftOut(List.of(NoticeKind.FILES_WITHOUT_CODE.of(List.of("lib/wallet.js.map"))))
                .personas(List.of("win32"))
                .build();
    }

    private void observed(String name, Receipt receipt, UnaryOperator<Finding.Builder> change, Behavior... acts) {
        Comparison comparison = Rules.standard().compare(profile(name, "1.0.0"), profile(name, "1.1.0", acts));
        SourceLocation location = location();
        add(comparison.toBuilder()
                .receipt(receipt)
                .added(comparison.added().stream()
                        .map(finding -> change.apply(finding.toBuilder().location(location))
                                .build())
                        .toList()));
    }

    private void add(Comparison.Builder builder) {
        Comparison comparison = builder.build();
        String name = comparison.candidate().subject().name();
        packages.add(change(name, ChangeStatus.OBSERVED).toBuilder()
                .location(location())
                .dependencyPath(comparisons.isEmpty() ? List.of("checkout", "payments", name) : List.of(name))
                .development(!comparisons.isEmpty())
                .build());
        comparisons.add(comparison);
    }

    private SourceLocation location() {
        int line = 20 + 10 * comparisons.size();
        return new SourceLocation("package-lock.json", line, line + 1, 25);
    }

    private static Profile profile(String name, String version, Behavior... behaviors) {
        return edit(
                running(version, behaviors),
                capture -> capture.subject(
                                Subject.builder().name(name).version(version).build())
                        .packages(List.of())
                        .steps(List.of(step(name, "node build.js", 0))));
    }
}
