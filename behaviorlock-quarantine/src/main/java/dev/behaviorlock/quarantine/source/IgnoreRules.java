package dev.behaviorlock.quarantine.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiPredicate;

/** The {@code .gitignore} files of a commit, as gitignore(5) defines them. */
final class IgnoreRules {
    private static final int MAX_RULES = 10_000;

    private record Rule(String directory, List<String> segments, boolean negated, boolean directoriesOnly) {}

    private final List<Rule> rules = new ArrayList<>();

    IgnoreRules(SourceTree tree) {
        // A deeper file overrides a shallower one, and the last rule that matches decides.
        tree.files().entrySet().stream()
                .filter(file -> ("/" + file.getKey()).endsWith("/.gitignore")
                        && file.getValue().mode().isFile())
                .sorted(Comparator.comparingInt(file -> file.getKey().length()))
                .forEach(file -> {
                    String directory = file.getKey().substring(0, file.getKey().lastIndexOf('/') + 1);
                    new String(file.getValue().content().get(), UTF_8)
                            .replace("\uFEFF", "")
                            .lines()
                            .limit(MAX_RULES - rules.size())
                            .forEach(line -> add(directory, line));
                });
    }

    private void add(String directory, String line) {
        String pattern = line.endsWith("\\ ") ? line : line.stripTrailing();
        if (pattern.isEmpty() || pattern.startsWith("#")) {
            return;
        }
        boolean negated = pattern.startsWith("!");
        boolean directoriesOnly = pattern.endsWith("/");
        pattern = pattern.substring(negated ? 1 : 0, pattern.length() - (directoriesOnly ? 1 : 0));
        pattern = !pattern.contains("/") ? "**/" + pattern : pattern.substring(pattern.startsWith("/") ? 1 : 0);
        pattern = pattern.endsWith("/**") ? pattern + "/*" : pattern;
        rules.add(new Rule(directory, List.of(pattern.split("/", -1)), negated, directoriesOnly));
    }

    /** Returns whether a path, with a final slash for a directory, or a directory above it is ignored. */
    boolean ignores(String path) {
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
            if (path.startsWith(rule.directory()) && (directory || !rule.directoriesOnly())) {
                List<String> names =
                        List.of(path.substring(rule.directory().length()).split("/", -1));
                ignored = matches(rule.segments(), names, "**", IgnoreRules::matchesName) ? !rule.negated() : ignored;
            }
        }
        return ignored;
    }

    private static boolean matchesName(String glob, String name) {
        List<String> tokens = new ArrayList<>();
        for (int at = 0; at < glob.length(); ) {
            int close = glob.charAt(at) == '[' ? glob.indexOf(']', at + 2) : -1;
            int end = close > 0 ? close + 1 : Math.min(glob.length(), at + (glob.charAt(at) == '\\' ? 2 : 1));
            tokens.add(glob.substring(at, end));
            at = end;
        }
        List<String> characters = name.chars().mapToObj(Character::toString).toList();
        return matches(tokens, characters, "*", (token, character) -> matchesCharacter(token, character.charAt(0)));
    }

    private static boolean matchesCharacter(String token, char c) {
        if (token.length() <= 2) {
            return token.equals("?") || token.charAt(token.length() - 1) == c;
        }
        boolean negated = token.charAt(1) == '!' || token.charAt(1) == '^';
        String set = token.substring(negated ? 2 : 1, token.length() - 1);
        for (int at = 0; at < set.length(); ) {
            int last = at + 2 < set.length() && set.charAt(at + 1) == '-' ? at + 2 : at;
            if (c >= set.charAt(at) && c <= set.charAt(last)) {
                return !negated;
            }
            at = last + 1;
        }
        return negated;
    }

    /** Goes back only to the last star, so that no pattern takes exponential time as a regular expression could. */
    private static boolean matches(
            List<String> pattern, List<String> text, String star, BiPredicate<String, String> one) {
        int p = 0;
        int lastStar = -1;
        int resume = 0;
        for (int t = 0; t < text.size(); ) {
            if (p < pattern.size() && pattern.get(p).equals(star)) {
                lastStar = p++;
                resume = t;
            } else if (p < pattern.size() && one.test(pattern.get(p), text.get(t))) {
                p++;
                t++;
            } else if (lastStar >= 0) {
                p = lastStar + 1;
                t = ++resume;
            } else {
                return false;
            }
        }
        return pattern.subList(p, pattern.size()).stream().allMatch(star::equals);
    }
}
