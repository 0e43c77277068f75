package dev.behaviorlock.npm.lockfile;

import dev.behaviorlock.npm.tarball.Integrity;
import dev.behaviorlock.npm.tree.PackageNames;
import dev.behaviorlock.npm.tree.Platforms;
import dev.behaviorlock.npm.tree.Versions;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides, in the same way for every format, where an entry's bytes come from. */
final class Entries {
    private static final Pattern TARBALL = Pattern.compile("(?i).*\\.(tgz|tar|tar\\.gz)(?:(#|::).*)?");
    private static final Pattern CREDENTIALS = Pattern.compile("(https?://|://(?=[^/@]*:[^/@]*@))[^/@]*@");

    private final BiPredicate<String, String> inRegistry;

    Entries(BiPredicate<String, String> inRegistry) {
        this.inRegistry = inRegistry;
    }

    /** Returns a package name after refusing any that is not one or two ordinary path segments. */
    static String name(String name, Field at) {
        if (!PackageNames.isName(name)) {
            throw at.error("has " + Field.quote(name) + " where a package name belongs");
        }
        return name;
    }

    /** Splits {@code name@rest}. */
    static Spec split(String text, Field at) {
        int sign = text.indexOf('@', 1);
        return sign < 0
                ? new Spec(name(text, at), "")
                : new Spec(name(text.substring(0, sign), at), text.substring(sign + 1));
    }

    record Spec(String name, String rest) {}

    static Platforms platforms(Field entry) {
        return new Platforms(
                restriction(entry.get("os")), restriction(entry.get("cpu")), restriction(entry.get("libc")));
    }

    /** Package managers disagree on a list with such an item, so it is not allowed to exclude anything. */
    private static List<String> restriction(Field list) {
        return list.texts().contains("any") || list.texts().contains("") ? List.of() : list.texts();
    }

    static Entry project(String name, String directory) {
        return new Entry(name, "", Entry.Origin.PROJECT, directory, "", "", "", Platforms.ANY, false);
    }

    /** The address is shown in reports, so it loses any user name and password. */
    static Entry external(String name, String version, String address, @Nullable String integrity) {
        String shown = CREDENTIALS.matcher(address).replaceAll("$1");
        return new Entry(
                name, version, Entry.Origin.EXTERNAL, shown, strongest(integrity), "", "", Platforms.ANY, false);
    }

    /** Classifies an entry by where the package manager fetches it, which is the registry if no address is given. */
    Entry of(String name, String version, @Nullable String resolved, @Nullable String integrity) {
        String digests = strongest(integrity);
        if (resolved == null && Versions.isExact(version)) {
            return registry(name, version, "", digests);
        }
        String address = resolved == null ? version : resolved;
        String shownVersion = Versions.isExact(version) ? version : "";
        if (isDirectory(address)) {
            return project(name, address.substring(address.indexOf(':') + 1));
        }
        if (!shownVersion.isEmpty() && (address.startsWith("https://") || address.startsWith("http://"))) {
            if (inRegistry.test(name, address)) {
                return registry(name, version, address, digests);
            }
            // Lockfiles name the mirror of whoever wrote them. With one digest, any host must serve the same bytes.
            if (hasRegistryShape(name, version, address) && !digests.isEmpty() && !digests.contains(" ")) {
                return registry(name, version, "", digests);
            }
        }
        return external(name, shownVersion, address.isEmpty() ? "(no version is pinned)" : address, integrity);
    }

    private static Entry registry(String name, String version, String address, String digests) {
        return new Entry(name, version, Entry.Origin.REGISTRY, address, digests, "", "", Platforms.ANY, false);
    }

    private static boolean isDirectory(String address) {
        return address.startsWith("link:")
                || address.startsWith("portal:")
                || address.startsWith("workspace:")
                || (address.startsWith("file:") && !TARBALL.matcher(address).matches());
    }

    static boolean hasRegistryShape(String name, String version, String address) {
        int query = address.indexOf('?');
        String path = (query < 0 ? address : address.substring(0, query))
                .replace("%2f", "/")
                .replace("%2F", "/")
                .replace("%40", "@");
        String file = name.substring(name.indexOf('/') + 1) + "-" + version + ".tgz";
        return path.endsWith("/" + name + "/-/" + file)
                || path.endsWith("/" + name + "/-/" + name + "-" + version + ".tgz");
    }

    /** Package managers check the strongest algorithm alone, and accept any of its digests. */
    private static String strongest(@Nullable String integrity) {
        if (integrity != null) {
            List<String> digests = List.of(integrity.strip().split("\\s+", -1));
            for (String algorithm : Integrity.STRONGEST_FIRST) {
                SortedSet<String> found = new TreeSet<>(digests);
                found.removeIf(digest -> !digest.startsWith(algorithm + "-"));
                if (!found.isEmpty()) {
                    return String.join(" ", found);
                }
            }
        }
        return "";
    }
}
