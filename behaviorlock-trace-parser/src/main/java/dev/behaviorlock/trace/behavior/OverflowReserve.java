package dev.behaviorlock.trace.behavior;

import dev.behaviorlock.api.credential.CredentialLocations;
import dev.behaviorlock.api.text.LinuxPaths;
import dev.behaviorlock.api.text.Wildcards;
import dev.behaviorlock.trace.fold.Roots;
import dev.behaviorlock.trace.fold.TargetFolding.Target;
import dev.behaviorlock.trace.state.Paths;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Chooses what is still kept once the ledger is full. Levels are not known here, so each kind of act in each kind of
 * place has room of its own, and a flood uses up only that of its own kind.
 */
final class OverflowReserve {
    private static final int ROOM_OF_KIND = 64 << 10;

    /** A part of its kind's room, so that a flood in one directory leaves room for the others. */
    private static final int ROOM_OF_DIRECTORY = ROOM_OF_KIND / 16;

    /** What an entry costs beside its text. */
    private static final int OVERHEAD = 128;

    /** The directories that rules tell apart. */
    private static final List<String> PLACES =
            List.of(Roots.HOME, Roots.WORK, Paths.UNKNOWN, "$PACKAGE", "$TMP", "/etc", "/proc", "/run", "/sys", "/var");

    private final Map<List<Object>, Integer> used = new HashMap<>();

    boolean admits(ActKind act, Target target, List<String> arguments, boolean succeeded) {
        String name = target.unfolded();
        boolean decoy = !target.decoys().isEmpty();
        int cost = OVERHEAD + name.length();
        for (String argument : arguments) {
            decoy |= argument.contains("<decoy:");
            cost += argument.length();
        }
        List<Object> kind =
                List.of(act, place(name), Sequences.isSource(act, name), succeeded, decoy, Credentials.include(name));
        List<Object> directory = List.of(kind, Paths.parent(name));
        if (used.getOrDefault(kind, 0) >= ROOM_OF_KIND
                || (name.contains("/") && used.getOrDefault(directory, 0) >= ROOM_OF_DIRECTORY)) {
            return false;
        }
        used.merge(kind, cost, Integer::sum);
        used.merge(directory, cost, Integer::sum);
        return true;
    }

    /** A class of its own, so that only a run that reaches the limit prepares the patterns. */
    private static final class Credentials {
        private static final Pattern HOME = Pattern.compile("^(?:" + Pattern.quote(Roots.HOME) + "|/root|/home/[^/]+)");
        private static final List<List<String>> LOCATIONS = CredentialLocations.PATTERNS.stream()
                .map(location -> List.of(location.replaceFirst("^~", "").split("/", -1)))
                .toList();

        static boolean include(String name) {
            return Stream.of(name, HOME.matcher(name).replaceFirst(""))
                    .map(path -> List.of(path.split("/", -1)))
                    .anyMatch(path -> LOCATIONS.stream().anyMatch(location -> Wildcards.matchesStart(location, path)));
        }
    }

    private static String place(String name) {
        String hidden = Paths.isHidden(name) ? "/." : "";
        for (String place : PLACES) {
            if (LinuxPaths.isWithin(name, place)) {
                return place + hidden;
            }
        }
        return hidden;
    }
}
