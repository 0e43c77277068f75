package dev.behaviorlock.report;

import dev.behaviorlock.api.phase.CodeBehaviors;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.BehaviorType;
import dev.behaviorlock.api.profile.EvidenceRef;
import dev.behaviorlock.api.profile.Occurrence;
import dev.behaviorlock.api.profile.Signal;
import dev.behaviorlock.api.report.CodeLocation;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.ReviewLevel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Puts behaviors into words. A string that it returns is the package's text, and is not yet escaped. */
final class FindingWording {
    private static final int SECRET_TARGETS = 4;
    private static final int DECOYS = 20;

    /** The pid and the address of the environment. */
    private static final Pattern LINE_NOISE = Pattern.compile("^[0-9]++ ++|, 0x[0-9a-f]++ /\\* [0-9]++ vars? \\*/");

    /** Where the sandbox holds our own scripts. */
    private static final String OUR_DIRECTORY = "/.behaviorlock/";

    /** Says what was done, by its unfolded target. */
    static String act(Behavior behavior) {
        String target = target(behavior);
        String operation = behavior.operation();
        List<String> arguments = behavior.arguments();
        String listed = String.join(" ", arguments);
        String text = switch (behavior.type().id()) {
            case "process.exec" -> (operation.equals("search") ? "search for " : "") + command(target, arguments);
            case "network.dns", "network.socket", "package.bin", "environment.read" -> target;
            case "network.request" -> operation + " " + (listed + " " + target).strip();
            case "environment.list" -> "all variables";
            case "package.script" ->
                operation + ": " + target + (arguments.isEmpty() ? "" : " (" + String.join(", ", arguments) + ")");
            case "package.source", "package.metadata", "package.entry", "package.lockfile", "package.outcome" ->
                target + ": " + listed;
            case "package.release" ->
                operation.equals("lost") ? "no provenance, which the old version has" : "first release by " + target;
            case "code.result" -> arguments.isEmpty() ? target : target + ": " + String.join(" -> ", arguments);
            case "code.weaken" ->
                (operation.equals("trust-any") ? "turn off certificate checks by" : operation) + " " + target;
            case "code.stop" -> "loading " + target + (operation.equals("hang") ? " never ends" : " ends the process");
            case "package.file" -> arguments.isEmpty() ? target : target + ": " + listed;
            case "package.content" -> target + ": " + String.join(" -> ", arguments);
            case "filesystem.delete" -> (operation.equals("rename") ? "move away " : "delete ") + target;
            case "filesystem.write" ->
                (operation.equals("rename") ? "move to " : operation + " ")
                        + target
                        + (listed.isEmpty() ? "" : " -> " + listed);
            default -> operation + " " + target + " " + listed;
        };
        return text.strip();
    }

    /** Says what was done where no rule stands beside it to tell the kind. */
    static String step(Behavior behavior) {
        String verb = switch (behavior.type().id()) {
            case "process.exec" -> behavior.operation().equals("exec") ? "run " : "";
            case "network.dns" -> "look up ";
            case "network.socket" -> "open socket ";
            case "package.bin" -> "provide command ";
            case "environment.read" -> "read variable ";
            case "environment.list" -> "list ";
            default -> "";
        };
        return verb + act(behavior);
    }

    static String command(String program, List<String> arguments) {
        StringBuilder line = new StringBuilder(program);
        for (String argument : arguments) {
            line.append(' ').append(argument.isEmpty() || argument.contains(" ") ? "'" + argument + "'" : argument);
        }
        return line.toString();
    }

