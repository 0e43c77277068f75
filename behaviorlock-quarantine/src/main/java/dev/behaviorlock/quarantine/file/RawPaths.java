package dev.behaviorlock.quarantine.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.nio.file.Path;
import java.util.HexFormat;

/** Converts between UTF-8 names and paths through URIs, which carry a name's bytes whatever the locale is. */
public final class RawPaths {
    private RawPaths() {}

    /** Returns the path of a canonical relative name under an existing directory. */
    public static Path resolve(Path directory, String name) {
        StringBuilder uri = new StringBuilder(directory.toUri().toString());
        for (byte b : name.getBytes(UTF_8)) {
            uri.append(b == '/' ? "/" : "%" + HexFormat.of().toHexDigits(b));
        }
        return Path.of(URI.create(uri.toString()));
    }

    /** Returns a path's last name, with U+FFFD for each byte that is not UTF-8. */
    static String name(Path path) {
        String[] segments = path.toUri().getPath().split("/", 0);
        return segments[segments.length - 1];
    }
}
