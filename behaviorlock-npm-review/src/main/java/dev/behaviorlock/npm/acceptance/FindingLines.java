package dev.behaviorlock.npm.acceptance;

import dev.behaviorlock.api.phase.ForcedArguments;
import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.BehaviorType;
import dev.behaviorlock.api.profile.Occurrence;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.common.findings.Act;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Words a finding as lines of the lock. They are coarser than a behavior's identity, since they must hold on another
 * machine and for another version. The higher the level, the less is left out.
 */
final class FindingLines {
    /** What a shell is told to do is judged act by act, and its command lines are full of one machine's paths. */
    private static final Set<String> SHELLS = Set.of("sh", "ash", "bash", "dash");

    private static final Pattern PLATFORM = Pattern.compile(
            "(?<![a-z0-9])linux(?:musl)?[-_](?:x64|arm64|x86_64|aarch64)(?:[-_](?:gnu|glibc|musl))?(?![a-z0-9])");
    private static final Pattern TOOL_AFFIXES = Pattern.compile(
            "^(?:x86_64|aarch64)-(?:\\w+-)?linux-(?:gnu|musl)-|-\\d+$|(?<=^python3|^perl)[.\\d]+$|(?<=^ld)\\.\\w+$");
    private static final Pattern BUILD_NAME =
            Pattern.compile("(?<![0-9])[0-9]+\\.[0-9]+\\.[0-9]+|(?<![A-Za-z0-9])(?=[A-Za-z]*+[0-9])[A-Za-z0-9]{8,}+");
    private static final Pattern OWN_AREA =
            Pattern.compile("(\\$PACKAGE|\\$TMP|\\$HOME/\\.cache/[^/]+|\\$HOME/\\.npm)(/.*)?");

    private static final Pattern GLOBAL_PACKAGE = Pattern.compile(".*/node_modules/((?:@[^/]+/)?[^/]+)/.*");

    private static final String UNDER = "under";
    private static final String REQUEST = BehaviorType.NETWORK_REQUEST.id();

    /** Returns one line for each thing that must be accepted for the finding to be, or none if it cannot be. */
    static List<String> of(Finding finding) {
        Behavior behavior = finding.behavior();
        boolean high = finding.reviewLevel().reaches(ReviewLevel.HIGH);
        String type = behavior.type().id();
        List<String> start = start(finding);
        boolean secret = finding.ruleId().id().matches("BL10[013]");
        boolean ordinaryProgram = behavior.type().equals(BehaviorType.PROCESS_EXEC)
                && (!high || SHELLS.contains(program(behavior.target())));
        if ((high && !ordinaryProgram && behavior.traits().contains("cut"))
                || (secret && behavior.traits().contains("overflow"))) {
            return List.of();
        }
        if (secret) {
            return secrets(start, finding);
        }
        if (type.startsWith("process.") && !behavior.type().equals(BehaviorType.PROCESS_TRACE)) {
            start.add(program(behavior.target()));
            if (!ordinaryProgram) {
                behavior.arguments().forEach(argument -> start.add(portable(argument)));
            }
        } else if (type.startsWith("filesystem.") && !high) {
            Matcher area = OWN_AREA.matcher(behavior.target());
            start.add(area.matches() ? area.group(1) + "/**" : portable(behavior.target()));
        } else {
            // Hosts, commands and sources are never folded.
            boolean path = type.startsWith("filesystem.");
            start.addAll(List.of(behavior.operation(), path ? portable(behavior.target()) : behavior.target()));
            start.addAll(behavior.arguments());
        }
        return List.of(line(start));
    }

    /** Returns the lines of a finding whose act may fill a directory. One line then stands for all that is in there. */
    static List<String> of(Finding finding, Optional<String> directory) {
        List<String> lines = of(finding);
        if (directory.isEmpty() || lines.stream().allMatch(line -> line.endsWith("/**"))) {
            return lines;
        }
        List<String> words = start(finding);
        words.addAll(List.of(UNDER, portable(directory.get())));
        return List.of(line(words));
    }