    /** Returns short facts that qualify the act: how it ended and how it is known. */
    static List<Phrase> labels(ReportedFinding entry) {
        Behavior behavior = entry.behavior();
        List<Phrase> labels = new ArrayList<>();
        if (behavior.signal() == Signal.TRACED && !behavior.type().id().startsWith("package.")) {
            if (behavior.outcome().equals("failed")) {
                labels.add(behavior.errno()
                        .map(errno -> Phrase.of("failed with {}", errno))
                        .orElse(Phrase.of("failed")));
            } else if (behavior.outcome().equals("attempt")) {
                labels.add(Phrase.of("attempted"));
            }
        }
        if (behavior.signal() == Signal.COOPERATIVE) {
            labels.add(Phrase.of("cooperative signal"));
        } else if (behavior.signal() == Signal.RECORDED) {
            labels.add(Phrase.of("recorded by the sinkhole, not recomputed"));
        }
        if (behavior.traits().contains("implicit")) {
            labels.add(Phrase.of("implied by binding.gyp"));
        }
        if (behavior.traits().contains("cut")) {
            labels.add(Phrase.of("cut short by the tracer"));
        }
        if (entry.isUncompared() && entry.comparison().baselineSkipped()) {
            labels.add(Phrase.of("not compared with the old version"));
        }
        entry.directory()
                .ifPresent(directory -> labels.add(
                        Phrase.of("one of {} writes under {}", entry.parts().size() + 1, directory)));
        int others = targets(behavior).size() - 1;
        if (others > 0 && !isSecret(entry.finding())) {
            labels.add(Phrase.of(
                    behavior.traits().contains("overflow") ? "{} or more like it" : "{} more like it", others));
        }
        return labels;
    }

    static Phrase reason(ReportedFinding entry, boolean withLevel) {
        return Phrase.ruleDescription(entry.finding().reason())
                .noting(withLevel ? Phrase.of(entry.level().id()) : Phrase.EMPTY);
    }

    /** Returns a line for each other behavior of the same act. One that recurs in another phase or persona is said once. */
    static List<Phrase> parts(ReportedFinding entry) {
        return entry.withParts()
                .map(part -> Phrase.of("with {}: {}", part.finding().ruleId(), step(part.behavior())))
                .distinct()
                .skip(1)
                .toList();
    }

    /** Says where the code that acted is, and whether it is new. */
    static Phrase place(CodeLocation source) {
        return Phrase.of(
                source.changed() ? "source: {} in {}, changed code" : "source: {} in {}, unchanged code",
                source.file() + ":" + source.line() + ":" + source.column(),
                source.packageName());
    }

    /** Returns the lines under the act other than its source and its evidence. */
    static List<Phrase> details(ReportedFinding entry) {
        Finding finding = entry.finding();
        Behavior behavior = entry.behavior();
        List<Phrase> details = new ArrayList<>();
        finding.trigger().ifPresent(trigger -> details.add(Phrase.of("trigger: {}", NoticeWording.phrase(trigger))));
        finding.persona().ifPresent(persona -> details.add(Phrase.of("persona: {}", persona)));
        finding.forcedAt()
                .forEach(at -> details.add(Phrase.of("forced at {}: {}", at.file() + ":" + at.line(), at.text())));
        List<String> targets = targets(behavior);
        if (isSecret(finding) && targets.size() > 1) {
            details.add(Phrase.of("also: {}", Phrase.some(targets.subList(1, targets.size()), SECRET_TARGETS)));
        }
        if (!behavior.decoys().isEmpty()) {
            details.add(Phrase.of("decoys: {}", Phrase.some(List.copyOf(behavior.decoys()), DECOYS)));
        }
        earlierCommand(entry).ifPresent(command -> details.add(Phrase.of("was: {}", command)));
        List<String> programs = programs(behavior);
        if (entry.level().reaches(ReviewLevel.HIGH)
                && !programs.isEmpty()
                && !behavior.type().id().startsWith("package.")) {
            details.add(Phrase.of("by: {}", Phrase.some(programs, 2)));
        }
        finding.waiver()
                .ifPresent(waiver -> details.add(waiver.expires()
                        .map(day -> Phrase.of("waived until {}: {}", day, waiver.reason()))
                        .orElse(Phrase.of("waived: {}", waiver.reason()))));
        return details;
    }

