package dev.behaviorlock.trace.behavior;

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.phase.ForcedArguments;
import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.trace.decoy.DecoyMatcher;
import dev.behaviorlock.trace.fold.Roots;
import dev.behaviorlock.trace.fold.TargetFolding;
import dev.behaviorlock.trace.state.FileTree;
import dev.behaviorlock.trace.syntax.Bytes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** What the parts of one normalization share. */
final class RunState {
    private static final int MAX_NAMESAKES = 15;

    final Capture capture;

    /** Whether the trace is someone else's, in which the subject owns everything. */
    final boolean supplied;

    final DecoyMatcher decoys;
    final FileTree tree = new FileTree();
    final Roots roots;
    final TargetFolding targets;
    final BehaviorLedger ledger;
    final NotedActs noted = new NotedActs(this);
    final Sequences sequences = new Sequences();
    final Set<Notice> gaps = new TreeSet<>();

    /** Owner and bare name of each program that was started, which explains the search for it. */
    final Set<List<String>> startedNames = new HashSet<>();

    /** Whether functions were called with our arguments, in steps that are judged differently. */
    final boolean exercised;

    private final DecoyMatcher arguments;
    boolean complete = true;
    private final Map<String, String> programs = new HashMap<>();
    private final Map<List<String>, List<String>> namesakes = new HashMap<>();

    RunState(Evidence evidence) {
        capture = evidence.capture();
        supplied = capture.steps().isEmpty();
        exercised = PhaseDefinition.exercisesCode(capture.phase());
        arguments = new DecoyMatcher(exercised ? ForcedArguments.BY_ID : Map.of());
        ledger = new BehaviorLedger(exercised);
        decoys = new DecoyMatcher(evidence.decoys());

        roots = new Roots(capture, supplied);
        targets = new TargetFolding(roots, tree.marks(), decoys);
        capture.symlinks().forEach((path, text) -> tree.link(Roots.directory(path), Bytes.of(text)));
    }

    /** Returns one shared copy of a program's name, which every occurrence and process refers to. */
    String program(String owner, String folded, String unfolded) {
        String name = folded.equals(unfolded) ? folded : numbered(owner, folded, unfolded);
        String known = programs.putIfAbsent(name, name);
        if (known == null) {
            ledger.keepText(name);
        }
        return known == null ? name : known;
    }

    /** Keeps programs apart whose names fold alike, so that a second one cannot act under the name of the first. */
    private String numbered(String owner, String folded, String unfolded) {
        List<String> seen = namesakes.computeIfAbsent(List.of(owner, folded), key -> new ArrayList<>());
        if (!seen.contains(unfolded) && seen.size() < MAX_NAMESAKES) {
            ledger.keepText(unfolded);
            seen.add(unfolded);
        }
        int index = seen.contains(unfolded) ? seen.indexOf(unfolded) : MAX_NAMESAKES;
        return index == 0 ? folded : folded + " #" + (index + 1);
    }

    /** Returns a host's name in lower case. Decoys are looked for first, since base64 of gzip needs its case. */
    TargetFolding.Target host(String name) {
        Set<String> ids = new TreeSet<>();
        String shown = Bytes.show(NameLookups.lowerCase(decoys.redact(name, ids)));
        for (String id : ids) {
            shown = shown.replace("<decoy:" + NameLookups.lowerCase(id) + ">", "<decoy:" + id + ">");
        }
        ids.addAll(arguments.find(name));
        return new TargetFolding.Target(shown, shown, ids);
    }

    boolean carriesDecoy(String bytes) {
        return !decoys.find(bytes).isEmpty();
    }

    /** Notes a gap that keeps the trace from standing for the whole run. */
    void incomplete(Notice gap) {
        gaps.add(gap);
        complete = false;
    }
}
