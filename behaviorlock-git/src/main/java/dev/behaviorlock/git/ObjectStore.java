package dev.behaviorlock.git;

import static dev.behaviorlock.git.GitException.Kind.CORRUPT;
import static dev.behaviorlock.git.GitException.Kind.MISSING_OBJECT;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/** The loose and packed objects of one repository. Every object is hashed against its id before it is returned. */
final class ObjectStore {
    private static final int MAX_HEADER = 32;

    private static final int MAX_DIRECTORIES = 64;
    private static final int MAX_ALTERNATES_BYTES = 1 << 16;

    private final Path directory;

    /** Its own directory, then those that it borrows objects from, as after {@code git clone --shared}. */
    private final List<Path> directories = new ArrayList<>();

    private final ObjectFormat format;
    private final BaseCache cache = new BaseCache();
    private final Map<Path, Pack> packs = new LinkedHashMap<>();

    ObjectStore(Path directory, ObjectFormat format) {
        this.directory = directory;
        this.format = format;
        addWithAlternates(directory);
    }

    private void addWithAlternates(Path objects) {
        if (!Files.isDirectory(objects) || directories.size() == MAX_DIRECTORIES) {
            return;
        }
        Path real = GitRepository.real(objects);
        if (!directories.contains(real)) {
            directories.add(real);
            StoreFiles.text(real.resolve("info/alternates"), MAX_ALTERNATES_BYTES).stream()
                    .flatMap(String::lines)
                    .forEach(line -> addWithAlternates(GitRepository.pointedAt(real, line)));
        }
    }

    /** Reads an object; {@code label} names it in errors. */
    synchronized GitObject read(String id, long limit, String label) {
        String subject = label + " (object " + id + " in " + directory + ")";
        if (!format.isId(id)) {
            throw new GitException(CORRUPT, subject + " has a malformed id");
        }
        GitObject object;
        try {
            object = locate(id, limit);
            if (object == null) {
                // The packs are not listed yet, or a concurrent 'git gc' has just moved the object.
                listPacks();
                object = locate(id, limit);
            }
        } catch (GitException e) {
            throw new GitException(e.kind(), subject + " " + e.getMessage(), e);
        } catch (IOException | BufferUnderflowException | IndexOutOfBoundsException | IllegalArgumentException e) {
            throw StoreFiles.failure("cannot read " + subject, e);
        }
        if (object == null) {
            throw new GitException(
                    MISSING_OBJECT,
                    subject + " is missing; fetch it first, since a shallow or partial clone holds only some objects");
        }
        if (!format.id(object.type(), object.content()).equals(id)) {
            throw new GitException(CORRUPT, subject + " does not hash to its id; clone the repository again");
        }
        return object;
    }

    synchronized Set<String> withPrefix(String prefix) {
        try {
            Set<String> ids = new TreeSet<>();
            listPacks();
            packs.values().forEach(pack -> pack.index().collect(prefix, ids));
            String folder = prefix.substring(0, 2);
            for (Path file : list(folder)) {
                String id = folder + file.getFileName();
                if (id.startsWith(prefix) && format.isId(id)) {
                    ids.add(id);
                }
            }
            return ids;
        } catch (IOException e) {
            throw StoreFiles.failure("cannot list the objects in " + directory, e);
        }
    }

    synchronized void release() {
        packs.clear();
        cache.clear();
    }

    private @Nullable GitObject locate(String id, long limit) throws IOException {
        try {
            for (Pack pack : packs.values()) {
                long offset = pack.index().offset(id);
                if (offset >= 0) {
                    return pack.read(offset, limit, cache);
                }
            }
            for (Path objects : directories) {
                Path file = objects.resolve(id.substring(0, 2)).resolve(id.substring(2));
                if (StoreFiles.exists(file)) {
                    return loose(file, limit);
                }
            }
            return null;
        } catch (NoSuchFileException repacked) {
            return null;
        }
    }

    private List<Path> list(String folder) throws IOException {
        List<Path> files = new ArrayList<>();
        for (Path objects : directories) {
            files.addAll(StoreFiles.list(objects.resolve(folder)));
        }
        return files;
    }

    private void listPacks() throws IOException {
        List<Path> files = list("pack");
        packs.keySet().retainAll(files);
        for (Path file : files) {
            String name = file.getFileName().toString();
            if (name.endsWith(".pack") && !packs.containsKey(file)) {
                Path index = file.resolveSibling(name.substring(0, name.length() - "pack".length()) + "idx");
                if (StoreFiles.exists(index)) {
                    packs.put(file, new Pack(file, new PackIndex(index, format), format));
                }
            }
        }
    }

    private static GitObject loose(Path file, long limit) throws IOException {
        try (InputStream stored = new BufferedInputStream(Channels.newInputStream(StoreFiles.open(file)));
                InputStream in = new InflaterInputStream(stored)) {
            StringBuilder header = new StringBuilder();
            for (int c = in.read(); c != 0; c = in.read()) {
                if (c < 0 || header.length() == MAX_HEADER) {
                    throw new IOException("its header is malformed");
                }
                header.append((char) c);
            }
            int space = header.indexOf(" ");
            int size = GitObject.checkedSize(Long.parseLong(header.substring(space + 1)), limit);
            return new GitObject(header.substring(0, space), GitObject.readExactly(in, size));
        }
    }
}
