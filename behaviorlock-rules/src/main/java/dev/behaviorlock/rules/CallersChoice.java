package dev.behaviorlock.rules;

import dev.behaviorlock.api.phase.ForcedArguments;
import dev.behaviorlock.api.profile.BehaviorType;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Recognizes, by its text in the trace, a path, host or program that came whole from an argument of a forced call. */
final class CallersChoice {
    /** What our arguments become when code treats them as text. A function that is given none gets {@code undefined}. */
    private static final Set<String> SPELLINGS = Set.of(
            ForcedArguments.TEXT,
            ForcedArguments.HOST,
            ForcedArguments.KEY,
            ForcedArguments.KEY + ForcedArguments.KEY,
            ForcedArguments.PHRASE,
            hex(),
            "0x" + hex(),
            ForcedArguments.TEXT + "@" + ForcedArguments.HOST,
            "undefined",
            "null",
            "nan",
            "1",
            "[object object]",
            "https:",
            "https");

    private static final Set<String> LOOPBACK = Set.of("127.0.0.1", "::1", "0.0.0.0", "::", "localhost");
    /** Where a relative or an absolute path of ours begins. */
    private static final Set<String> BASES = Set.of("$WORK", "$TMP", "");

    /** Our key as an array of bytes. */
    private static final Pattern BYTE_LIST = Pattern.compile("97,114,103,[0-9,]+");

    private static final String UNIX = "unix:";

    private CallersChoice() {}

    private static String hex() {
        return HexFormat.of().formatHex(ForcedArguments.KEY.getBytes(StandardCharsets.US_ASCII));
    }

    static boolean isWhole(JudgedAct act) {
        // A program that was written during the run has the package's content, whatever its name.
        if (act.has("cut")
                || act.has("overflow")
                || (act.has("written") && act.behavior().outcome().equals("success"))
                || act.isUnresolved()) {
            return false;
        }
        if (act.is(BehaviorType.PROCESS_EXEC)) {
            return isProgram(act);
        }
        if (act.isOnPath()) {
            // A link's arguments hold the path that it leads to.
            return isPath(act.target()) && act.behavior().arguments().stream().allMatch(CallersChoice::isPath);
        }
        if (!Hosts.isAddressed(act) && !act.is(BehaviorType.NETWORK_BIND)) {
            return false;
        }
        if (act.target().startsWith(UNIX)) {
            return isPath(act.target().substring(UNIX.length()));
        }
        String host = Hosts.host(act.target());
        // The resolver reads the number 1 as an address.
        return isOurs(host)
                || host.equals("0.0.0.1")
                || (isLoopback(host)
                        && (act.target().endsWith(":" + ForcedArguments.PORT)
                                || act.target().endsWith(":1")));
    }

    static boolean isLoopback(String host) {
        return LOOPBACK.contains(host);
    }

    private static boolean isOurs(String text) {
        return SPELLINGS.contains(text.toLowerCase(Locale.ROOT))
                || BYTE_LIST.matcher(text).matches();
    }

    /** The caller chose a path when it chose the first name in it: what lies below, or has a suffix, is the caller's too. */
    private static boolean isPath(String path) {
        List<String> names = Place.segments(path);
        if (names.size() < 2 || !BASES.contains(names.get(0))) {
            return false;
        }
        String first = names.get(1);
        return isOurs(first)
                || SPELLINGS.stream()
                        .anyMatch(ours -> ours.length() > 8
                                && first.toLowerCase(Locale.ROOT).startsWith(ours));
    }

    /** What a shell goes on to do is judged act by act. */
    private static boolean isProgram(JudgedAct act) {
        List<String> arguments = act.behavior().arguments();
        if (StandardLists.SHELLS.contains(Place.name(act.target()))
                && arguments.size() == 2
                && arguments.get(0).equals("-c")) {
            String command = arguments.get(1);
            String program = command.split(" ", -1)[0].replaceAll("[\"']", "");
            return isOurs(command)
                    || ((isOurs(program)
                                    || isPath(program)
                                    || program.startsWith("https://" + ForcedArguments.HOST + "/"))
                            && command.matches("[^;&|<>`(\\n]*"));
        }
        return isOurs(act.target()) || isPath(act.target());
    }
}
