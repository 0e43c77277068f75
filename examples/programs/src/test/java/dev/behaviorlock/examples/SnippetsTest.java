package dev.behaviorlock.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Java in the manual and in the Javadoc compiles against what is exported. */
class SnippetsTest {
    private static final Path ROOT = Path.of("../..");
    private static final Pattern MARKDOWN = Pattern.compile("(?s)```java\n(.*?)```");
    private static final Pattern JAVADOC = Pattern.compile("(?s)<pre>\\{@code\n(.*?)}</pre>");
    private static final List<String> EXPORTED = ExamplesTest.LIBRARIES.findAll().stream()
            .flatMap(module -> module.descriptor().exports().stream())
            .filter(export -> !export.isQualified() && export.source().startsWith("dev.behaviorlock"))
            .map(ModuleDescriptor.Exports::source)
            .toList();

    /** What a snippet may use without declaring it. */
    private static final String GIVEN = """
            import java.io.*;
            import java.nio.file.*;
            import java.time.*;
            import java.util.*;
            abstract class Snippets {
                BehaviorLock lock; PackageRef older, newer; Policy policy;
                Evidence evidence; Profile profile, baseline, candidate; Comparison comparison; Report report;
                ProfileStore store; SigningKey key; Digest digest; Operation syntaxCheck;
                IsolatedRunner runner; RunRequest request;
                Path clone, patch, bundle, resultFile; String base, commit; byte[] oldBytes, newBytes; DependencyUpdate update;
                abstract String id();
                abstract void log(String... words);
            """;

    @TempDir
    Path temp;

    @Test
    void everySnippetOfTheManualComesFromAnExampleOrCompiles() throws IOException {
        List<Path> pages = new ArrayList<>(files(ROOT.resolve("docs"), ".md"));
        pages.add(ROOT.resolve("README.md"));
        List<String> snippets = snippets(pages, MARKDOWN);
        for (String example : List.of("programs", "unshare-backend")) {
            for (Path file : files(ROOT.resolve("examples/" + example + "/src"), ".java")) {
                String source = Files.readString(file).replaceAll("\\s", "");
                snippets.removeIf(snippet -> source.contains(snippet.replaceAll("\\s", "")));
            }
        }

        compile(snippets);
    }

    @Test
    void everySnippetOfTheJavadocCompiles() throws IOException {
        List<Path> sources = new ArrayList<>();
        try (DirectoryStream<Path> modules = Files.newDirectoryStream(ROOT, "behaviorlock-*")) {
            for (Path module : modules) {
                Path root = module.resolve("src/main/java");
                if (Files.exists(root)) {
                    files(root, ".java").stream()
                            .filter(file -> EXPORTED.contains(
                                    root.relativize(file.getParent()).toString().replace('/', '.')))
                            .forEach(sources::add);
                }
            }
        }

        compile(snippets(sources, JAVADOC).stream()
                .map(snippet -> snippet.replaceAll("(?m)^ *\\*", ""))
                .toList());
    }

    private static List<Path> files(Path directory, String ending) throws IOException {
        try (Stream<Path> files = Files.walk(directory)) {
            return files.filter(file -> file.toString().endsWith(ending)).toList();
        }
    }

    private static List<String> snippets(List<Path> files, Pattern form) throws IOException {
        List<String> snippets = new ArrayList<>();
        for (Path file : files) {
            form.matcher(Files.readString(file)).results().forEach(match -> snippets.add(match.group(1)));
        }
        return snippets;
    }

    private void compile(List<String> snippets) throws IOException {
        assertFalse(snippets.isEmpty());
        StringBuilder text = new StringBuilder(
                EXPORTED.stream().map(name -> "import " + name + ".*;\n").collect(Collectors.joining("", "", GIVEN)));
        for (int i = 0; i < snippets.size(); i++) {
            text.append("void snippet" + i + "() throws Exception {\n" + snippets.get(i) + "}\n");
        }
        Path source = Files.writeString(temp.resolve("Snippets.java"), text + "}");
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int code = ToolProvider.getSystemJavaCompiler()
                .run(null, null, errors, "-proc:none", "-cp", System.getProperty("java.class.path"), source.toString());
        assertEquals(0, code, errors.toString(UTF_8));
    }
}
