package dev.behaviorlock.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Programs that follow the last release's manual and examples compile against what is exported today. */
class ReleasedProgramsTest {
    private static final String ARCHIVE = "../../behaviorlock-cli/src/test/resources/released/programs.tar.gz";

    @TempDir
    Path released;

    static void unpackInto(Path directory) throws Exception {
        assertEquals(
                0,
                new ProcessBuilder("tar", "-xzf", ARCHIVE, "-C", directory.toString())
                        .start()
                        .waitFor());
    }

    private List<String> sources(String... roots) throws Exception {
        try (Stream<Path> files = Files.walk(released)) {
            return files.filter(file -> Stream.of(roots).anyMatch(root -> file.startsWith(released.resolve(root))))
                    .map(Path::toString)
                    .filter(file -> file.endsWith(".java"))
                    .toList();
        }
    }

    private void compile(List<String> sources, String... more) {
        assertTrue(sources.size() > 1, sources::toString);
        // The empty class path keeps the compiler from finding a package that is not exported.
        Stream<String> options = Stream.of(
                "-proc:none",
                "-cp",
                "",
                "-p",
                ExamplesTest.modulePath(Set.of("dev.behaviorlock.npm", "dev.behaviorlock.quarantine", "org.jspecify")),
                "-d",
                released.resolve("classes").toString());
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        String[] arguments = Stream.of(options, Stream.of(more), sources.stream())
                .flatMap(words -> words)
                .toArray(String[]::new);
        assertEquals(
                0, ToolProvider.getSystemJavaCompiler().run(null, null, errors, arguments), errors.toString(UTF_8));
    }

    @Test
    void theManualAndTheOneFileProgramsCompile() throws Exception {
        unpackInto(released);
        compile(sources("Snippets.java", "examples/programs"), "--add-modules", "ALL-MODULE-PATH");
    }

    @ParameterizedTest
    @ValueSource(strings = {"consumer", "unshare-backend"})
    void aModuleCompiles(String example) throws Exception {
        unpackInto(released);
        compile(sources("examples/" + example + "/src/main"));
    }
}
