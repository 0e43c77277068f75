package dev.behaviorlock.npm.tarball;

import dev.behaviorlock.common.files.PathGlob;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/**
 * One rule of an ignore file or of {@code files}. npm ignores case, and tries a rule without a slash at any depth.
 *
 * @param negated whether the rule includes what it matches
 */
record IgnoreGlob(boolean negated, List<PathGlob> alternatives) {
    static IgnoreGlob of(String rule) throws IOException {
        String pattern = rule.replaceFirst("^!+", "");
        List<PathGlob> alternatives = PathGlob.ofNpm(pattern.toLowerCase(Locale.ROOT))
                .orElseThrow(() -> new IOException("a pattern in its \"files\" or an ignore file is too complex"));
        return new IgnoreGlob((rule.length() - pattern.length()) % 2 == 1, alternatives);
    }

    /** Whether the rule is a single name, with or without a trailing slash. */
    boolean isRelative() {
        return alternatives.stream()
                .map(PathGlob::segments)
                .anyMatch(names ->
                        names.size() == 1 || (names.size() == 2 && names.get(1).isEmpty()));
    }

    /** Whether the path matches or, when partial, could lead to a match. */
    boolean matches(String written, boolean partial) {
        String path = written.toLowerCase(Locale.ROOT);
        String name = path.substring(path.lastIndexOf('/', path.length() - 2) + 1);
        return alternatives.stream().anyMatch(glob -> {
            if (glob.segments().size() == 1) {
                return glob.matches(name);
            }
            return partial ? glob.matchesOrLeadsToMatch(path) : glob.matches(path);
        });
    }
}
