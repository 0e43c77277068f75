package dev.behaviorlock.npm.source;

import dev.behaviorlock.api.phase.CodeBehaviors;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.BehaviorType;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.api.profile.EvidenceRef;
import dev.behaviorlock.api.profile.ObservedProcess;
import dev.behaviorlock.api.profile.Occurrence;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.trace.code.Note;
import dev.behaviorlock.trace.fold.Roots;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the note that explains an occurrence of a behavior. */
final class NoteMatcher {
    private static final Pattern DECOY = Pattern.compile("<decoy:[^>]*>");

    private final Capture capture;
    private final Map<String, List<Note>> bySort = new HashMap<>();
    private final Map<Long, Note> byLine = new HashMap<>();
    private final Map<Long, List<String>> conditions = new HashMap<>();
    private final Map<Long, ObservedProcess> processes = new HashMap<>();
    /** For each process, the trace line on which it first started a program. */
    private final Map<Long, Long> starts = new HashMap<>();

    NoteMatcher(Profile profile, List<Note> notes) {
        capture = profile.capture();
        Map<Long, Note> previous = new HashMap<>();
        for (Note note : notes) {
            Note before = previous.put(note.thread(), note);
            if (before != null && before.kind().equals("forced")) {
                conditions.put(note.line(), before.fields());
            }
            if (note.isAboutAct()) {
                String sort = note.sort().equals("write") || note.sort().equals("secret") ? "file" : note.sort();
                bySort.computeIfAbsent(sort, key -> new ArrayList<>()).add(note);
                byLine.put(note.line(), note);
            }
        }
        profile.processes().forEach(process -> processes.put(process.pid(), process));
        for (Behavior behavior : profile.behaviors()) {
            if (behavior.type().equals(BehaviorType.PROCESS_EXEC)) {
                behavior.occurrences().forEach(start -> starts.merge(start.pid(), traceLine(start), Math::min));
            }
        }
    }

    /** Returns the name of the step in which a process ran, or empty text. */
    String step(long pid) {
        ObservedProcess process = processes.get(pid);
        return process == null ? "" : process.script();
    }

    /** Returns the places of the conditions that were turned on the way to a note's act. The note before it lists them. */
    List<String> conditionsOf(Note note) {
        return conditions.getOrDefault(note.line(), List.of());
    }

    /** Returns the candidates, of which those of the acting process come first. */
    List<Note> of(Behavior behavior, Occurrence occurrence) {
        Note itself = byLine.get(traceLine(occurrence));
        List<Note> direct = itself != null
                ? List.of(itself)
                : direct(behavior, occurrence)
                        .sorted(Comparator.comparing(note -> note.thread() != occurrence.pid()))
                        .toList();
        return direct.isEmpty() ? starter(occurrence).stream().toList() : direct;
    }

    private Stream<Note> direct(Behavior behavior, Occurrence occurrence) {
        BehaviorType type = behavior.type();
        String target = occurrence.target();
        if (type.id().startsWith("filesystem.")) {
            String path = absolute(target, behavior.owner());
            List<Note> exact =
                    notes("file").filter(note -> isSpelled(path, note.target())).toList();
            // Making, copying or removing a tree touches more than the path that was named.
            return !exact.isEmpty()
                    ? exact.stream()
                    : notes("file")
                            .filter(note -> note.sort().equals("write")
                                    && note.thread() == occurrence.pid()
                                    && (path.startsWith(note.target())
                                            || note.target().startsWith(path + "/")));
        }
        if (type.equals(BehaviorType.NETWORK_BIND) || type.equals(BehaviorType.NETWORK_ACCEPT)) {
            return notes("listen")
                    .filter(note -> note.thread() == occurrence.pid())
                    .sorted(Comparator.comparing(note -> !target.endsWith(":" + note.target())));
        }
        if (type.equals(CodeBehaviors.MENTION)) {
            return notes("host").filter(note -> behavior.arguments().contains(note.target()));
        }
        if (type.id().startsWith("network.")) {
            String host = (type.equals(BehaviorType.NETWORK_DNS) ? target : target.replaceFirst(":(\\d+|<port>)$", ""))
                    .replaceAll("^unix:|^\\[|]$", "");
            boolean loopback = host.equals("127.0.0.1") || host.equals("::1");
            return notes("host")
                    .filter(note -> isSpelled(absolute(host, behavior.owner()), note.target())
                            || (loopback && note.target().equals("localhost")));
        }
        return type.id().startsWith("environment.")
                ? notes("variable").filter(note -> note.target().equals(target))
                : Stream.empty();
    }

    /** What a child process does is put down to the JavaScript that started it, or its ancestor. */
    private Optional<Note> starter(Occurrence occurrence) {
        ObservedProcess child = processes.get(occurrence.pid());
        for (int depth = 0; child != null && depth < processes.size(); depth++) {
            long parent = child.parent();
            long before = starts.getOrDefault(child.pid(), traceLine(occurrence));
            Optional<Note> last = notes("program")
                    .filter(note -> note.thread() == parent && note.line() < before)
                    .reduce((earlier, later) -> later);
            if (last.isPresent()) {
                return last;
            }
            child = processes.get(parent);
        }
        return Optional.empty();
    }

    private Stream<Note> notes(String sort) {
        return bySort.getOrDefault(sort, List.of()).stream();
    }

    private static long traceLine(Occurrence occurrence) {
        return occurrence
                .evidence()
                .filter(line -> line.artifact().equals(Evidence.TRACE))
                .map(EvidenceRef::line)
                .orElse(Long.MAX_VALUE);
    }

    /** A target has an id where the note has a decoy's value. */
    private static boolean isSpelled(String target, String noted) {
        if (!target.contains("<decoy:")) {
            return target.equals(noted);
        }
        String[] around = DECOY.split(target, -1);
        return noted.startsWith(around[0]) && noted.endsWith(around[around.length - 1]);
    }

    private String absolute(String target, String owner) {
        int slash = target.indexOf('/');
        String root = slash < 0 ? target : target.substring(0, slash);
        String rest = target.substring(root.length());
        return switch (root) {
            case Roots.HOME -> capture.home().orElse("") + rest;
            case Roots.WORK -> capture.work().orElse("") + rest;
            case Roots.TMP -> "/tmp" + rest;
            case Roots.PACKAGE -> inPackage("/" + owner + rest);
            case Roots.MODULES -> inPackage(rest);
            default -> target;
        };
    }

    private String inPackage(String nameAndPath) {
        return capture.packages().stream()
                .filter(installed -> (nameAndPath + "/").startsWith("/" + installed.name() + "/"))
                .map(installed -> installed.directory()
                        + nameAndPath.substring(installed.name().length() + 1))
                .findFirst()
                .orElse(nameAndPath);
    }
}
