package dev.behaviorlock.npm.project;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells which directories a list of workspace patterns selects. A pattern that is not understood selects every
 * directory and excludes none, so that it cannot hide a workspace.
 */
final class WorkspacePatterns {
    private static final Pattern TOKEN = Pattern.compile(
            "/\\*\\*$|\\*\\*/|\\*\\*+" + "|\\[[!^]?(?:a-z|A-Z|0-9|\\w)+]|[@!]\\([\\w|-]+\\)(?=/|$)|\\W");
    private static final Pattern PLAIN_BRACES = Pattern.compile("[^{},]*(\\{[^{}]*}[^{},]*)*");

    private WorkspacePatterns() {}

    static Predicate<String> selecting(List<String> patterns, PackageManager manager) {
        Predicate<String> selected = path -> false;
        List<Predicate<String>> exclusions = new ArrayList<>();
        for (String written : patterns) {
            String unsigned = written.replaceFirst("^!+", "");
            String pattern =
                    unsigned.replace('\\', '/').replaceAll("(?<=^|/)\\./", "").replaceAll("^/+|/+$|/(?=/)", "");
            Optional<Predicate<String>> glob = glob(pattern);
            if ((written.length() - unsigned.length()) % 2 == 0) {
                selected = selected.or(glob.orElse(path -> true));
                // npm forgets an exclusion that a later pattern falls under.
                exclusions.removeIf(exclusion -> manager == PackageManager.NPM && exclusion.test(pattern));
            } else if (glob.isPresent() && manager == PackageManager.BUN) {
                selected = selected.and(glob.get().negate());
            } else if (manager != PackageManager.YARN_CLASSIC) {
                // Yarn 1 knows no exclusions.
                glob.ifPresent(exclusions::add);
            }
        }
        return selected.and(path -> exclusions.stream().noneMatch(exclusion -> exclusion.test(path)));
    }

    private static Optional<Predicate<String>> glob(String pattern) {
        if (pattern.contains("..") || !PLAIN_BRACES.matcher(pattern).matches()) {
            return Optional.empty();
        }
        Matcher tokens = TOKEN.matcher(pattern);
        if (tokens.results().anyMatch(token -> token.group().matches("[\\[\\]()|]"))) {
            return Optional.empty();
        }
        String expression = tokens.replaceAll(token -> Matcher.quoteReplacement(expression(token.group())));
        return Optional.of(Pattern.compile(expression, Pattern.DOTALL).asMatchPredicate());
    }

    private static String expression(String token) {
        if (token.startsWith("[")) {
            return token.replace('!', '^');
        }
        if (token.endsWith(")")) {
            String choice = "(?:" + token.substring(2);
            return token.startsWith("@") ? choice : "(?!" + choice + "(?:/|$))[^/]*";
        }
        return switch (token) {
            case "/**" -> "(?:/.*)?";
            case "**/" -> "(?:.*/)?";
            case "*" -> "[^/]*";
            case "?" -> "[^/]";
            case "{" -> "(?:";
            case "," -> "|";
            case "}" -> ")";
            default -> token.startsWith("**") ? ".*" : Pattern.quote(token);
        };
    }
}
