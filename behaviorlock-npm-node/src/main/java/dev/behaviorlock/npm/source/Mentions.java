package dev.behaviorlock.npm.source;

import dev.behaviorlock.api.phase.CodeBehaviors;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.trace.code.CodeListing;
import dev.behaviorlock.trace.code.Note;
import dev.behaviorlock.trace.code.Rows;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds where changed code spells out an address that a request named, or the name of an MCP tool. No stack shows that
 * line: the request is made, and the tool is listed, by other code.
 */
final class Mentions {
    private static final int MAX_TEXTS = 200;
    private static final int VALUE = 5;

    /** Returns what to look for in the source behind a behavior, if it is of such a kind. */
    static Optional<Pattern> spellingOf(Behavior behavior) {
        if (behavior.type().equals(CodeBehaviors.TOOL)) {
            return Optional.of(quoted(behavior.target()));
        }
        return behavior.type().equals(CodeBehaviors.MENTION)
                ? Optional.of(literal(behavior.target()))
                : Optional.empty();
    }

    /** Returns the first place of each such text in each changed file. */
    static Stream<CodePlace> places(
            Evidence evidence, List<Note> notes, CodeListing listing, Function<String, Optional<String>> sources) {
        Stream<Pattern> addresses = Rows.read(evidence, Evidence.GATEWAY_LOG).map(Rows::of).orElse(List.of()).stream()
                .filter(row -> row.size() > VALUE && row.get(0).equals("mention"))
                .map(row -> row.get(VALUE))
                .distinct()
                .limit(MAX_TEXTS)
                .map(Mentions::literal);
        Stream<Pattern> tools = notes.stream()
                .filter(note -> note.kind().equals("tool"))
                .limit(MAX_TEXTS)
                .map(note -> quoted(note.field(0)));
        List<Pattern> spellings = Stream.concat(addresses, tools).toList();
        String subject = CodePlace.subjectDirectory(evidence.capture());
        return listing.files().stream()
                .filter(file -> !spellings.isEmpty() && file.isNewOrChanged() && file.isReached())
                .map(file -> subject + file.path())
                .flatMap(file -> sources.apply(file).stream()
                        .flatMap(text -> spellings.stream()
                                .flatMap(spelling ->
                                        spelling.matcher(text).results().limit(1))
                                .map(match -> placeOf(file, text, match.start()))));
    }

    private static CodePlace placeOf(String file, String text, int offset) {
        List<MatchResult> breaks = ExcerptWriter.LINE_BREAK
                .matcher(text)
                .region(0, offset)
                .results()
                .toList();
        int lineStart = breaks.isEmpty() ? 0 : breaks.get(breaks.size() - 1).end();
        return new CodePlace(file, breaks.size() + 1, offset - lineStart + 1);
    }

    private static Pattern literal(String text) {
        return Pattern.compile(text, Pattern.LITERAL);
    }

    private static Pattern quoted(String name) {
        return Pattern.compile("[\"'`]" + Pattern.quote(name) + "[\"'`]");
    }
}
