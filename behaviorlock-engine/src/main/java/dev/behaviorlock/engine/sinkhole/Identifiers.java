package dev.behaviorlock.engine.sinkhole;

import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the e-mail addresses, URLs and wallet addresses within a request. They are all that is kept of its text. */
final class Identifiers {
    static final int MAX_PER_REQUEST = 64;

    private static final int MAX_SCANNED = 256 << 10;
    private static final String HOST = "(?:[A-Za-z0-9-]{1,63}\\.){1,6}";
    private static final Pattern EMAIL =
            Pattern.compile("(?<![\\w.+-])[\\w.+-]{1,64}@" + HOST + "[A-Za-z]{2,24}(?![\\w-])");
    /** It ends before the query and before a name with a digit, which hold versions, ids and secrets. */
    private static final Pattern URL = Pattern.compile(
            "(?:https?|wss?|ftp)://" + HOST + "[A-Za-z0-9-]{1,63}(?::\\d{1,5})?(?:/[A-Za-z_.-]{1,32}(?![\\w.-])){0,3}");

    private static final Pattern WALLET =
            Pattern.compile("(?<!\\w)(?:0x\\p{XDigit}{40}|bc1[02-9ac-hj-np-z]{39,59})(?!\\w)");
    /** Other chains write base58, which is told from a piece of a longer token by standing alone as a value. */
    private static final Pattern BASE58 = Pattern.compile("(?<=[\"'=])(?:[13TLr]|[1-9A-HJ-NP-Za-km-z]{10})"
            + "[1-9A-HJ-NP-Za-km-z]{33,34}(?<![0-9a-f]{32})(?=[\"'&\\s]|$)");

    private static final Pattern BASE64 = Pattern.compile("[\\w+/-]{40,}+");
    /** A character as URLs and JSON escape it. */
    private static final Pattern ESCAPE = Pattern.compile("(?:%|\\\\u00)(\\p{XDigit}{2})|\\\\([/nrt\"])");

    /** @param kind {@code email}, {@code url} or {@code wallet} */
    record Identifier(String kind, String value) {}

    /** Returns the first of each kind, so that many links cannot push out a recipient. */
    static List<Identifier> in(byte[] content) {
        String text =
                unescaped(new String(content, 0, Math.min(content.length, MAX_SCANNED), StandardCharsets.ISO_8859_1));
        // Mail APIs take a whole message in base64.
        String all = BASE64.matcher(text)
                .results()
                .map(run -> decoded(run.group()))
                .collect(Collectors.joining("\n", text + "\n", ""));
        return Stream.of(
                        matches("email", EMAIL, all),
                        matches("url", URL, all),
                        matches("wallet", WALLET, all),
                        matches("wallet", BASE58, all))
                .flatMap(found -> found)
                .toList();
    }

    private static Stream<Identifier> matches(String kind, Pattern pattern, String text) {
        return pattern.matcher(text)
                .results()
                .map(match -> new Identifier(kind, match.group()))
                .distinct()
                .limit(MAX_PER_REQUEST);
    }

    private static String unescaped(String text) {
        return ESCAPE.matcher(text).replaceAll(escape -> {
            if (escape.group(1) != null) {
                return Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 16)));
            }
            return "/\"".contains(escape.group(2)) ? escape.group(2) : " ";
        });
    }

    private static String decoded(String run) {
        // One character beyond a whole group encodes no byte, and the decoder refuses it.
        String whole = run.length() % 4 == 1 ? run.substring(0, run.length() - 1) : run;
        return new String(
                Base64.getDecoder().decode(whole.replace('-', '+').replace('_', '/')), StandardCharsets.ISO_8859_1);
    }
}
