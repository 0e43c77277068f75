package dev.behaviorlock.npm.tarball;

import dev.behaviorlock.common.files.Directories;
import dev.behaviorlock.common.files.FileNames;
import dev.behaviorlock.common.files.TextFiles;
import dev.behaviorlock.common.json.JsonException;
import dev.behaviorlock.npm.manifest.Manifest;
import dev.behaviorlock.npm.manifest.NpmJson;
import dev.behaviorlock.npm.tree.PackageNames;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the files of a directory as {@code npm pack} does. npm is not asked, because some of its versions run the
 * package's {@code prepare} script despite {@code --ignore-scripts}. No link is followed, so nothing outside the
 * directory can be packed.
 */
final class PackList {
    /** Left out at every level, unless a later rule brings it back. */
    private static final String USUALLY_IGNORED = ".npmignore .gitignore **/{.git,.svn,.hg,CVS}{,/**} /.lock-wscript "
            + "/.wafpickle-* /build/config.gypi npm-debug.log **/.npmrc .*.swp .DS_Store **/.DS_Store/** ._* **/._*/** "
            + "*.orig /archived-packages/**";

    /** Applied last at the top of a package. */
    private static final String FIXED = "!/package.json !/{readme,copying,license,licence}{,.*[^~$]} /.git "
            + "/node_modules .npmrc /package-lock.json /yarn.lock /pnpm-lock.yaml /bun.lockb";

    /** A directory with its rules. It is exact when it was chosen itself, and not only as a way to something. */
    private record Level(@Nullable Level parent, String name, List<IgnoreGlob> rules, boolean exact) {}

    private final Path root;
    private final TarballLimits limits;
    private final List<IgnoreGlob> usuallyIgnored;
    private final SortedSet<String> files = new TreeSet<>();
    private final Set<String> packages = new HashSet<>();

    private PackList(Path root, TarballLimits limits) throws IOException {
        this.root = root;
        this.limits = limits;
        this.usuallyIgnored = globs(List.of(USUALLY_IGNORED.split(" ", -1)));
    }

    static List<String> of(Path directory, TarballLimits limits) throws IOException {
        PackList list = new PackList(directory.toRealPath(), limits);
        list.addPackage("");
        return List.copyOf(list.files);
    }

    private void addPackage(String location) throws IOException {
        Path directory = root.resolve(location);
        if (!directory.toRealPath().equals(directory)) {
            throw new IOException("its bundled dependency " + location + " is a link, and links are not followed");
        }
        Manifest manifest = manifest(directory);
        boolean top = location.isEmpty();
        List<IgnoreGlob> rules = new ArrayList<>(top ? usuallyIgnored : List.of());
        List<String> last = new ArrayList<>();
        List<String> required = new ArrayList<>();
        if (manifest.fields().get("files") instanceof List<?> listed) {
            rules.add(IgnoreGlob.of("*"));
            for (String written : NpmJson.strings(listed)) {
                String entry = (written.startsWith("./") ? written.substring(1) : written)
                        + (written.endsWith("/*") ? "*" : "");
                Path named = FileNames.resolve(
                        directory, entry.replaceFirst("^!*/*", "").replace('\0', '*'));
                if (Files.isRegularFile(named, LinkOption.NOFOLLOW_LINKS)) {
                    last.add(0, "!" + entry);
                    required.add(entry.startsWith("/") ? entry.substring(1) : entry);
                } else if (Files.isDirectory(named, LinkOption.NOFOLLOW_LINKS)) {
                    rules.addAll(globs(List.of("!" + entry, "!" + entry + "/**")));
                } else {
                    rules.add(IgnoreGlob.of("!" + entry));
                }
            }
        } else if (top) {
            rules.addAll(ignoreFile(directory));
        }
        last.addAll(List.of(FIXED.split(" ", -1)));
        List<String> entryPoints = new ArrayList<>(manifest.bins().values());
        entryPoints.add(NpmJson.string(manifest.fields(), "main"));
        entryPoints.add(NpmJson.string(manifest.fields(), "browser"));
        String commands = NpmJson.string(manifest.fields(), "directories", "bin");
        if (manifest.bins().isEmpty() && !commands.isEmpty()) {
            entryPoints.add(commands.replaceFirst("^\\./", "") + "/**/[!.]*");
        }
        entryPoints.stream().filter(path -> !path.isEmpty()).forEach(path -> last.add("!/" + path));
        rules.addAll(globs(last));
        walk(directory, top ? "" : location + "/", new Level(null, "", rules, false), required, 0);

        Set<String> needed = new TreeSet<>(manifest.dependencies().keySet());
        needed.addAll(manifest.optionalDependencies().keySet());
        if (top) {
            needed.retainAll(manifest.bundledNames());
            // npm takes a name that is listed for both as a development dependency.
            needed.removeAll(
                    NpmJson.object(manifest.fields(), "devDependencies").keySet());
        }
        for (String name : needed) {
            Optional<String> found = PackageNames.isName(name)
                    ? PackageNames.lookUp(location, name, place -> Files.isDirectory(root.resolve(place)))
                    : Optional.empty();
            if (found.isPresent() && packages.add(found.get())) {
                addPackage(found.get());
            }
        }
    }

