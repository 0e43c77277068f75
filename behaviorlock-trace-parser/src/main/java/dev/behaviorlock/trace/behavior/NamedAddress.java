package dev.behaviorlock.trace.behavior;

import dev.behaviorlock.api.phase.ForcedArguments;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** An identifier that the sinkhole found within a request. */
record NamedAddress(String kind, String text) {
    static final Set<String> KINDS = Set.of("email", "url", "wallet");

    /** Our arguments' host, the hosts in decoy files, and this machine. */
    private static final Pattern OUR_HOST =
            Pattern.compile(Pattern.quote(ForcedArguments.HOST) + "|.*\\.corp\\.invalid|127\\.0\\.0\\.1|0\\.0\\.0\\.0");

    /** The decoy wallet's accounts, and whatever is cut from one of our arguments, begin like this. */
    private static final String OUR_START = ForcedArguments.TEXT.substring(0, 8);

    private static final String OUR_START_IN_HEX =
            "0x" + HexFormat.of().formatHex(OUR_START.getBytes(StandardCharsets.US_ASCII));

    /** Returns false for what we handed to the package, and for a link to the host that the request went to. */
    boolean isChosenBySender(String requestHost) {
        String lower = text.toLowerCase(Locale.ROOT);
        if (kind.equals("wallet")) {
            return !lower.startsWith(OUR_START)
                    && !lower.startsWith(OUR_START_IN_HEX)
                    && !lower.startsWith("0x00000000");
        }
        String host = lower.replaceFirst("^[a-z]+://|^.*@", "").replaceFirst("[:/].*", "");
        return !OUR_HOST.matcher(host).matches() && !(kind.equals("url") && host.equals(requestHost));
    }
}
