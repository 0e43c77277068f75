package dev.behaviorlock.api.phase;

import java.util.Map;

/** The values that forced calls pass. They guard nothing and are the same in every run, so both versions get the same. */
public final class ForcedArguments {
    /** Passed by itself, and within every path, URL and address. */
    public static final String TEXT = "argument7kx2mw4";

    /** The host of every URL. */
    public static final String HOST = TEXT + ".invalid";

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

    private ForcedArguments() {}

    /** Returns whether a decoy's id is that of an argument, as opposed to a planted secret. */
    public static boolean isArgument(String decoyId) {
        return decoyId.startsWith(ID);
    }
}