    /** Returns the programs that acted, without our own loader, which only ever acts for a package. */
    static List<String> programs(Behavior behavior) {
        return behavior.occurrences().stream()
                .map(Occurrence::program)
                .filter(program -> !program.isEmpty() && !isOurs(program.substring(program.indexOf(' ') + 1)))
                .distinct()
                .toList();
    }

    static boolean isOurs(String path) {
        return path.startsWith(OUR_DIRECTORY) && !path.contains("/node_modules/") && !path.contains("/../");
    }

    private static Optional<String> earlierCommand(ReportedFinding entry) {
        Behavior script = entry.behavior();
        if (!isScript(script)) {
            return Optional.empty();
        }
        return entry.comparison().removed().stream()
                .filter(old -> old.type().equals(script.type()) && old.owner().equals(script.owner()))
                .filter(old -> old.operation().equals(script.operation())
                        || old.target().equals(script.target()))
                .map(FindingWording::act)
                .findFirst();
    }

    /** Says where the evidence is, such as {@code trace line 12}. */
    static Phrase evidence(Behavior behavior) {
        List<EvidenceRef> evidence = behavior.evidence();
        if (!evidence.isEmpty() && !CodeBehaviors.isFromCodeDiff(behavior)) {
            EvidenceRef first = evidence.get(0);
            return first.artifact().equals("trace")
                    ? Phrase.of("trace line {}", first.line())
                    : Phrase.of("{} line {}", first.artifact(), first.line());
        }
        if (behavior.type().equals(BehaviorType.PACKAGE_RELEASE)) {
            return Phrase.of("the registry's claim, not verified");
        }
        return Phrase.of(
                behavior.signal() == Signal.DECLARED || CodeBehaviors.isFromCodeDiff(behavior)
                        ? "read from the package, not observed"
                        : "from the record of the run");
    }

    /** Shortens an evidence line to its call and the part that shows the target. */
    static String excerpt(String line, Behavior behavior, int most) {
        String call = LINE_NOISE.matcher(line).replaceAll("");
        if (call.length() <= most) {
            return call;
        }
        String target = target(behavior);
        // A query spells its name label by label, and a path is seldom spelled from its root.
        String shown = behavior.type().equals(BehaviorType.NETWORK_DNS)
                ? target.split("\\.", -1)[0]
                : target.substring(target.lastIndexOf('/') + 1).split(":", -1)[0];
        int at = call.indexOf(shown);
        int head = most / 4;
        int start = Math.min(at - head, call.length() - (most - head));
        if (at + shown.length() + head <= most || start <= head) {
            return call.substring(0, most) + "...";
        }
        int end = start + most - head;
        return call.substring(0, head) + "..." + call.substring(start, end) + (end < call.length() ? "..." : "");
    }

    static boolean isScript(Behavior behavior) {
        return behavior.type().equals(BehaviorType.PACKAGE_SCRIPT);
    }

    static boolean isSecret(Finding finding) {
        return finding.ruleId().id().equals("BL100") || finding.ruleId().id().equals("BL101");
    }

    /** Returns the first unfolded target. */
    static String target(Behavior behavior) {
        return targets(behavior).get(0);
    }

    static List<String> targets(Behavior behavior) {
        Stream<String> unfolded = behavior.occurrences().stream().map(Occurrence::target);
        return behavior.occurrences().isEmpty()
                ? List.of(behavior.target())
                : unfolded.distinct().toList();
    }

    /** Shortens text, and says by how much so that padding cannot pass for the end. */
    static String shorten(String text, int most) {
        if (text.length() <= most + 20) {
            return text;
        }
        int end = Character.isHighSurrogate(text.charAt(most - 1)) ? most - 1 : most;
        return text.substring(0, end) + "... (" + (text.length() - end) + " more characters)";
    }
}
