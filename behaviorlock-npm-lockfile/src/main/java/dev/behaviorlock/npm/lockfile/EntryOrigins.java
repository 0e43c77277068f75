package dev.behaviorlock.npm.lockfile;

import dev.behaviorlock.npm.project.Overrides.Selector;
import dev.behaviorlock.npm.syntax.ParsedValue;
import dev.behaviorlock.npm.tarball.Integrity;
import dev.behaviorlock.npm.tree.PackageNames;
import dev.behaviorlock.npm.tree.Platforms;
import dev.behaviorlock.npm.tree.Versions;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides, in the same way for every format, where an entry's bytes come from. */
final class EntryOrigins {
    private static final Pattern TARBALL = Pattern.compile("(?is).*\\.(tgz|tar|tar\\.gz)(?:(#|::).*)?");
    private static final Pattern DOT_SEGMENT = Pattern.compile("(?i)/(\\.|%2e){1,2}/");
    private static final Pattern CREDENTIALS = Pattern.compile("(https?://|://(?=[^/@]*:[^/@]*@))[^/@]*@");

    private static final Pattern INSTALLED = Pattern.compile("(?i)(^|[/\\\\])node_modules([/\\\\]|$)");

    /**
     * The hosts whose addresses package managers take for repositories, which they build and check against no digest.
     * GitLab's package registry lies under its API, and is none.
     */
    private static final Pattern GIT_HOST = Pattern.compile(
            "(?i)([\\w-]+\\.)*(?<!pkg\\.)"
                    + "(github\\.com|gitlab\\.com|bitbucket\\.(org|com)|sr\\.ht)\\.?(:\\d*)?/(?!api/v4/[\\w/%.-]*packages/npm/).*");

    /** An address that every parser reads alike: no fragment, backslash, space, or escape in its host. */
    private static final Pattern PLAIN_ADDRESS =
            Pattern.compile("https?://(?:[\\w.:%~-]+@)?([\\w.:\\[\\]-]+/[!-~&&[^#\\\\]]*)");

    private final BiPredicate<String, String> inRegistry;
    private final boolean readsSeveralDigests;

    EntryOrigins(BiPredicate<String, String> inRegistry, LockfileFormat format) {
        this.readsSeveralDigests = format != LockfileFormat.PNPM && format != LockfileFormat.BUN;
        this.inRegistry = inRegistry;
    }

    /** Returns a package name after refusing any that is not one or two ordinary path segments. */
    static String name(String name, ParsedValue at) {
        if (!PackageNames.isName(name)) {
            throw at.error(
                    "has " + ParsedValue.quote(name) + " where a package name belongs",
                    "If a package.json has a dependency of that name, rename the dependency; then install again");
        }
        return name;
    }

    /** Splits {@code name@rest}. */
    static Selector split(String text, ParsedValue at) {
        Selector selector = Selector.of(text);
        name(selector.name(), at);
        return selector;
    }

    static Platforms platforms(ParsedValue entry) {
        return new Platforms(
                restriction(entry.get("os")), restriction(entry.get("cpu")), restriction(entry.get("libc")));
    }

    /** Package managers disagree on a list with such an item, so it is not allowed to exclude anything. */
    private static List<String> restriction(ParsedValue list) {
        return list.texts().contains("any") || list.texts().contains("") ? List.of() : list.texts();
    }

    /** A directory in {@code node_modules} holds a package's files, not the project's. */
    static LockEntry project(String name, String directory) {
        return INSTALLED.matcher(directory).find()
                ? external(name, "", "link:" + directory, null)
                : ownDirectory(name, directory);
    }

    static LockEntry ownDirectory(String name, String directory) {
        return LockEntry.of(LockEntry.Origin.PROJECT, name, "", directory, "");
    }

    /** The address is shown in reports, so it loses any user name and password. */
    static LockEntry external(String name, String version, String address, @Nullable String integrity) {
        return LockEntry.of(
                LockEntry.Origin.EXTERNAL, name, version, withoutCredentials(address), strongest(integrity));
    }

    static String withoutCredentials(String address) {
        return CREDENTIALS.matcher(address).replaceAll("$1");
    }

    /** Classifies an entry by where the package manager fetches it, which is the registry if no address is given. */
    LockEntry of(String name, String version, @Nullable String resolved, @Nullable String integrity) {
        String digests = integrity != null && isCheckedAlike(integrity) ? strongest(integrity) : "";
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

    /** A manager may go by a digest that we cannot check, or by the first of several. Then none of them pins anything. */
    private boolean isCheckedAlike(String integrity) {
        String[] digests = (readsSeveralDigests ? integrity.strip() : integrity).split("\\s+", -1);
        return (readsSeveralDigests || digests.length == 1)
                && Stream.of(digests).allMatch(digest -> Integrity.STRONGEST_FIRST.contains(digest.split("-", 2)[0]));
    }

    /** Returns the version in the address of a registry's tarball, or nothing. */
    static String versionIn(String name, String address) {
        String start = "/" + name.substring(name.indexOf('/') + 1) + "-";
        int at = address.lastIndexOf(start);
        String version = at < 0 ? "" : address.substring(at + start.length()).replaceFirst("\\.tgz$", "");
        return hasRegistryShape(name, version, address) ? version : "";
    }

    static LockEntry registry(String name, String version, String address, String digests) {
        return LockEntry.of(LockEntry.Origin.REGISTRY, name, version, address, digests);
    }

    static boolean isDirectory(String address) {
        return address.startsWith("link:")
                || address.startsWith("portal:")
                || address.startsWith("workspace:")
                || (address.startsWith("file:") && !TARBALL.matcher(address).matches());
    }

    static boolean hasRegistryShape(String name, String version, String address) {
        Matcher plain = PLAIN_ADDRESS.matcher(address);
        if (!address.startsWith("/")
                && (!plain.matches()
                        || DOT_SEGMENT.matcher(address).find()
                        || GIT_HOST.matcher(plain.group(1)).matches())) {
            return false;
        }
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
