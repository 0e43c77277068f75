package dev.behaviorlock.trace.fold;

import java.util.regex.Pattern;

/** Folds the parts of one name that differ from run to run or from version to version. */
final class NameFolding {
    /**
     * Stands for every kind of generated part. One word for all keeps a random name that happens to be all digits, or
     * valid hex, equal to one that is not.
     */
    static final String ID = "<id>";

    static final String VERSION = "<version>";

    private static final Pattern UUID = Pattern.compile("\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final Pattern TIME = Pattern.compile(
            "(?<!\\d)\\d{4}-?\\d\\d-?\\d\\d(?:[T_ -]\\d\\d[:_.-]?\\d\\d[:_.-]?\\d\\d(?:[._-]\\d{1,9})?Z?)(?!\\d)"
                    + "|(?<!\\d)20\\d\\d-[01]\\d-[0-3]\\d(?!\\d)");
    private static final Pattern BUNDLE_HASH =
            Pattern.compile("(?<=[-.])(?![a-zA-Z][a-z_-]{7})[\\w-]{8}(?=\\.(?:[cm]?js|css|wasm)(?:\\.map)?$)");

    private static final int MAX_HASH = 128;
    private static final int TEMPLATE_LENGTH = 6;

    /** Folds the version where it stands by itself, and not where it is part of a longer number. */
    static String version(String text, String version) {
        int at = version.isEmpty() ? -1 : text.indexOf(version);
        if (at < 0) {
            return text;
        }
        StringBuilder out = new StringBuilder();
        int done = 0;
        for (; at >= 0; at = text.indexOf(version, Math.max(done, at + 1))) {
            int end = at + version.length();
            if (!continuesNumber(text, at - 1, -1) && !continuesNumber(text, end, 1)) {
                out.append(text, done, at).append(VERSION);
                done = end;
            }
        }
        return out.append(text, done, text.length()).toString();
    }

    private static boolean continuesNumber(String text, int at, int direction) {
        return isDigitAt(text, at)
                || (at >= 0 && at < text.length() && text.charAt(at) == '.' && isDigitAt(text, at + direction));
    }

    private static boolean isDigitAt(String text, int at) {
        return at >= 0 && at < text.length() && isDigit(text.charAt(at));
    }

    /**
     * Folds UUIDs, times, hashes and long numbers.
     *
     * @param random whether to fold also a word that no person would have chosen
     * @param numbers whether to fold every number
     */
    static String generatedParts(String name, boolean random, boolean numbers) {
        String text = uuidsAndTimes(name);
        text = mayHaveBundleHash(text) ? BUNDLE_HASH.matcher(text).replaceAll(ID) : text;
        StringBuilder out = new StringBuilder(text.length());
        int start = 0;
        while (start < text.length()) {
            int end = start;
            while (end < text.length() && isAlphanumeric(text.charAt(end))) {
                end++;
            }
            boolean fold = end > start
                    && (isHashOrNumber(text, start, end, numbers) || (random && looksRandom(text, start, end)));
            out.append(fold ? ID : text.substring(start, end)).append(text, end, Math.min(end + 1, text.length()));
            start = end + 1;
        }
        return out.toString();
    }

    static String uuidsAndTimes(String name) {
        int digits = digits(name, 0, name.length());
        String text = name.length() >= 36 && digits > 0 ? UUID.matcher(name).replaceAll(ID) : name;
        return digits >= 8 ? TIME.matcher(text).replaceAll(ID) : text;
    }

    private static boolean mayHaveBundleHash(String name) {
        for (int dot = name.indexOf('.', 9); dot >= 0; dot = name.indexOf('.', dot + 1)) {
            if (name.charAt(dot - 9) == '-' || name.charAt(dot - 9) == '.') {
                return true;
            }
        }
        return false;
    }

    private static boolean isHashOrNumber(String text, int start, int end, boolean anyNumber) {
        int digits = 0;
        for (int i = start; i < end; i++) {
            if (Character.digit(text.charAt(i), 16) < 0) {
                return false;
            }
            digits += isDigit(text.charAt(i)) ? 1 : 0;
        }
        int length = end - start;
        return length <= MAX_HASH
                && (length >= 8
                        || (length == 7 && text.length() == 7 && digits > 0)
                        || (digits == length && (anyNumber || length >= 6)));
    }

    /** Tells base 36 or base 62 from a word: digits among the letters, erratic case, or hardly a vowel. */
    private static boolean looksRandom(String text, int start, int end) {
        int changes = 0;
        int vowels = 0;
        int consonants = 0;
        int longestConsonants = 0;
        for (int i = start; i < end; i++) {
            char c = text.charAt(i);
            boolean vowel = "aeiouAEIOU".indexOf(c) >= 0;
            vowels += vowel ? 1 : 0;
            consonants = vowel ? 0 : consonants + 1;
            longestConsonants = Math.max(longestConsonants, consonants);
            changes += i > start && kind(c) != kind(text.charAt(i - 1)) ? 1 : 0;
        }
        int length = end - start;
        boolean mixed = changes * 4 > length
                || (length >= 8 && (changes >= 2 || isDigitAt(text, start)) && digits(text, start, end) > 0);
        return length >= TEMPLATE_LENGTH
                && length <= MAX_HASH
                && (mixed || longestConsonants >= 5 || vowels * 5 < length);
    }

    private static int digits(String text, int start, int end) {
        int digits = 0;
        for (int i = start; i < end; i++) {
            digits += isDigit(text.charAt(i)) ? 1 : 0;
        }
        return digits;
    }

    private static int kind(char c) {
        return isDigit(c) ? 0 : c >= 'a' ? 1 : 2;
    }

    /**
     * Folds the part of a name that a template's {@code XXXXXX} stood for, whatever letters were drawn. Outside scratch
     * directories a private file is as likely a key or a setting, so there the name must have a template's exact shape.
     */
    static String template(String name, boolean scratch) {
        int end = name.length();
        while (end > 0) {
            int start = end;
            while (start > 0 && (isAlphanumeric(name.charAt(start - 1)) || name.charAt(start - 1) == '_')) {
                start--;
            }
            if (end - start >= TEMPLATE_LENGTH) {
                boolean dotFile = start == 1 && name.charAt(0) == '.' && !name.startsWith(".tmp");
                boolean exact = start > 1 && end - start == TEMPLATE_LENGTH && end == name.length();
                boolean fold = !dotFile && (scratch || exact || isCalledTemporary(name));
                return fold ? name.substring(0, start) + ID + name.substring(end) : name;
            }
            end = start - 1;
        }
        return name;
    }

    static boolean isCalledTemporary(String name) {
        return name.startsWith("tmp")
                || name.startsWith("temp-")
                || name.contains(".tmp")
                || name.contains("-tmp")
                || name.startsWith("_tmp_");
    }

    static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    static boolean isAlphanumeric(char c) {
        return isDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    }
}
