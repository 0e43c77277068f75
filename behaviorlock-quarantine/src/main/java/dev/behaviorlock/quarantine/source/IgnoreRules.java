package dev.behaviorlock.quarantine.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.behaviorlock.common.files.GitignoreRule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** The {@code .gitignore} files of a commit, as gitignore(5) defines them. */
final class IgnoreRules {
    private static final int MAX_RULES = 10_000;

    private record Rule(String directory, GitignoreRule line) {}

    private final List<Rule> rules = new ArrayList<>();

    IgnoreRules(SourceTree tree) {
        // A deeper file overrides a shallower one, and the last rule that matches decides.
        tree.files().entrySet().stream()
                .filter(file -> ("/" + file.getKey()).endsWith("/.gitignore")
                        && file.getValue().mode().isFile())
                .sorted(Comparator.comparingInt(file -> file.getKey().length()))
                .forEach(file -> {
                    String directory = file.getKey().substring(0, file.getKey().lastIndexOf('/') + 1);
                    String text = new String(file.getValue().content().get(), ISO_8859_1)
                            .replaceFirst("\\A\u00ef\u00bb\u00bf", "");
                    Arrays.stream((text + "\n").split("\r?\n", MAX_RULES + 1))
                            .limit(MAX_RULES - rules.size())
                            .flatMap(line -> GitignoreRule.parse(line).stream())
                            .forEach(line -> rules.add(new Rule(SourceTree.bytes(directory), line)));
                });
    }

    /** Returns whether a path, with a final slash for a directory, or a directory above it is ignored. */
    boolean ignores(String name) {
        String path = SourceTree.bytes(name);
        for (int slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
            if (decides(path.substring(0, slash), true)) {
                return true;
            }
        }
        return !path.endsWith("/") && decides(path, false);
    }

    private boolean decides(String path, boolean directory) {
        boolean ignored = false;
        for (Rule rule : rules) {
            if (path.startsWith(rule.directory())
                    && rule.line().matches(path.substring(rule.directory().length()), directory)) {
                ignored = !rule.line().negated();
            }
        }
        return ignored;
    }
}
