package dev.behaviorlock.npm.lockfile;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.report.SourceLocation;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EditedLinesTest {
    private static final Path REAL = Path.of("src/test/resources/dev/behaviorlock/npm/lockfile");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "npm-6/package-lock.json",
                "npm-11/package-lock.json",
                "pnpm-9/pnpm-lock.yaml",
                "yarn-1/yarn.lock",
                "yarn-4/yarn.lock",
                "bun/bun.lock"
            })
    void anUpdateAndItsDependentPointAtALineThatOnlyTheHeadHas(String file) throws IOException {
        String text = Files.readString(REAL.resolve(file));
        LockNode debug = read(text).nodes().stream()
                .filter(node -> node.dependencies().containsKey("ms"))
                .findFirst()
                .orElseThrow();
        String version = debug.dependencies().get("ms").entry().version();
        String older = text.replace(version, "0.0.99");
        EditedLines lines = new EditedLines(read(older), read(text));

        for (LockNode node : List.of(debug, debug.dependencies().get("ms"))) {
            SourceLocation at = lines.of(node);
            String line = text.lines().toList().get(at.editedLine() - 1);

            assertEquals(node.line(), at.line());
            assertTrue(line.contains(version), line);
            assertEquals(line.length(), at.editedLineLength());
        }
    }

    private static Lockfile read(String text) {
        return Lockfile.read(text.getBytes(StandardCharsets.UTF_8), "lockfile", (name, address) -> true);
    }
}
