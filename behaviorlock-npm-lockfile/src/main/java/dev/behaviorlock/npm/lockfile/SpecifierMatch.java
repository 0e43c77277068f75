package dev.behaviorlock.npm.lockfile;

import dev.behaviorlock.npm.manifest.Specifiers;
import dev.behaviorlock.npm.tree.Ranges;
import dev.behaviorlock.npm.tree.Versions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Whether an entry is what a dependency's specifier asks for. Where it is not, an install takes something else. */
final class SpecifierMatch {
    private static final Pattern ELSEWHERE = Pattern.compile(
            "(?i)(https?|git(\\+\\w+)?|ssh|file|github|gitlab|bitbucket|gist|sourcehut):.*|[^:]*|.*@.*:.*");
    private static final Pattern DOWNLOAD =
            Pattern.compile("(?i)(https?|git(\\+\\w+)?|ssh|github|gitlab|bitbucket|gist|sourcehut):.*|git@.*");
    private static final Pattern COMMIT = Pattern.compile("[0-9a-f]{40}");

    static boolean holds(String specifier, LockEntry entry) {
        if (entry.isOfProject()) {
            return true;
        }
        if (Specifiers.isRegistry(specifier)) {
            String range = range(specifier);
            return range.isEmpty()
                    || range.equals("*")
                    || Ranges.isTag(range)
                    || !Versions.isExact(entry.version())
                    || Ranges.includes(range, entry.version());
        }
        // The other protocols, such as "workspace:" and "patch:", are one manager's own and name no download.
        if (specifier.startsWith("patch:")
                || specifier.startsWith("jsr:")
                || !ELSEWHERE.matcher(specifier).matches()) {
            return true;
        }
        if (entry.isFromRegistry()) {
            String address = specifier.replaceFirst("#[0-9a-f]{40}$", "");
            return address.equals(entry.address())
                    || EntryOrigins.hasRegistryShape(entry.name(), entry.version(), address);
        }
        return isSameSource(specifier.toLowerCase(Locale.ROOT), entry.address().toLowerCase(Locale.ROOT));
    }

    /** Whether a directory of the project, whose version may be unknown, is what a specifier asks for. */
    static boolean holdsForDirectory(String specifier, String version) {
        if (!Specifiers.isRegistry(specifier)) {
            return !DOWNLOAD.matcher(specifier).matches();
        }
        return holds(specifier, EntryOrigins.registry("", version, "", ""));
    }

    /** Returns the range of a registry's specifier, which may be an alias. */
    static String range(String specifier) {
        if (!specifier.startsWith("npm:")) {
            return specifier.strip();
        }
        int sign = specifier.indexOf('@', "npm:@".length());
        return sign < 0 ? "" : specifier.substring(sign + 1).strip();
    }

    /** Managers rewrite the address of a repository freely, but keep its host, its owner, its name and a commit. */
    private static boolean isSameSource(String specifier, String address) {
        String[] parts = specifier.split("#", 2);
        String place = parts[0].replaceFirst("^[a-z+]+:(//)?", "")
                .replaceFirst("^[^/]+@", "")
                .replaceFirst("(\\.git)?/*$", "");
        List<String> segments = List.of(place.split("[/:]", -1));
        List<String> kept = new ArrayList<>(segments.subList(Math.max(0, segments.size() - 2), segments.size()));
        if (specifier.contains("://")) {
            kept.add(segments.get(0));
        }
        if (parts.length > 1 && COMMIT.matcher(parts[1]).matches() && address.contains("git")) {
            kept.add(parts[1]);
        }
        return kept.stream().allMatch(segment -> segment.matches("\\.*") || address.contains(segment));
    }
}
