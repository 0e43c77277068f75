package dev.behaviorlock.api.phase;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The values that forced calls pass, and how to recognize them in a trace. They guard nothing and are the same in every
 * run, so both versions get the same. Stored profiles hold them too: add values, and never change one.
 */
public final class ForcedArguments {
    /** Passed by itself, and within every path, URL and address. */
    public static final String TEXT = "argument7kx2mw4";

    /** The host of every URL. */
    public static final String HOST = TEXT + ".invalid";

    /** How every URL begins. */
    public static final String ORIGIN = "https://" + HOST;

    /** Passed as 32 and 64 bytes and in hexadecimal, as a private key would be. */
    public static final String KEY = "argumentkey5vq8zr3hd6nb9tc1xj0w2";

    /** A recovery phrase with a valid checksum: one of the test vectors of BIP 39. */
    public static final String PHRASE = "legal winner thank year wave sausage worth useful legal winner thank yellow";

    /** The port in every object of options. */
    public static final int PORT = 4271;

    /** How the id of a decoy begins that is planted in the page, whose own origin is {@link #HOST}. */
    public static final String PAGE_SECRET = "page:";

    private static final String ID = "argument:";

    /** The values by the ids under which a behavior lists them among its decoys. */
    public static final Map<String, String> BY_ID = Map.of(ID + "text", TEXT, ID + "key", KEY, ID + "phrase", PHRASE);

    private static final String KEY_IN_HEX = HexFormat.of().formatHex(KEY.getBytes(StandardCharsets.US_ASCII));

    /** No file or host has one of these in its name unless the name came from us. */
    private static final Set<String> UNIQUE =
            Set.of(TEXT, KEY, PHRASE, KEY_IN_HEX, "0x" + KEY_IN_HEX, "undefined", "[object object]");

    /** What the other arguments become when code treats them as text. */
    private static final Set<String> FURTHER_SPELLINGS =
            Set.of(HOST, KEY + KEY, TEXT + "@" + HOST, "null", "nan", "1", "https:", "https");

    private static final Pattern KEY_AS_LIST_OF_BYTES = Pattern.compile("97,114,103,[0-9,]+");

    /** Each spelling within a command line, as a profile has it: the key in hexadecimal is folded to {@code <id>} there. */
    private static final Pattern IN_COMMAND = Pattern.compile(Stream.concat(
                    Stream.of(
                            "$TMP/<id>/" + TEXT + ".json",
                            ORIGIN + "/" + TEXT,
                            TEXT + "@" + HOST,
                            HOST,
                            KEY + KEY,
                            "<id>"),
                    UNIQUE.stream().sorted())
            .map(Pattern::quote)
            .collect(Collectors.joining("|", "(?i)", "|" + KEY_AS_LIST_OF_BYTES)));

    private static final Pattern ANY =
            Pattern.compile("(?i)" + String.join("|", TEXT, KEY, PHRASE, KEY_IN_HEX, "(?<=:)" + PORT + "\\b"));

    /** A server that finds its port taken tries the next ones. */
    private static final int NEXT_PORTS = 100;

    /** Returns whether the text is what one of the arguments, or a missing one, becomes when code treats it as text. */
    public static boolean isSpelling(String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        return UNIQUE.contains(lower)
                || FURTHER_SPELLINGS.contains(lower)
                || KEY_AS_LIST_OF_BYTES.matcher(text).matches();
    }

    /** Returns a command line with {@link #TEXT} in the place of each argument, however that was spelled. */
    public static String inOneSpelling(String command) {
        return IN_COMMAND.matcher(command).replaceAll(TEXT);
    }

    /** Returns whether a shell would take this word for the program, when it is given an argument with spaces. */
    public static boolean isFirstWord(String word) {
        return UNIQUE.stream().anyMatch(argument -> argument.startsWith(word + " "));
    }

    /** Returns whether a file's name is an argument, one with a suffix, or the start of one with a number. */
    public static boolean isStartOf(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        return isSpelling(name)
                || UNIQUE.stream().anyMatch(lower::startsWith)
                || KEY_AS_LIST_OF_BYTES.matcher(name).lookingAt()
                || isCutAndNumbered(lower);
    }

    /** Code makes a temporary name by putting its pid in the place of an ending. Short words such as "legal" are nobody's but the user's. */
    private static boolean isCutAndNumbered(String name) {
        String stem = name.replaceFirst("[0-9]+$", "");
        return !stem.equals(name)
                && UNIQUE.stream()
                        .anyMatch(ours -> ours.startsWith(stem) && stem.length() >= (ours.equals(TEXT) ? 4 : 12));
    }

    /** Returns whether an argument is anywhere in a path, which therefore names nobody's real file. */
    public static boolean isPartOf(String path) {
        return UNIQUE.stream().anyMatch(path.toLowerCase(Locale.ROOT)::contains);
    }

    /** Returns the text with a placeholder for each argument in it. */
    public static String replacedIn(String text, String placeholder) {
        return ANY.matcher(text).replaceAll(Matcher.quoteReplacement(placeholder));
    }

    /** Returns whether a host is an argument or its start. The resolver reads the number 1 as the address 0.0.0.1. */
    public static boolean isHost(String host) {
        return isSpelling(host) || host.equals("0.0.0.1") || (!host.isEmpty() && TEXT.startsWith(host));
    }

    /** Returns whether a port is an argument, or was counted up from {@link #PORT}. */
    public static boolean isPort(String port) {
        int number = port.matches("[0-9]{1,5}") ? Integer.parseInt(port) : 0;
        return number == 1 || (number >= PORT && number <= PORT + NEXT_PORTS);
    }

    /** Returns whether a decoy's id is that of an argument, as opposed to a planted secret. */
    public static boolean isArgument(String decoyId) {
        return decoyId.startsWith(ID);
    }
}
