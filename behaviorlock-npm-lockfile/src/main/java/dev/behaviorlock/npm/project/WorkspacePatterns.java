package dev.behaviorlock.npm.project;

import dev.behaviorlock.common.files.PathGlob;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Tells which directories a list of workspace patterns selects. A pattern that is not understood selects every
 * directory and excludes none, so that it cannot hide a workspace.
 */
final class WorkspacePatterns {
    /** Sets and groups that the glob libraries of all package managers read alike. */
    private static final Pattern PORTABLE =
            Pattern.compile("\\[[!^]?(?:a-z|A-Z|0-9|\\w)++]|[@!]\\([\\w|-]++\\)(?=/|$)");

    /** What they differ on: other sets and groups, braces without a comma, {@code ..}, and {@code **} before a name. */
    private static final Pattern DISPUTED = Pattern.compile("[\\[\\]()|]|\\{[^,{}]*+(?:}|$)|\\.\\.|\\*\\*[^/,}]");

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
        if (DISPUTED.matcher(PORTABLE.matcher(pattern).replaceAll("?")).find()) {
            return Optional.empty();
        }
        // With the slash, libs/** selects libs too, as it does for the package managers.
        return PathGlob.ofNpm(pattern).map(globs -> path -> globs.stream().anyMatch(glob -> glob.matches(path + "/")));
    }
}
