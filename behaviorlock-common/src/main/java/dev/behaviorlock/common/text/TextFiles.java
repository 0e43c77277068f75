package dev.behaviorlock.common.text;

import java.nio.charset.StandardCharsets;

/** Text files as editors, shells and git leave them. */
public final class TextFiles {
    private TextFiles() {}

    /** Reads UTF-8, or the UTF-16 that PowerShell's redirection writes, without its byte order mark. */
    public static String decode(byte[] bytes) {
        int mark = bytes.length < 2 ? 0 : (bytes[0] & 0xff) << 8 | (bytes[1] & 0xff);
        String text =
                new String(bytes, mark == 0xfffe || mark == 0xfeff ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8);
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    /** Whether a line is one that git puts around a merge conflict. */
    public static boolean isConflictMarker(String line) {
        return line.equals("=======")
                || (line.length() >= 7
                        && (line.length() == 7 || line.charAt(7) == ' ')
                        && (line.startsWith("<<<<<<<") || line.startsWith(">>>>>>>") || line.startsWith("|||||||")));
    }
}
