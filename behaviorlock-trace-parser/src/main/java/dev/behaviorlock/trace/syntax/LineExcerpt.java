package dev.behaviorlock.trace.syntax;

import dev.behaviorlock.trace.decoy.DecoyMatcher;
import dev.behaviorlock.trace.syntax.LineHead.Shape;
import dev.behaviorlock.trace.syntax.Syscall.Kind;
import java.util.HexFormat;
import java.util.Set;
import java.util.TreeSet;

/** Makes a line of evidence fit to be shown: bounded, with no environment and no decoy value. */
public final class LineExcerpt {
    private static final int MAX_LENGTH = 1000;

    public static String of(LineReader line, DecoyMatcher decoys) {
        byte[] b = line.buffer;
        LineHead head = new LineHead();
        head.read(b, line.start, line.end);
        int environment = head.end;
        if (head.shape == Shape.CALL && head.syscall.kind() == Kind.EXEC) {
            environment = head.body;
            for (int i = 0; i < head.syscall.path() + 2 && environment < head.end; i++) {
                environment = Lexer.skipSpaces(
                        b, Math.min(head.end, Lexer.elementEnd(b, environment, head.end) + 1), head.end);
            }
        }
        String text = Lexer.raw(b, line.start, head.end);
        if (environment < head.end && b[environment] == '[') {
            int close = environment;
            do {
                close = Lexer.elementEnd(b, close + 1, head.end);
            } while (close < head.end && b[close] == ',');
            text = Lexer.raw(b, line.start, environment) + "[/* environment removed */" + Lexer.raw(b, close, head.end);
        }
        text = head.shape == Shape.OTHER ? decoys.redact(text, new TreeSet<>()) : redact(text, decoys);
        return Bytes.decode(text.length() <= MAX_LENGTH ? text : text.substring(0, MAX_LENGTH) + " [...]");
    }

    /** A value may be hidden by strace's escapes, or by the lengths between a name's labels. */
    private static String redact(String text, DecoyMatcher decoys) {
        StringBuilder plain = new StringBuilder(Bytes.unescaped(text));
        String queryHeader = "\0\1\0\0\0\0\0";
        for (int header = plain.indexOf(queryHeader); header >= 0; header = plain.indexOf(queryHeader, header + 1)) {
            int at = header + queryHeader.length() + 1;
            while (at < plain.length() && plain.charAt(at) > 0 && plain.charAt(at) < 64) {
                int length = plain.charAt(at);
                plain.setCharAt(at, '.');
                at += length + 1;
            }
        }
        Set<String> ids = new TreeSet<>();
        String redacted = decoys.redact(plain.toString(), ids);
        if (ids.isEmpty()) {
            return decoys.redact(text, ids);
        }
        StringBuilder out = new StringBuilder();
        for (int i = 0; i < redacted.length(); i++) {
            char c = redacted.charAt(i);
            out.append(c < ' ' || c > '~' ? "\\x" + HexFormat.of().toHexDigits((byte) c) : String.valueOf(c));
        }
        return out.toString();
    }
}
