package dev.behaviorlock.report;

import dev.behaviorlock.api.profile.ObservedProcess;
import dev.behaviorlock.api.profile.Occurrence;
import dev.behaviorlock.api.profile.Subject;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.report.RuleId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Draws the process tree of each step of a comparison's new side. */
final class HtmlProcesses {
    private static final int DEEPEST = 40;
    private static final int COMMAND_LENGTH = 400;

    private final Comparison comparison;
    private final HtmlBuilder html;
    private final Map<Long, Map<RuleId, ReviewLevel>> rulesByPid = new HashMap<>();

    private record Node(ObservedProcess process, int depth, List<Node> children) {}

    HtmlProcesses(Comparison comparison, HtmlBuilder html) {
        this.comparison = comparison;
        this.html = html;
        for (Finding finding : comparison.added()) {
            if (finding.reviewLevel().reaches(ReviewLevel.MEDIUM)) {
                for (Occurrence occurrence : finding.behavior().occurrences()) {
                    rulesByPid
                            .computeIfAbsent(occurrence.pid(), pid -> new TreeMap<>())
                            .put(finding.ruleId(), finding.reviewLevel());
                }
            }
        }
    }

    void write() {
        for (Node root : roots()) {
            ObservedProcess process = root.process();
            Phrase step = Phrase.quote((process.owner() + " " + process.script()).strip());
            Subject subject = comparison.candidate().subject();
            Phrase summary = Phrase.of("{} ({} phase of {})", step, comparison.phase(), subject);
            html.open("details", "class", "tree", "open", "").element("summary", "", summary);
            nodes(List.of(root));
            html.close("details");
        }
    }

    /** Parents come first in a profile, so a reused pid names its latest holder and no cycle can form. */
    private List<Node> roots() {
        List<Node> roots = new ArrayList<>();
        Map<Long, Node> parents = new HashMap<>();
        for (ObservedProcess process : comparison.candidate().processes()) {
            Node parent = parents.get(process.parent());
            Node node = new Node(process, parent == null ? 0 : parent.depth() + 1, new ArrayList<>());
            (parent == null ? roots : parent.children()).add(node);
            // A chain of any length is drawn flat past this depth.
            parents.put(process.pid(), parent != null && node.depth() >= DEEPEST ? parent : node);
        }
        return roots;
    }

    private static Phrase command(ObservedProcess process) {
        List<String> command = process.command();
        if (command.isEmpty()) {
            return Phrase.of("(a copy of its parent)");
        }
        // A package can put any path on a command line, so only the start of a step is taken for ours.
        return process.parent() == 0 && command.stream().anyMatch(FindingWording::isOurs)
                ? Phrase.of("Node, running the package's code for BehaviorLock")
                : Phrase.quote(FindingWording.command(command.get(0), command.subList(1, command.size())))
                        .shorten(COMMAND_LENGTH);
    }

    private void nodes(List<Node> nodes) {
        html.open("ul");
        for (Node node : nodes) {
            ObservedProcess process = node.process();
            html.open("li").phrase(command(process)).text(" ");
            String exit = process.exitCode().map(code -> ", exit " + code).orElse("");
            html.element("span", "quiet", "pid " + process.pid() + exit);
            rulesByPid
                    .getOrDefault(process.pid(), Map.of())
                    .forEach((rule, level) -> html.element("span", "badge " + level.id(), rule.id()));
            if (!node.children().isEmpty()) {
                nodes(node.children());
            }
            html.close("li");
        }
        html.close("ul");
    }
}
