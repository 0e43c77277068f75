package dev.behaviorlock.rules;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells a program that was renamed from a second program that reaches for a secret which the baseline already used.
 */
final class SecretReaders {
    private static final Pattern MOVABLE = Pattern.compile("\\$(?:PACKAGE|TMP|MODULES/(?:@[^/]+/)?[^/]+)/");
    private static final Pattern BUILD_NAME =
            Pattern.compile("(?<![0-9])[0-9]+\\.[0-9]+\\.[0-9]+|(?<![A-Za-z0-9])(?=[A-Za-z]*+[0-9])[A-Za-z0-9]{8,}+");

    /** How a new program relates to those that touched the same secret in the baseline. */
    enum Relation {
        /** Its path differs only in a version or a hash. */
        REBUILT,
        /** It took the place of a program of the same interpreter and package. */
        RENAMED,
        UNRELATED
    }

    private final Map<List<String>, List<String>> vanished = new HashMap<>();
    private final Map<List<String>, Relation> relations = new HashMap<>();
    private final ObservedRun before;

    SecretReaders(ObservedRun before) {
        this.before = before;
    }

    /** Notes that the baseline touched a secret. */
    void earlier(JudgedAct act, ObservedRun now) {
        String program = act.occurrence().program();
        if (!now.acted(act.owner(), program)) {
            vanished.computeIfAbsent(secret(act), key -> new ArrayList<>()).add(program);
        }
    }

    /** Each program that vanished has at most one successor. */
    Relation relation(JudgedAct act) {
        String program = act.occurrence().program();
        if (before.acted(act.owner(), program)) {
            return Relation.UNRELATED;
        }
        List<String> key = new ArrayList<>(secret(act));
        key.add(program);
        return relations.computeIfAbsent(
                key, unused -> claim(vanished.getOrDefault(secret(act), new ArrayList<>()), program));
    }

    private static Relation claim(List<String> earlier, String program) {
        if (removeFirst(earlier, old -> withoutBuildNames(old).equals(withoutBuildNames(program)))) {
            return Relation.REBUILT;
        }
        boolean renamed = removeFirst(
                earlier, old -> !fixedPart(old).equals(old) && fixedPart(old).equals(fixedPart(program)));
        return renamed ? Relation.RENAMED : Relation.UNRELATED;
    }

    private static boolean removeFirst(List<String> programs, Predicate<String> test) {
        return programs.stream().filter(test).findFirst().map(programs::remove).orElse(false);
    }

    /** Returns the secret's identity apart from the program. */
    static List<String> secret(JudgedAct act) {
        String target = act.isOnPath() ? String.join("/", act.path().segments()) : act.target();
        return List.of(act.id().hex(), target.startsWith("/proc/") ? target.replaceAll("/[0-9]+/", "/<tid>/") : target);
    }

    /** Returns the interpreter and the directory of the package, within which a file may move. */
    private static String fixedPart(String program) {
        Matcher root = MOVABLE.matcher(program);
        return root.find() ? program.substring(0, root.end()) : program;
    }

    private static String withoutBuildNames(String program) {
        int root = program.indexOf('$');
        if (root < 0) {
            return program;
        }
        int start = MOVABLE.matcher(program).find() ? fixedPart(program).length() : root;
        return program.substring(0, start)
                + BUILD_NAME.matcher(program.substring(start)).replaceAll("*");
    }
}
