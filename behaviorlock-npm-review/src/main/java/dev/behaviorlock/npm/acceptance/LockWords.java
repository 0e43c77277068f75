package dev.behaviorlock.npm.acceptance;

import java.util.HexFormat;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The words of a line of the lock. One with a space, or anything but visible ASCII, is quoted and escaped. */
final class LockWords {
    private static final Pattern BARE = Pattern.compile("[!$-\\[\\]-~][!#-\\[\\]-~]*");

    private static final Pattern WORD = Pattern.compile("(?s)\"((?:[^\"\\\\]++|\\\\.)*+)\"|[^ \\t]++");
    private static final Pattern ESCAPE = Pattern.compile("\\\\([\"\\\\]|u\\p{XDigit}{4}|)");

    static String join(List<String> words) {
        return words.stream().map(LockWords::written).collect(Collectors.joining(" "));
    }

    private static String written(String word) {
        if (BARE.matcher(word).matches()) {
            return word;
        }
        return word.chars().mapToObj(c -> escaped((char) c)).collect(Collectors.joining("", "\"", "\""));
    }

    private static String escaped(char c) {
        return c < ' ' || c > '~' ? "\\u" + HexFormat.of().toHexDigits(c) : (c == '"' || c == '\\' ? "\\" : "") + c;
    }

    /**
     * Reads a line up to its comment.
     *
     * @throws IllegalArgumentException if a quote is not closed, or an escape is unknown
     */
    static List<String> split(String line) {
        return WORD.matcher(line)
                .results()
                .takeWhile(word -> !word.group().startsWith("#"))
                .map(LockWords::read)
                .toList();
    }

    private static String read(MatchResult word) {
        String quoted = word.group(1);
        if (quoted == null) {
            require(!word.group().startsWith("\""), "a quote is not closed");
            require(
                    BARE.matcher(word.group()).matches(),
                    "a word outside quotes has a quote, a backslash or a character that is not ASCII");
            return word.group();
        }
        return ESCAPE.matcher(quoted).replaceAll(escape -> {
            String sign = escape.group(1);
            require(!sign.isEmpty(), "a backslash is followed by something other than \", \\ or uXXXX");
            return Matcher.quoteReplacement(
                    sign.length() == 1 ? sign : Character.toString(HexFormat.fromHexDigits(sign, 1, 5)));
        });
    }

    static void require(boolean condition, String problem) {
        if (!condition) {
            throw new IllegalArgumentException(problem);
        }
    }
}