    /** Returns whether a line accepts the act that a finding is part of: a request, or the filling of a directory. */
    static boolean acceptsActOf(String line, Finding finding) {
        if (!line.contains(" " + UNDER + " ") && !line.contains(REQUEST)) {
            return false;
        }
        List<String> words = LockWords.split(line);
        List<String> start = start(finding);
        int type = start.size() - 1;
        if (words.size() < type + 3 || !words.subList(1, type).equals(start.subList(1, type))) {
            return false;
        }
        String target = withoutArguments(portable(finding.behavior().target()));
        return words.get(type).equals(REQUEST)
                ? Act.leadsTo(finding, target, words.get(type + 2))
                : words.subList(0, type + 1).equals(start)
                        && words.get(type + 1).equals(UNDER)
                        && Act.fills(finding, target, words.get(type + 2));
    }

    /** Returns the rule, the phase where it matters, and the type. */
    private static List<String> start(Finding finding) {
        String type = finding.behavior().type().id();
        List<String> start = new ArrayList<>(List.of(finding.ruleId().id()));
        if (!type.startsWith("package.") && !PhaseDefinition.observesScripts(finding.phase())) {
            start.add("on-" + finding.phase().id());
        }
        start.add(type);
        return start;
    }

    /** Joins a line's words. A line that is read passes here too, since an earlier release wrote our arguments out. */
    static String line(List<String> words) {
        return LockWords.join(words.stream().map(FindingLines::withoutArguments).toList());
    }

    private static String withoutArguments(String word) {
        return ForcedArguments.replacedIn(word, "<argument>");
    }

    /** Each secret is accepted by its unfolded name, and for one program. */
    private static List<String> secrets(List<String> start, Finding finding) {
        Behavior behavior = finding.behavior();
        // A target that carries a decoy's value is another in every run; the decoy's id is not.
        boolean carried = !behavior.decoys().isEmpty();
        List<String> lines = new ArrayList<>();
        for (Occurrence occurrence : behavior.occurrences()) {
            List<String> words = new ArrayList<>(start);
            words.add(behavior.operation());
            words.add(carried || occurrence.target().startsWith("/proc/") ? behavior.target() : occurrence.target());
            words.addAll(behavior.arguments());
            words.addAll(new TreeSet<>(behavior.decoys()));
            if (!occurrence.program().isEmpty()) {
                words.addAll(List.of("by", program(occurrence.program())));
            }
            lines.add(line(words));
        }
        return lines;
    }

    /** Names a system program without its directory, which differs between machines, and keeps any entry script. */
    private static String program(String program) {
        int space = program.indexOf(' ');
        String executable = space < 0 ? program : program.substring(0, space);
        String script = space < 0 ? "" : " " + withoutBuildNames(program.substring(space + 1));
        if (executable.startsWith("$")) {
            return withoutBuildNames(executable) + script;
        }
        String name = TOOL_AFFIXES
                .matcher(executable.substring(executable.lastIndexOf('/') + 1))
                .replaceAll("");
        return (SHELLS.contains(name) ? "sh" : name) + script;
    }

    private static String withoutBuildNames(String path) {
        if (!path.startsWith("$")) {
            // One machine starts npm as /usr/bin/npm, and another from wherever Node's own packages are.
            Matcher global = GLOBAL_PACKAGE.matcher(path);
            return global.matches() ? global.group(1) : path.substring(path.lastIndexOf('/') + 1);
        }
        // The name of another package is no hash, however much it looks like one.
        int fixed = path.startsWith("$MODULES/")
                ? path.indexOf('/', path.startsWith("$MODULES/@") ? path.indexOf('/', 9) + 1 : 9)
                : 0;
        return fixed < 0
                ? portable(path)
                : portable(path.substring(0, fixed))
                        + BUILD_NAME.matcher(portable(path.substring(fixed))).replaceAll("*");
    }

    private static String portable(String path) {
        return path.startsWith("$") ? PLATFORM.matcher(path).replaceAll("<platform>") : path;
    }
}
