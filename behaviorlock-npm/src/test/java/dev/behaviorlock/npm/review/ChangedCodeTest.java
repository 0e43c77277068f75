package dev.behaviorlock.npm.review;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.behaviorlock.api.report.ChangedCode;
import dev.behaviorlock.api.report.ChangedCode.ChangedFile;
import dev.behaviorlock.api.report.ChangedCode.Row;
import dev.behaviorlock.api.report.Receipt;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.engine.run.Engine;
import dev.behaviorlock.npm.PackageRef;
import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.trace.TraceNormalizer;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The code diff and its account, as a researcher reads them from kept evidence. */
class ChangedCodeTest extends ProjectFixture {
    private static Optional<ChangedCode> read(Path profile) {
        return new TraceNormalizer().changedCode(Engine.store().read(profile).evidence());
    }

    @Test
    void listsEachChangedFileFunctionAndBranchAsTheReceiptCountsThem() {
        policy = Policy.standard();
        FixturePackage older = FixturePackage.named("a", "1.0.0").file("index.js", "exports.same = () => 1;\n");
        FixturePackage newer =
                FixturePackage.named("a", "1.1.0").file("README.md", "a").file("index.js", """
                exports.same = () => 1;
                exports.start = function start(mode) {
                  if (mode.length === 4711) {
                    require('child_process').execSync('true');
                  }
                };
                """);
        Report report = with(lock -> lock.diff(
                PackageRef.ofTarball(older.tarball()), PackageRef.ofTarball(newer.tarball()), home.resolve("kept")));

        ChangedCode code =
                read(home.resolve("kept/candidate.exercise.profile.json")).orElseThrow();
        assertEquals(
                Set.of(
                        new ChangedFile("README.md", true, Row.NO_CODE),
                        new ChangedFile("index.js", false, Row.READ),
                        new ChangedFile("package.json", false, Row.NO_CODE)),
                Set.copyOf(code.files()));
        assertEquals(
                List.of("index.js:2 start true [process]"),
                code.functions().stream()
                        .map(one -> one.path() + ":" + one.line() + " " + one.name() + " " + one.ran() + " "
                                + one.capabilities().stream()
                                        .map(ChangedCode.Capability::kind)
                                        .toList())
                        .toList());
        ChangedCode.ChangedBranch arm = code.branches().stream()
                .filter(branch -> branch.line() == 4)
                .findFirst()
                .orElseThrow();
        assertEquals(
                List.of("start", true, Row.RAN, 4),
                List.of(
                        arm.function(),
                        arm.couldAct(),
                        arm.row(),
                        arm.capabilities().get(0).line()));
        assertEquals(
                List.of(arm),
                code.branches().stream()
                        .filter(branch -> !branch.capabilities().isEmpty())
                        .toList());
        Receipt receipt = report.comparisons().get(1).receipt().orElseThrow();
        assertEquals(receipt.changedBranches().orElseThrow(), code.branches().size());
        assertEquals(Optional.empty(), read(home.resolve("kept/candidate.profile.json")));
    }

    @Test
    void evidenceOfTheLastReleaseHasItsFunctionsAndNoBranches() {
        ChangedCode code = read(Path.of(
                        "../behaviorlock-cli/src/test/resources/released/2a1a9d5/profiles/candidate.exercise.profile.json"))
                .orElseThrow();

        assertEquals(List.of(), code.branches());
        assertEquals(
                5,
                code.functions().stream()
                        .filter(ChangedCode.ChangedFunction::ran)
                        .count());
    }
}
