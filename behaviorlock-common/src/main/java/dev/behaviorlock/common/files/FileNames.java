package dev.behaviorlock.common.files;

import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HexFormat;

/**
 * File names as UTF-8, whatever the locale. Java 17 cannot otherwise name a non-ASCII file under {@code LANG=C}, as in
 * most containers; a file URI carries the bytes themselves.
 */
public final class FileNames {
    /** Returns the file at a relative path with forward slashes. */
    public static Path resolve(Path directory, String relative) {
        if (isAscii(relative)) {
            return directory.resolve(relative);
        }
        StringBuilder uri = new StringBuilder(directory.toUri().toASCIIString());
        if (uri.charAt(uri.length() - 1) != '/') {
            uri.append('/');
        }
        for (byte b : relative.getBytes(StandardCharsets.UTF_8)) {
            uri.append(b == '/' ? "/" : "%" + HexFormat.of().toHexDigits(b));
        }
        return Path.of(URI.create(uri.toString()));
    }

    /** Returns a path's last name, with U+FFFD for each byte that is not UTF-8. */
    public static String name(Path file) {
        String name = String.valueOf(file.getFileName());
        if (isAscii(name) && name.indexOf('?') < 0) {
            return name;
        }
        String path = file.toUri().getPath();
        int end = path.endsWith("/") ? path.length() - 1 : path.length();
        return path.substring(path.lastIndexOf('/', end - 1) + 1, end);
    }

    private static boolean isAscii(String text) {
        return text.chars().allMatch(c -> c <= 0x7f);
    }
}
