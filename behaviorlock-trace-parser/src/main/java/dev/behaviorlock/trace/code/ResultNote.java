package dev.behaviorlock.trace.code;

import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.api.report.ResultChanges;
import dev.behaviorlock.trace.decoy.DecoyMatcher;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A note of {@code results.cjs}, which calls both versions with the same arguments.
 *
 * @param change how they differ; {@code docs/behaviors.md} lists the words
 * @param subject the call, or the name of an export
 * @param results of the old version and the new; none for an export
 */
public record ResultNote(String change, String subject, List<String> results) {
    private static final Set<String> OF_CALL = Set.of("differ", "weaken", "swap", "hang", "exit");
    private static final Set<String> OF_EXPORT = Set.of("add", "remove", "retire");
    private static final String FINISHED = "compared";
    private static final int MAX_TEXT = 300;
    private static final int MAX_EXAMPLES = 3;
    private static final int MAX_EXPORTS = 50;

    private static final String KEY = "(?:[a-zA-Z]\\w*+: )";
    private static final String VALUE =
            "\"(?:[^\"\\\\]|\\\\.)*+\"|-?(?:[0-9][0-9.e+-]*+|Infinity)|NaN|null|undefined|true|false"
                    + "|new Date\\(0\\)|Buffer\\.from\\(\\[[0-9, ]*+]\\)";
    private static final String ARGUMENTS = "\\((?:" + KEY + "|" + VALUE + "|[\\[\\]{},: ])*+\\)";
    private static final String MEMBER = "\\.(?!constructor\\b)[a-zA-Z$][\\w$]*+";

    /** Readers paste a call, and a package can forge one. So it may only load that package, and call its members with plain data. */
    private static final Pattern CALL =
            Pattern.compile("(?:new \\()*+(?:require|\\(await import)\\(\"()(?:/\\w[\\w.-]*+)*+\"\\)(?:\\)|" + MEMBER
                    + "|" + ARGUMENTS + ")++");

    /** Returns nothing for another kind of note, or for one that our script cannot have written. */
    public static Optional<ResultNote> of(Note note, String packageName) {
        String change = note.field(0);
        if (!note.kind().equals("result") || note.fields().stream().anyMatch(field -> field.length() > MAX_TEXT)) {
            return Optional.empty();
        }
        if (OF_EXPORT.contains(change) || change.equals(FINISHED)) {
            return Optional.of(new ResultNote(change, note.field(1), List.of()));
        }
        Matcher call = CALL.matcher(note.field(1));
        if (!OF_CALL.contains(change) || !call.matches()) {
            return Optional.empty();
        }
        String named = new StringBuilder(call.group())
                .insert(call.start(1), packageName)
                .toString();
        return Optional.of(new ResultNote(change, named, List.of(note.field(2), note.field(3))));
    }

    /** Returns what the notes of some evidence say, if the comparison came to its end. */
    public static Optional<ResultChanges> summarize(List<Note> notes, Evidence evidence) {
        DecoyMatcher decoys = new DecoyMatcher(evidence.decoys());
        List<ResultNote> all = notes.stream()
                .filter(note -> note.kind().equals("result"))
                .filter(note -> note.fields().stream()
                        .allMatch(field -> decoys.redact(field, new HashSet<>()).equals(field)))
                .flatMap(note -> of(note, evidence.capture().subject().name()).stream())
                .toList();
        return with(all, FINISHED)
                .findAny()
                .map(finished -> new ResultChanges(
                        with(all, "differ")
                                .limit(MAX_EXAMPLES)
                                .map(note -> new ResultChanges.Example(
                                        note.subject, note.results.get(0), note.results.get(1)))
                                .toList(),
                        names(with(all, "add")),
                        names(with(all, "remove", "retire"))));
    }

    /** Returns whether it is a behavior of the new version. An export that appeared is only listed. */
    public boolean isBehavior() {
        return !change.equals("add") && !change.equals(FINISHED);
    }

    private static Stream<ResultNote> with(List<ResultNote> notes, String... changes) {
        return notes.stream().filter(note -> List.of(changes).contains(note.change));
    }

    private static List<String> names(Stream<ResultNote> notes) {
        return notes.map(ResultNote::subject).limit(MAX_EXPORTS).toList();
    }
}
