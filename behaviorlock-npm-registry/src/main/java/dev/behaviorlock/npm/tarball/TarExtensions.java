package dev.behaviorlock.npm.tarball;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.api.text.Resources;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.jspecify.annotations.Nullable;

/**
 * What the extended headers before one entry say of it. They are not left to Commons Compress, which reads records by
 * their length where npm reads lines, drops the slash that begins a path, and bounds neither their size nor their chain.
 */
final class TarExtensions {
    private static final int MAX_BYTES = 1024 * 1024;

    /** npm 10 copies a record of any name onto its own entry, so that {@code ignore=1} hides a file. */
    private static final Set<String> HARMLESS =
            Set.copyOf(Resources.words(TarExtensions.class.getResourceAsStream("harmless-records.txt")));

    /** A record as loosely as npm reads one. The keys of vendors have a dot, mean nothing to npm, and do not match. */
    private static final Pattern RECORD = Pattern.compile("(?s)\\P{Alnum}*+(\\d++).?([A-Za-z_]\\w*+)(?:=(.*))?");

    private @Nullable String path;
    private @Nullable String size;
    private boolean hasLinkTarget;
    private final StringBuilder types = new StringBuilder();

    boolean isEmpty() {
        return path == null && size == null && !hasLinkTarget;
    }

    boolean hasPath() {
        return path != null;
    }

    boolean hasLinkTarget() {
        return hasLinkTarget;
    }

    /** Package managers differ on which of several headers gives the path, and only npm knows the old types. */
    boolean namesAmbiguously() {
        return path != null && !List.of("x", "L").contains(types.toString().replaceAll("[gK]", ""));
    }

    /** Reads the data of an extended header. */
    void read(TarHeader header, InputStream input) throws IOException {
        // npm's versions differ on whether a size also applies to the next extended header.
        if (header.size() > MAX_BYTES || size != null) {
            throw TarballException.ambiguous();
        }
        int length = (int) header.size();
        byte[] data = input.readNBytes(length);
        if (data.length < length) {
            throw new EOFException();
        }
        input.skipNBytes(-length & (TarHeader.BYTES - 1));
        String bytes = new String(data, ISO_8859_1);
        types.append(header.type());
        switch (header.type()) {
            case 'L', 'N' -> path = bytes.isEmpty() ? path : text(bytes);
            case 'K' -> hasLinkTarget = true;
            default -> {
                int end = 0;
                for (String line : bytes.split("\n", -1)) {
                    end += line.length() + 1;
                    readLine(line, header.type() == 'g', end > TarHeader.BYTES);
                }
            }
        }
    }

    /** Returns the path of the entry that follows, unless npm's versions would make different things of that entry. */
    String pathOf(TarArchiveEntry entry) throws TarballException {
        boolean ordinary = "01234567D".indexOf(TarHeader.type(entry.getLinkFlag())) >= 0;
        if ((path != null && (path.isEmpty() || !ordinary))
                || (size != null && !size.equals(Long.toString(entry.getSize())) && !entry.isDirectory())
                // npm drops a regular file over a target that it does not like.
                || (hasLinkTarget && !entry.isLink() && !entry.isSymbolicLink())) {
            throw TarballException.ambiguous();
        }
        return path != null ? path : text(entry.getName());
    }

    private void readLine(String line, boolean global, boolean beyondFirstBlock) throws TarballException {
        Matcher record = RECORD.matcher(line);
        if (!record.matches() || HARMLESS.contains(record.group(2))) {
            return;
        }
        String length = Integer.toString(line.length() + 1);
        String key = record.group(2);
        String written = record.group(3);
        if (written == null && !record.group(1).endsWith(length)) {
            // It is a line within another record's value.
            return;
        }
        if (written == null || global || !line.startsWith(length + " " + key)) {
            throw TarballException.ambiguous();
        }
        // npm measures a record after decoding it, piece by piece as it arrives, and drops one whose length is then
        // wrong.
        String value = new String(written.getBytes(ISO_8859_1), UTF_8);
        if (value.getBytes(UTF_8).length != written.length() || (beyondFirstBlock && !value.equals(written))) {
            throw TarballException.ambiguous();
        }
        switch (key) {
            case "path" -> path = text(written);
            case "size" -> size = value;
            case "linkpath" -> hasLinkTarget |= !value.isEmpty();
            default -> throw TarballException.ambiguous();
        }
    }

    private static String text(String bytes) throws TarballException {
        return TarHeader.untilNul(new String(bytes.getBytes(ISO_8859_1), UTF_8));
    }
}
