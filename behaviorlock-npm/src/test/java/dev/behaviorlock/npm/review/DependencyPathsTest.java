package dev.behaviorlock.npm.review;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.behaviorlock.common.files.RegularFiles;
import dev.behaviorlock.engine.Mode;
import dev.behaviorlock.npm.testing.FixturePackage;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DependencyPathsTest extends ProjectFixture {
    @ParameterizedTest
    @EnumSource(Lockfiles.class)
    void aPackageIsForDevelopmentOnlyIfNoPathIsForProduction(Lockfiles kind) {
        policy = policy.toBuilder().mode(Mode.STATIC).build();
        Path head = project(
                "head",
                kind,
                FixturePackage.named("app", "1.0.0").dependency("middle", "1.0.0"),
                FixturePackage.named("middle", "1.0.0").dependency("shared", "1.0.0"),
                FixturePackage.named("shared", "1.0.0"),
                FixturePackage.named("tool", "1.0.0")
                        .dependency("shared", "1.0.0")
                        .dependency("helper", "1.0.0"),
                FixturePackage.named("helper", "1.0.0").dependency("tool", "1.0.0"));
        String direct = "\"dependencies\": {\"app\": \"1.0.0\"}, \"devDependencies\": {\"tool\": \"1.0.0\"}";
        write(head.resolveSibling("package.json"), "{" + direct + "}");
        String text = new String(RegularFiles.read(head, 1 << 20), StandardCharsets.UTF_8);
        write(
                head,
                switch (kind) {
                    case PNPM ->
                        text + "importers:\n  .: {" + direct.replace("\"1.0.0\"", "{specifier: 1.0.0, version: 1.0.0}")
                                + "}\n";
                    case BUN -> text.replace("\"workspaces\": {}", "\"workspaces\": {\"\": {" + direct + "}}");
                    default -> text;
                });
        assertEquals(
                List.of(
                        "[app] false",
                        "[tool, helper] true",
                        "[app, middle] false",
                        "[app, middle, shared] false",
                        "[tool] true"),
                review(base(), head).packages().stream()
                        .map(row ->
                                row.dependencyPath() + " " + row.development().orElse(null))
                        .toList());
    }
}
