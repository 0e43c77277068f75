package dev.behaviorlock.report;

import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.BehaviorType;
import dev.behaviorlock.api.profile.EvidenceRef;
import dev.behaviorlock.api.profile.Occurrence;
import dev.behaviorlock.api.profile.Signal;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.ReviewLevel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Puts behaviors into words. Every result may hold text of the package's choice, and is not yet escaped. */
final class Wording {
    private static final int SECRET_TARGETS = 4;

    /** The pid and the address of the environment. */
    private static final Pattern LINE_NOISE = Pattern.compile("^[0-9]++ ++|, 0x[0-9a-f]++ /\\* [0-9]++ vars? \\*/");

    /** A label of ours, and a value that the package may have chosen. */
    record Detail(String label, String value) {
        String line() {
            return label + ": " + value;
        }
    }

    private Wording() {}

    /** Says what was done, by its unfolded target. */
    static String act(Behavior behavior) {
        String target = behavior.occurrences().isEmpty()
                ? behavior.target()
                : behavior.occurrences().get(0).target();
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
            case "package.source", "package.metadata", "package.outcome" -> target + ": " + listed;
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
    static List<String> labels(ReportedFinding entry) {
        Behavior behavior = entry.behavior();
        List<String> labels = new ArrayList<>();
        if (behavior.signal() == Signal.TRACED && !behavior.type().id().startsWith("package.")) {
            if (behavior.outcome().equals("failed")) {
                labels.add("failed"
                        + behavior.errno().map(errno -> " with " + errno).orElse(""));
            } else if (behavior.outcome().equals("attempt")) {
                labels.add("attempted");
            }
        }
        if (behavior.signal() == Signal.COOPERATIVE) {
            labels.add("cooperative signal");
        } else if (behavior.signal() == Signal.RECORDED) {
            labels.add("recorded by the sinkhole, not recomputed");
        }
        if (behavior.traits().contains("implicit")) {
            labels.add("implied by binding.gyp");
        }
        if (behavior.traits().contains("cut")) {
            labels.add("cut short by the tracer");
        }
        int others = targets(behavior).size() - 1;
        if (others > 0 && !isSecret(entry.finding())) {
            labels.add(others + (behavior.traits().contains("overflow") ? " or more" : " more") + " like it");
        }
        return labels;
    }

    /** Returns the lines under the act other than its evidence. */
    static List<Detail> details(ReportedFinding entry) {
        Behavior behavior = entry.behavior();
        List<Detail> details = new ArrayList<>();
        List<String> targets = targets(behavior);
        if (isSecret(entry.finding()) && targets.size() > 1) {
            details.add(new Detail("also", some(targets.subList(1, targets.size()), SECRET_TARGETS)));
        }
        if (!behavior.decoys().isEmpty()) {
            details.add(new Detail("decoys", String.join(", ", behavior.decoys())));
        }
        earlierCommand(entry).ifPresent(command -> details.add(new Detail("was", command)));
        List<String> programs = behavior.occurrences().stream()
                .map(Occurrence::program)
                .filter(program -> !program.isEmpty())
                .distinct()
                .toList();
        if (entry.level().reaches(ReviewLevel.HIGH)
                && !programs.isEmpty()
                && !behavior.type().id().startsWith("package.")) {
            details.add(new Detail("by", some(programs, 2)));
        }
        entry.finding()
                .waiver()
                .ifPresent(waiver -> details.add(new Detail(
                        "waived" + waiver.expires().map(day -> " until " + day).orElse(""), waiver.reason())));
        return details;
    }

    private static Optional<String> earlierCommand(ReportedFinding entry) {
        Behavior script = entry.behavior();
        if (!script.type().equals(BehaviorType.PACKAGE_SCRIPT)) {
            return Optional.empty();
        }
        return entry.comparison().removed().stream()
                .filter(old -> old.type().equals(script.type()) && old.owner().equals(script.owner()))
                .filter(old -> old.operation().equals(script.operation())
                        || old.target().equals(script.target()))
                .map(Wording::act)
                .findFirst();
    }

    /** Says where the evidence is, such as {@code trace line 12}. */
    static String source(Behavior behavior) {
        List<EvidenceRef> evidence = behavior.evidence();
        if (!evidence.isEmpty()) {
            return evidence.get(0).artifact() + " line " + evidence.get(0).line();
        }
        return behavior.signal() == Signal.DECLARED
                ? "read from the package, not observed"
                : "from the record of the run";
    }

    /** Shortens an evidence line to its call and the part that shows the target. */
    static String excerpt(String line, Behavior behavior, int most) {
        String call = LINE_NOISE.matcher(line).replaceAll("");
        if (call.length() <= most) {
            return call;
        }
        String target = behavior.occurrences().isEmpty()
                ? behavior.target()
                : behavior.occurrences().get(0).target();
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

    static boolean isSecret(Finding finding) {
        return finding.ruleId().id().equals("BL100") || finding.ruleId().id().equals("BL101");
    }

    private static List<String> targets(Behavior behavior) {
        return behavior.occurrences().stream()
                .map(Occurrence::target)
                .distinct()
                .toList();
    }

    /** Names the first few and counts the rest. */
    static String some(List<String> items, int most) {
        return items.size() <= most
                ? String.join(", ", items)
                : String.join(", ", items.subList(0, most)) + " and " + (items.size() - most) + " more";
    }

    static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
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
