package dev.behaviorlock.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.behaviorlock.npm.testing.FixturePackage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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
        Schema schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(Files.readString(Path.of("../docs/schemas/report.schema.json")));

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

        assertEquals(List.of(), schema.validate(diff.out(), InputFormat.JSON));
    }
}
