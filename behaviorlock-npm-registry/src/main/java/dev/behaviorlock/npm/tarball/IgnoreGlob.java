package dev.behaviorlock.npm.tarball;

import dev.behaviorlock.common.glob.PathGlob;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** One rule of an ignore file or of {@code files}. npm ignores case, and tries a rule without a slash at any depth. */
final class IgnoreGlob {
    private final boolean negated;
    private final List<PathGlob> alternatives;

    IgnoreGlob(String rule) throws IOException {
        String pattern = rule.replaceFirst("^!+", "");
        negated = (rule.length() - pattern.length()) % 2 == 1;
        alternatives = PathGlob.ofNpm(pattern.toLowerCase(Locale.ROOT))
                .orElseThrow(() -> new IOException("a pattern in its \"files\" or an ignore file is too complex"));
    }

    /** Whether the rule includes what it matches. */
    boolean negated() {
        return negated;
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
