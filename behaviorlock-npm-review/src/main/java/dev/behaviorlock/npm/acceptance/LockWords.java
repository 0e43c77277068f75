package dev.behaviorlock.npm.acceptance;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The words of a line of the lock. One with a space, or anything but visible ASCII, is quoted and escaped. */
final class LockWords {
    private static final Pattern BARE = Pattern.compile("[!$-\\[\\]-~][!#-\\[\\]-~]*");

    private LockWords() {}

    static String join(List<String> words) {
        return words.stream().map(LockWords::written).collect(Collectors.joining(" "));
    }

    private static String written(String word) {
        if (BARE.matcher(word).matches()) {
            return word;
        }
        StringBuilder quoted = new StringBuilder("\"");
        for (int i = 0; i < word.length(); i++) {
            char c = word.charAt(i);
            if (c == '"' || c == '\\') {
                quoted.append('\\').append(c);
            } else if (c < ' ' || c > '~') {
                quoted.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                quoted.append(c);
            }
        }
        return quoted.append('"').toString();
    }

    /**
     * Reads a line up to its comment.
     *
     * @throws IllegalArgumentException if a quote is not closed, or an escape is unknown
     */
    static List<String> split(String line) {
        List<String> words = new ArrayList<>();
        int at = 0;
        while (at < line.length() && line.charAt(at) != '#') {
            int start = at;
            if (isSpace(line.charAt(at))) {
                at++;
            } else if (line.charAt(at) == '"') {
                StringBuilder word = new StringBuilder();
                at = quoted(line, at + 1, word);
                words.add(word.toString());
            } else {
                while (at < line.length() && !isSpace(line.charAt(at))) {
                    at++;
                }
                if (!BARE.matcher(line.substring(start, at)).matches()) {
                    throw new IllegalArgumentException(
                            "a word outside quotes has a quote, a backslash or a character that is not ASCII");
                }
                words.add(line.substring(start, at));
            }
        }
        return words;
    }

    private static boolean isSpace(char c) {
        return c == ' ' || c == '\t';
    }

    private static int quoted(String line, int start, StringBuilder word) {
        int at = start;
        while (at < line.length()) {
            char c = line.charAt(at++);
            if (c == '"') {
                return at;
            } else if (c != '\\') {
                word.append(c);
            } else if (line.startsWith("\"", at) || line.startsWith("\\", at)) {
                word.append(line.charAt(at++));
            } else if (line.startsWith("u", at) && at + 5 <= line.length()) {
                word.append((char) HexFormat.fromHexDigits(line, at + 1, at + 5));
                at += 5;
            } else {
                throw new IllegalArgumentException("a backslash is followed by something other than \", \\ or uXXXX");
            }
        }
        throw new IllegalArgumentException("a quote is not closed");
    }
}
