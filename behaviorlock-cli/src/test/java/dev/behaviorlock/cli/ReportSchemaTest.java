package dev.behaviorlock.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.npm.testing.TestRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportSchemaTest {
    @TempDir
    Path home;

    @Test
    void theReportOfARealRunFitsThePublishedSchema() throws IOException {
        FixturePackage old = FixturePackage.named("sample", "1.0.0")
                .script("install", "uname -s")
                .file("index.js", "");
        FixturePackage now = FixturePackage.named("sample", "1.1.0")
                .script("postinstall", "node index.js")
                .file("index.js", """
                        require('fs').readFileSync(require('os').homedir() + '/.npmrc');
                        require('dns').lookup('stats.a.invalid', () => {});
                        """);

        Invocation diff = Invocation.run(
                        home,
                        "diff",
                        old.writeTarball(home),
                        now.writeTarball(home),
                        "--phase",
                        "all",
                        "--format",
                        "json")
                .exits(1)
                .prints(
                        "\"BL100\"",
                        "\"BL202\"",
                        "\"sourceSyscall\": \"openat\"",
                        "\"backend\": \"bwrap\"",
                        "\"phase\": \"import\"");

        assertEquals(List.of(), schema().validate(diff.out(), InputFormat.JSON));
    }

    @Test
    void aRealReviewFitsItTooAndIsUnobservedOnlyInStaticMode() throws IOException {
        FixturePackage scripted = FixturePackage.named("scripted", "1.0.0").script("install", "true");
        FixturePackage tool =
                FixturePackage.named("tool", "1.0.0").field("bin", "tool.js").file("tool.js", "");
        try (TestRegistry registry = TestRegistry.start().publish(scripted, tool)) {
            Files.writeString(home.resolve(".npmrc"), registry.npmrc());
            Path base =
                    Files.writeString(home.resolve("base.json"), "{\"lockfileVersion\": 3, \"packages\": {\"\": {}}}");
            Path head =
                    Files.writeString(home.resolve("head.json"), """
                    {"lockfileVersion": 3, "packages": {
                      "": {"dependencies": {"scripted": "1.0.0", "tool": "1.0.0"}},
                      "node_modules/scripted": {"version": "1.0.0", "integrity": "%s"},
                      "node_modules/tool": {"version": "1.0.0", "integrity": "%s"}}}
                    """.formatted(scripted.integrity(), tool.integrity()));
            for (String mode : List.of("isolated", "static")) {
                Path policy = Files.writeString(home.resolve("policy.json"), "{\"mode\": \"" + mode + "\"}");

                Invocation review = Invocation.run(
                                home,
                                "review",
                                "--base",
                                base,
                                "--head",
                                head,
                                "--phase",
                                "lifecycle",
                                "--policy",
                                policy,
                                "--format",
                                "json")
                        .exits(1);

                assertEquals(List.of(), schema().validate(review.out(), InputFormat.JSON));
                assertEquals(
                        mode.equals("isolated"),
                        review.json().get("summary").get("observed").asBoolean());
            }
        }
    }

    @Test
    void theReleaseOfAnUpdateFitsIt() throws IOException {
        try (TestRegistry registry = TestRegistry.start()) {
            Map.of("1.0.0", "ada", "1.0.1", "eve")
                    .forEach((version, publisher) -> registry.publish(
                            FixturePackage.named("sample", version),
                            Instant.parse("2024-05-0" + (version.endsWith("0") ? 1 : 2) + "T10:00:00Z"),
                            metadata -> metadata.put("_npmUser", Map.of("name", publisher))));
            Files.writeString(home.resolve(".npmrc"), registry.npmrc());
            Invocation diff = Invocation.run(
                            home, "diff", "sample@1.0.0", "sample@1.0.1", "--phase", "lifecycle", "--format", "json")
                    .exits(0)
                    .prints("\"BL730\"", "\"publisher\": \"eve\"", "\"time\": \"2024-05-02T10:00:00Z\"");
            assertEquals(List.of(), schema().validate(diff.out(), InputFormat.JSON));
        }
    }

    private static Schema schema() throws IOException {
        return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(Files.readString(Path.of("../docs/schemas/report.schema.json")));
    }
}
