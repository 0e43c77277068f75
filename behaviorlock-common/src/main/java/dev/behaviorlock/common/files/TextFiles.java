package dev.behaviorlock.common.files;

import dev.behaviorlock.api.release.Libraries;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.Charsets;
import org.apache.commons.io.input.BOMInputStream;

/** Text files as editors, shells and git leave them. */
public final class TextFiles {
    private static final Pattern JAVASCRIPT_PADDING =
            Pattern.compile("^X++|(?<!X)X++\\z".replace("X", "[\\s\\p{Z}\\uFEFF]"));

    /** These two charsets take a second mark too, which iconv leaves when it converts a file that had one. */
    private static final ByteOrderMark[] MARKS = {
        ByteOrderMark.UTF_8, new ByteOrderMark("x-UTF-16LE-BOM", 0xff, 0xfe), new ByteOrderMark("UTF-16", 0xfe, 0xff)
    };

    /** Reads UTF-8, or the UTF-16 that PowerShell's redirection writes. What is malformed becomes U+FFFD. */
    public static String decode(byte[] bytes) {
        try (BOMInputStream input = open(bytes)) {
            int start = input.hasBOM() ? input.getBOM().length() : 0;
            return new String(bytes, start, bytes.length - start, charset(input));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads the same encodings, and fails with a {@link java.nio.charset.CharacterCodingException} on malformed bytes. */
    public static Reader strictReader(byte[] bytes) throws IOException {
        BOMInputStream input = open(bytes);
        return new InputStreamReader(input, charset(input).newDecoder());
    }

    public static boolean hasByteOrderMark(byte[] bytes) {
        try (BOMInputStream input = open(bytes)) {
            return input.hasBOM();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static BOMInputStream open(byte[] bytes) throws IOException {
        try {
            return BOMInputStream.builder()
                    .setByteArray(bytes)
                    .setByteOrderMarks(MARKS)
                    .get();
        } catch (LinkageError e) {
            throw Libraries.tooOld(e);
        }
    }

    private static Charset charset(BOMInputStream input) throws IOException {
        return Charsets.toCharset(input.getBOMCharsetName(), StandardCharsets.UTF_8);
    }

    /** Trims a line as JavaScript does, and so as npm does with the lines of its own files. */
    public static String trim(String line) {
        return JAVASCRIPT_PADDING.matcher(line).replaceAll("");
    }

    /** Whether a line is one that git puts around a merge conflict. */
    public static boolean isConflictMarker(String line) {
        return line.equals("=======")
                || (line.length() >= 7
                        && (line.length() == 7 || line.charAt(7) == ' ')
                        && (line.startsWith("<<<<<<<") || line.startsWith(">>>>>>>") || line.startsWith("|||||||")));
    }
}
