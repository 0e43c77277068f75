package dev.behaviorlock.npm.tarball;

import dev.behaviorlock.api.text.LinuxPaths;
import dev.behaviorlock.npm.tree.PackagePaths;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files that npm would write for a tarball, in order. Inspection and extraction both read through this class, so
 * they cannot see different packages. No path is absolute or has a {@code ..}, and there are no links.
 */
final class PackageFiles implements Closeable {
    private static final int MAX_NAME_BYTES = 255;
    private static final int MAX_PATH_BYTES = 2048;
    private static final int PATH_BYTES_PER_ENTRY = 200;

    private final TarReader reader;
    private final TarballLimits limits;
    private final NavigableSet<String> files = new TreeSet<>();
    private final Set<String> directories = new HashSet<>();
    private final Set<String> ignoreFiles = new HashSet<>();
    private long pathBytes;
    private boolean ordinary = true;

    /** An entry of the archive, and the path of the file that npm makes of it, if any. */
    record Placed(TarReader.Entry entry, @Nullable String path) {}

    PackageFiles(Path tarball, TarballLimits limits) throws IOException {
        this.reader = new TarReader(tarball, limits);
        this.limits = limits;
    }

    /** Returns the next file, which replaces any earlier one of its path, or null at the end. */
    TarReader.@Nullable Entry next() throws IOException {
        for (Placed placed = nextEntry(); placed != null; placed = nextEntry()) {
            TarReader.Entry entry = placed.entry();
            if (placed.path() != null) {
                return new TarReader.Entry(placed.path(), entry.type(), "", entry.size(), entry.executable());
            }
        }
        return null;
    }

    /** Returns the next entry, even one of which npm makes no file, or null at the end. */
    @Nullable
    Placed nextEntry() throws IOException {
        TarReader.Entry entry = reader.next();
        if (entry == null) {
            return null;
        }
        String path = entry.isFile() ? place(entry.path()) : null;
        ordinary &= path != null && Unpacker.allAgree(entry, path);
        return new Placed(entry, path);
    }

    /** Whether every package manager has so far put every entry where npm does. */
    boolean isOrdinary() {
        return ordinary;
    }

    SortedMap<String, String> irregularities() throws TarballException {
        return reader.irregularities();
    }

    InputStream content() {
        return reader.content();
    }

    /** Returns the paths so far. */
    NavigableSet<String> paths() {
        return files;
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }

    private @Nullable String place(String archived) throws TarballException {
        int length = archived.getBytes(StandardCharsets.UTF_8).length;
        if (length > MAX_PATH_BYTES) {
            throw new TarballException("has a path longer than " + MAX_PATH_BYTES + " bytes");
        }
        String named = renameGitignore(archived);
        int root = named == null ? -1 : named.indexOf('/');
        if (named == null || root < 0) {
            return null;
        }
        String relative = named.substring(root + 1);
        if (PackagePaths.climbs(relative)) {
            return null;
        }
        if (hasRoot(named) || hasRoot(relative) || PackagePaths.climbs(relative.replace('\\', '/'))) {
            throw new TarballException("has a path that npm's versions would put in different places");
        }
        String path = LinuxPaths.normalize(relative);
        String[] segments = path.split("/", -1);
        if (length > MAX_NAME_BYTES
                && Stream.of(segments)
                        .anyMatch(name -> name.getBytes(StandardCharsets.UTF_8).length > MAX_NAME_BYTES)) {
            return null;
        }
        if (segments.length > limits.depth()) {
            throw new TarballException("has a path more than " + limits.depth() + " levels deep");
        }

        return !path.isEmpty() && claim(path) ? path : null;
    }

    /** Of a file and a directory with one name, the first stays. */
    private boolean claim(String path) throws TarballException {
        if (directories.contains(path)) {
            return false;
        }
        List<String> missing = new ArrayList<>();
        for (int slash = path.lastIndexOf('/'); slash > 0; slash = path.lastIndexOf('/', slash - 1)) {
            String parent = path.substring(0, slash);
            if (files.contains(parent)) {
                return false;
            }
            if (directories.contains(parent)) {
                break;
            }
            missing.add(parent);
            pathBytes += slash;
        }
        directories.addAll(missing);
        files.add(path);
        pathBytes += path.length();
        if (directories.size() > limits.entries() || pathBytes > (long) limits.entries() * PATH_BYTES_PER_ENTRY) {
            throw new TarballException("has more paths than " + limits.entries() + " ordinary entries would");
        }
        return true;
    }

    private @Nullable String renameGitignore(String path) {
        if (path.endsWith("/.npmignore")) {
            ignoreFiles.add(path);
        } else if (path.endsWith("/.gitignore")) {
            String renamed = path.substring(0, path.length() - "gitignore".length()) + "npmignore";
            return ignoreFiles.contains(renamed) ? null : renamed;
        }
        return path;
    }

    /** npm drops the roots of Windows too, on every system: npm 10 before it drops the top directory, npm 11 after. */
    private static boolean hasRoot(String path) {
        return path.startsWith("/")
                || path.startsWith("\\")
                || (path.startsWith(":", 1) && path.charAt(0) <= 'z' && Character.isLetter(path.charAt(0)));
    }
}