    private void walk(Path directory, String prefix, Level level, List<String> required, int depth) throws IOException {
        if (depth > limits.depth() || files.size() > limits.entries()) {
            throw new IOException("it has more than " + limits.entries() + " files or " + limits.depth() + " levels");
        }
        for (Path entry : Directories.list(directory)) {
            String name = FileNames.name(entry);
            BasicFileAttributes kind =
                    Files.readAttributes(entry, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            if (name.contains("*")) {
                continue;
            }
            if (kind.isRegularFile() && includes(level, name, false, null)) {
                files.add(prefix + name);
            } else if (kind.isDirectory() && includes(level, name, true, null)) {
                List<IgnoreGlob> rules = new ArrayList<>(usuallyIgnored);
                rules.addAll(ignoreFile(entry));
                rules.add(IgnoreGlob.of("/.git"));
                for (String file : required) {
                    if (file.startsWith(name + "/") && file.indexOf('/', name.length() + 1) < 0) {
                        rules.add(IgnoreGlob.of("!" + file.substring(name.length() + 1)));
                    }
                }
                boolean exact = includes(level, name, false, null) || includes(level, name + "/", false, null);
                walk(entry, prefix + name + "/", new Level(level, name, rules, exact), List.of(), depth + 1);
            }
        }
    }

    /** The last rule that matches decides, starting from what the directories above decided. */
    private static boolean includes(Level level, String path, boolean directory, @Nullable String ownName) {
        boolean included = true;
        Level parent = level.parent();
        if (parent != null) {
            included = includes(parent, level.name() + "/" + path, directory, ownName == null ? path : ownName);
            if (!included && !level.exact()) {
                return false;
            }
        }
        for (IgnoreGlob rule : level.rules()) {
            if (rule.negated() != included
                    && (matches(rule, path, false)
                            || (directory && matchesDirectory(rule, path))
                            || (directory
                                    && ownName != null
                                    && rule.isRelative()
                                    && matchesDirectory(rule, ownName)))) {
                included = rule.negated();
            }
        }
        return included;
    }

    private static boolean matchesDirectory(IgnoreGlob rule, String path) {
        return matches(rule, path + "/", false) || (rule.negated() && matches(rule, path, true));
    }

    private static boolean matches(IgnoreGlob rule, String path, boolean partial) {
        return rule.matches("/" + path, partial) || rule.matches(path, partial);
    }

    private List<IgnoreGlob> ignoreFile(Path directory) throws IOException {
        for (String name : List.of(".npmignore", ".gitignore")) {
            if (Files.isRegularFile(directory.resolve(name), LinkOption.NOFOLLOW_LINKS)) {
                return globs(text(directory.resolve(name)).lines().toList());
            }
        }
        return List.of();
    }

    private Manifest manifest(Path directory) throws IOException {
        Path file = directory.resolve("package.json");
        if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new IOException(root.relativize(file) + " is not a regular file");
        }
        try {
            return new Manifest(NpmJson.parse(read(file), root.relativize(file).toString()));
        } catch (JsonException e) {
            boolean wide = text(file).indexOf('\0') >= 0;
            throw new IOException(wide ? root.relativize(file) + " is not UTF-8" : e.getMessage(), e);
        }
    }

    private String text(Path file) throws IOException {
        return new String(read(file), StandardCharsets.UTF_8);
    }

    private byte[] read(Path file) throws IOException {
        try (InputStream input = Files.newInputStream(file, LinkOption.NOFOLLOW_LINKS)) {
            byte[] bytes = input.readNBytes(limits.manifestBytes());
            if (input.read() >= 0) {
                throw new IOException(root.relativize(file) + " is too large");
            }
            return bytes;
        }
    }

    private static List<IgnoreGlob> globs(List<String> lines) throws IOException {
        List<IgnoreGlob> globs = new ArrayList<>();
        for (String line : lines) {
            String rule = TextFiles.trim(line);
            if (!rule.isEmpty() && !rule.startsWith("#")) {
                globs.add(IgnoreGlob.of(rule));
            }
        }
        return globs;
    }
}
