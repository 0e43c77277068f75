package dev.behaviorlock.common.files;

import java.util.Optional;

/**
 * One line of a {@code .gitignore}, as gitignore(5) defines it. {@code CODEOWNERS} has the same patterns. Git matches
 * bytes: to agree with it beyond ASCII, give lines and paths with one character for each byte.
 *
 * @param negated whether the line began with {@code !}, and so takes back what an earlier line matched
 */
public record GitignoreRule(PathGlob glob, boolean negated, boolean directoriesOnly) {
    /** Returns nothing for a blank line, a comment or a malformed pattern, which git lets match nothing. */
    public static Optional<GitignoreRule> parse(String written) {
        String line = withoutTrailingSpaces(written);
        if (line.isEmpty() || line.startsWith("#")) {
            return Optional.empty();
        }
        boolean negated = line.startsWith("!");
        boolean directoriesOnly = line.endsWith("/");
        String pattern = line.substring(negated ? 1 : 0, line.length() - (directoriesOnly ? 1 : 0));
        return PathGlob.ofGit(
                        pattern.contains("/") ? pattern.substring(pattern.startsWith("/") ? 1 : 0) : "**/" + pattern)
                .map(glob -> new GitignoreRule(glob, negated, directoriesOnly));
    }

    /** Tabs stay, and so does a space after a backslash that is not itself escaped. */
    private static String withoutTrailingSpaces(String line) {
        int end = 0;
        for (int at = 0; at < line.length(); ) {
            char c = line.charAt(at);
            at = Math.min(line.length(), at + (c == '\\' ? 2 : 1));
            end = c == ' ' ? end : at;
        }
        return line.substring(0, end);
    }

    /** Whether the rule names this very path, given from the rule's directory. Directories above it are not tried. */
    public boolean matches(String path, boolean isDirectory) {
        return (isDirectory || !directoriesOnly) && glob.matches(path);
    }
}
