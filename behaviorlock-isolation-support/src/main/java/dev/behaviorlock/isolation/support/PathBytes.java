package dev.behaviorlock.isolation.support;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.behaviorlock.common.files.FileNames;
import java.net.URLDecoder;
import java.nio.file.Path;

/** Converts between paths and their bytes. A path's text depends on the JVM's locale, but its URI spells the bytes out. */
public final class PathBytes {
    /** Returns the absolute path that has this name's UTF-8 bytes. */
    public static Path path(String name) {
        return FileNames.resolve(Path.of("/"), name.substring(1));
    }

    /** Returns a path's own bytes. */
    public static byte[] of(Path path) {
        String text = path.toString();
        if (US_ASCII.newEncoder().canEncode(text)) {
            return text.getBytes(US_ASCII);
        }
        String escaped = Path.of("/").resolve(path).toUri().getRawPath().substring(path.isAbsolute() ? 0 : 1);
        // A URI ends in a slash wherever the host has a directory of that name.
        escaped = text.endsWith("/") ? escaped : escaped.replaceFirst("/$", "");
        return URLDecoder.decode(escaped.replace("+", "%2B"), ISO_8859_1).getBytes(ISO_8859_1);
    }
}
