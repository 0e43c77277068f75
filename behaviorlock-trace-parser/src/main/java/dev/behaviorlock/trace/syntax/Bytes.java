package dev.behaviorlock.trace.syntax;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** Converts between real text and the form with one character for each byte. */
public final class Bytes {
    public static String of(String text) {
        return new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
    }

    /** Decodes UTF-8 so that different bytes give different text: a stray byte is {@code \xNN}, a backslash doubled. */
    public static String show(String bytes) {
        return decode(bytes.replace("\\", "\\\\"));
    }

    /** Decodes UTF-8, and writes a stray byte as {@code \xNN}. */
    public static String decode(String bytes) {
        int ascii = 0;
        while (ascii < bytes.length() && bytes.charAt(ascii) < 0x80) {
            ascii++;
        }
        if (ascii == bytes.length()) {
            return bytes;
        }
        CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
        ByteBuffer in = ByteBuffer.wrap(bytes.getBytes(StandardCharsets.ISO_8859_1));
        CharBuffer out = CharBuffer.allocate(4 * bytes.length());
        while (decoder.decode(in, out, true).isError()) {
            out.put("\\x").put(HexFormat.of().toHexDigits(in.get()));
        }
        return out.flip().toString();
    }

    public static String percentDecoded(String text) {
        StringBuilder out = new StringBuilder(text.length());
        int i = 0;
        while (i < text.length()) {
            boolean escape = text.charAt(i) == '%'
                    && i + 2 < text.length()
                    && HexFormat.isHexDigit(text.charAt(i + 1))
                    && HexFormat.isHexDigit(text.charAt(i + 2));
            out.append(escape ? (char) HexFormat.fromHexDigits(text, i + 1, i + 3) : text.charAt(i));
            i += escape ? 3 : 1;
        }
        return out.toString();
    }

    /** Undoes the escapes in a stretch of strace's output. */
    public static String unescaped(String text) {
        return Lexer.unescape(text.getBytes(StandardCharsets.ISO_8859_1), 0, text.length());
    }
}
