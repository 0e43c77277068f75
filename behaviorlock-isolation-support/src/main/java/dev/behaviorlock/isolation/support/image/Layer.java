package dev.behaviorlock.isolation.support.image;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.commons.compress.archivers.cpio.CpioConstants.C_ISDIR;
import static org.apache.commons.compress.archivers.cpio.CpioConstants.C_ISLNK;
import static org.apache.commons.compress.archivers.cpio.CpioConstants.C_ISREG;

import dev.behaviorlock.common.files.Directories;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.apache.commons.compress.archivers.cpio.CpioArchiveEntry;
import org.apache.commons.compress.archivers.cpio.CpioArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.jspecify.annotations.Nullable;

/** The files of an image, as a tar stream that is the same whenever the files are. */
public final class Layer {
    private static final int MOST_LINKS = 40;

    /**
     * One file, link or directory.
     *
     * @param type the bits that give its kind in a mode
     * @param source the host's file that has its content, if any
     * @param text its content otherwise, or a link's target
     */
    private record Entry(int type, int mode, @Nullable Path source, String text) {
        static final Entry DIRECTORY = new Entry(C_ISDIR, 0755, null, "");
    }

    private final SortedMap<String, Entry> entries = new TreeMap<>();

    /** Adds a file or tree of the host at its own path, with each link on the way to it. */
    public void add(Path path) throws IOException {
        if (Files.exists(path)) {
            Path real = follow(path.toAbsolutePath());
            copy(real, real, true);
        }
    }

    /** Adds a file or tree of the host at a path of the image. */
    public void place(Path source, Path target) throws IOException {
        copy(source, target, false);
    }

    public void write(String path, String text) {
        put(Path.of(path), new Entry(C_ISREG, 0644, null, text));
    }

    public void writeProgram(String path, String text) {
        put(Path.of(path), new Entry(C_ISREG, 0755, null, text));
    }

    public void link(Path path, Path target) {
        put(path, new Entry(C_ISLNK, 0777, null, target.toString()));
    }

    public void directory(String path) {
        put(Path.of(path), Entry.DIRECTORY);
    }

    /** Returns the host's file behind each path that has one. */
    public SortedMap<String, Path> sources() {
        SortedMap<String, Path> sources = new TreeMap<>();
        entries.forEach((path, entry) -> {
            if (entry.source() != null) {
                sources.put(path, entry.source());
            }
        });
        return sources;
    }

    private void put(Path path, Entry entry) {
        for (Path parent = path.getParent(); parent != null && parent.getNameCount() > 0; parent = parent.getParent()) {
            entries.putIfAbsent(parent.toString(), Entry.DIRECTORY);
        }
        entries.put(path.toString(), entry);
    }

    /** Adds the links on the way to a path, and returns where they lead. */
    private Path follow(Path path) throws IOException {
        Deque<Path> rest = new ArrayDeque<>();
        path.forEach(rest::add);
        Path root = Path.of("/");
        Path reached = root;
        for (int links = 0; !rest.isEmpty() && links < MOST_LINKS; ) {
            Path next = reached.resolve(rest.pop()).normalize();
            if (Files.isSymbolicLink(next)) {
                Path target = Files.readSymbolicLink(next);
                link(next, target);
                links++;
                for (int i = target.getNameCount() - 1; i >= 0; i--) {
                    rest.push(target.getName(i));
                }
                reached = target.isAbsolute() ? root : reached;
            } else {
                reached = next;
            }
        }
        return reached;
    }

    private void copy(Path source, Path target, boolean inPlace) throws IOException {
        PosixFileAttributes status = Files.readAttributes(source, PosixFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        // What the host keeps from its other users is not for a workload either.
        if (inPlace && !status.permissions().contains(PosixFilePermission.OTHERS_READ)) {
            return;
        }
        if (status.isSymbolicLink()) {
            link(target, Files.readSymbolicLink(source));
            if (inPlace && Files.isRegularFile(source) && source.toRealPath().startsWith("/usr")) {
                add(source);
            }
        } else if (status.isRegularFile()) {
            boolean executable = status.permissions().contains(PosixFilePermission.OWNER_EXECUTE);
            put(target, new Entry(C_ISREG, executable ? 0755 : 0644, source, ""));
        } else if (status.isDirectory()) {
            put(target, Entry.DIRECTORY);
            for (Path child : Directories.list(source)) {
                copy(child, target.resolve(child.getFileName()), inPlace);
            }
        }
    }

    /** Writes the tar stream, leaves the destination open, and returns the length. */
    public long writeTo(OutputStream out) throws IOException {
        TarArchiveOutputStream tar = new TarArchiveOutputStream(out, UTF_8.name());
        tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_GNU);
        for (Map.Entry<String, Entry> named : entries.entrySet()) {
            Entry entry = named.getValue();
            Path source = entry.source();
            boolean isDirectory = entry.type() == C_ISDIR;
            boolean isLink = entry.type() == C_ISLNK;
            String name = named.getKey().substring(1) + (isDirectory ? "/" : "");
            byte kind = isDirectory ? TarConstants.LF_DIR : isLink ? TarConstants.LF_SYMLINK : TarConstants.LF_NORMAL;
            byte[] text = isLink ? new byte[0] : entry.text().getBytes(UTF_8);
            TarArchiveEntry header = header(name, kind, source == null ? text.length : Files.size(source));
            header.setMode(entry.mode());
            header.setLinkName(isLink ? entry.text() : "");
            // With another time Python would find its caches stale, and try to write new ones.
            if (source != null && name.endsWith(".py")) {
                header.setModTime(Files.getLastModifiedTime(source).to(TimeUnit.SECONDS) * 1000);
            }
            tar.putArchiveEntry(header);
            if (source != null) {
                Files.copy(source, tar);
            }
            tar.write(text);
            tar.closeArchiveEntry();
        }
        tar.finish();
        return tar.getBytesWritten();
    }

    /** Writes the same files as a cpio archive, the only kind that a kernel can start from. */
    public void writeCpio(OutputStream out) throws IOException {
        CpioArchiveOutputStream cpio = new CpioArchiveOutputStream(out);
        for (Map.Entry<String, Entry> named : entries.entrySet()) {
            Entry entry = named.getValue();
            byte[] content = entry.source() == null ? entry.text().getBytes(UTF_8) : Files.readAllBytes(entry.source());
            CpioArchiveEntry header = new CpioArchiveEntry(named.getKey().substring(1), content.length);
            header.setMode(entry.type() | entry.mode());
            header.setTime(0);
            header.setNumberOfLinks(1);
            cpio.putArchiveEntry(header);
            cpio.write(content);
            cpio.closeArchiveEntry();
        }
        cpio.finish();
    }

    public static TarArchiveEntry header(String name, byte kind, long size) {
        TarArchiveEntry header = new TarArchiveEntry(name, kind);
        header.setSize(size);
        header.setModTime(0);
        return header;
    }
}
