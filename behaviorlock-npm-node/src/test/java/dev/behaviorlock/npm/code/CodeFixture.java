package dev.behaviorlock.npm.code;

import dev.behaviorlock.api.isolation.IsolationUnavailableException;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.text.Resources;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.engine.run.Engine;
import dev.behaviorlock.engine.run.Sandbox;
import dev.behaviorlock.isolation.tck.machine.Prerequisites;
import dev.behaviorlock.npm.config.NpmConfig;
import dev.behaviorlock.npm.install.PackageRequest;
import dev.behaviorlock.npm.install.PackageSource;
import dev.behaviorlock.npm.install.TreePackage;
import dev.behaviorlock.npm.tarball.DownloadCache;
import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.npm.testing.SourceOptions;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** Compares model-written packages with the real parser in the real sandbox. */
abstract class CodeFixture {
    private static final Engine ENGINE = new Engine(Policy.standard());

    @TempDir
    Path temp;

    int runs;

    final Sandbox sandbox = new Sandbox() {
        @Override
        public Toolchain toolchain() {
            return ENGINE.toolchain();
        }

        @Override
        public RunResult run(RunRequest request) {
            runs++;
            return ENGINE.run(request);
        }
    };

    @BeforeAll
    static void requireSandbox() {
        try {
            ENGINE.toolchain();
        } catch (IsolationUnavailableException e) {
            Prerequisites.missing(e.getMessage());
        }
    }

    static FixturePackage before() {
        return FixturePackage.named("lib", "1.4.0");
    }

    static FixturePackage after() {
        return FixturePackage.named("lib", "1.4.1");
    }

    String list(FixturePackage subject, FixturePackage other) {
        return list(sandbox, subject, other, false);
    }

    String list(Sandbox where, FixturePackage subject, FixturePackage other, boolean wide) {
        try (PackageSource source =
                new SourceOptions().sandbox(where).open(temp.resolve("cache"), NpmConfig.load(Map.of(), temp, null))) {
            TreePackage former = other == null ? null : inspect(source, other);
            CodeDiffer differ = new CodeDiffer(where, new DownloadCache(temp.resolve("listings")));
            return differ.diff(inspect(source, subject), former, new Extent(wide, null))
                    .listing();
        }
    }

    /** Returns the chosen fields, counted from the line's kind, of each line of that kind. */
    static List<String> lines(String listing, String kind, int... fields) {
        return listing.lines()
                .map(line -> line.split("\t", -1))
                .filter(line -> line[0].equals(kind))
                .map(line ->
                        Arrays.stream(fields).mapToObj(field -> line[field]).collect(Collectors.joining(" ")))
                .toList();
    }

    /** Reads a table of cases, each a paragraph of lines, in which ⏎ stands for a line break. */
    static List<List<String>> cases(String resource) {
        return Arrays.stream(Resources.text(CodeFixture.class.getResourceAsStream(resource))
                        .split("\n\n"))
                .skip(1)
                .map(each -> each.lines().map(line -> line.replace('⏎', '\n')).toList())
                .toList();
    }

    private TreePackage inspect(PackageSource source, FixturePackage fixture) {
        return source.inspect(new PackageRequest.Local(fixture.writeTarball(temp)))
                .subjectPackage();
    }
}
