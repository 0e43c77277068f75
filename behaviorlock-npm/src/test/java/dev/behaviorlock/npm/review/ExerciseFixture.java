package dev.behaviorlock.npm.review;

import static dev.behaviorlock.npm.testing.FixturePackage.named;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.Receipt;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.npm.DependencyUpdate;
import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.report.NoticeWording;
import dev.behaviorlock.report.ReportFormat;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;

/** Collects updates of fixture packages, and reviews them all at once as {@code --deep} does. */
abstract class ExerciseFixture extends ProjectFixture {
    static final String IDLE = "exports.idle = () => 1;\n";

    final List<FixturePackage> before = new ArrayList<>();
    final List<FixturePackage> after = new ArrayList<>();

    @BeforeEach
    void deep() {
        policy = policy.toBuilder().phases(PhaseDefinition.DEEP).sinkhole(true).build();
    }

    void update(String name, String older, String newer) {
        update(
                named(name, "1.0.0").file("index.js", older),
                named(name, "1.0.1").file("index.js", newer));
    }

    void update(FixturePackage older, FixturePackage newer) {
        before.add(older);
        after.add(newer);
    }

    DependencyUpdate updates() {
        return update(base(before.toArray(FixturePackage[]::new)), head(after.toArray(FixturePackage[]::new)));
    }

    Report review() {
        DependencyUpdate updates = updates();
        Report report = with(lock -> lock.review(updates));
        assertTrue(report.isComplete(), () -> ReportFormat.TEXT.render(report));
        return report;
    }

    /** Returns a package's findings from medium up, each with its level, rule, target, source line and trigger. */
    static List<String> of(Report report, String name) {
        return report.added().stream()
                .filter(finding -> finding.behavior().owner().equals(name)
                        && finding.reviewLevel().reaches(ReviewLevel.MEDIUM))
                .map(finding -> String.join(
                                " ",
                                finding.reviewLevel().id(),
                                finding.ruleId().id(),
                                finding.behavior().target(),
                                finding.source()
                                        .map(at -> at.file() + ":" + at.line() + (at.changed() ? " new" : " old"))
                                        .orElse("-"),
                                finding.trigger().map(NoticeWording::text).orElse("-"))
                        + finding.persona().map(persona -> " as " + persona).orElse(""))
                .toList();
    }

    static Comparison exercised(Report report, String name) {
        return report.comparisons().stream()
                .filter(each -> each.receipt().isPresent()
                        && each.candidate().subject().name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    static String receipt(Report report, String name) {
        Receipt receipt = exercised(report, name).receipt().orElseThrow();
        return receipt.changedFunctionsRun() + " of " + receipt.changedFunctions();
    }
}
