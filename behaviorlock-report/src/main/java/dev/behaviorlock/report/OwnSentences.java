package dev.behaviorlock.report;

import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.common.files.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Tells our words from a package's in the notes, details and limitations that other modules write as plain strings,
 * and that stored profiles hold. A sentence is prose only where it fits a template of {@code sentences.txt}. Any other
 * is quoted whole, so one that nobody listed looks plainer and can mislead no one.
 */
final class OwnSentences {
    /** At the end of a template, it stands for another of our sentences. */
    private static final String SENTENCE = "{sentence}";

    /** At the start of a template, it stands for any number of words. */
    private static final String TEXT = "{text}";

    private static final List<String> TEMPLATES = Resources.text(
                    OwnSentences.class.getResourceAsStream("sentences.txt"))
            .lines()
            .filter(line -> !line.isBlank() && !line.startsWith("#"))
            .toList();

    private static final List<Template> KNOWN = Stream.concat(
                    TEMPLATES.stream(),
                    Stream.concat(PhaseDefinition.ALL.stream(), Stream.of(PhaseDefinition.OWN_DRIVER))
                            .map(PhaseDefinition::scope))
            .map(Template::new)
            .toList();

    /** A package can repeat a template's beginning as often as it likes. */
    private static final int DEEPEST = 4;

    private OwnSentences() {}

    static Phrase read(String text) {
        return text.isEmpty() ? Phrase.EMPTY : read(text, 0);
    }

    private static Phrase read(String text, int depth) {
        return KNOWN.stream()
                .filter(template -> depth < DEEPEST)
                .flatMap(template -> template.read(text, depth).stream())
                .findFirst()
                .orElseGet(() -> Phrase.quote(text));
    }

    private record Template(String text, List<String> pieces) {
        Template(String text) {
            this(text, List.of(text.replace(SENTENCE, "{}").replace(TEXT, "{}").split("\\{}", -1)));
        }

        Optional<Phrase> read(String sentence, int depth) {
            if (!sentence.startsWith(pieces.get(0))) {
                return Optional.empty();
            }
            List<Object> values = new ArrayList<>();
            int at = pieces.get(0).length();
            for (int i = 1; i < pieces.size(); i++) {
                String piece = pieces.get(i);
                boolean last = i == pieces.size() - 1;
                int end = last ? sentence.length() - piece.length() : sentence.indexOf(piece, at);
                if (end < at || !sentence.startsWith(piece, end)) {
                    return Optional.empty();
                }
                String value = sentence.substring(at, end);
                // Otherwise a package could end any sentence with this template's words, and have them shown as ours.
                if (at == 0 && value.contains(" ") && !text.startsWith(TEXT)) {
                    return Optional.empty();
                }
                values.add(last && text.endsWith(SENTENCE) ? OwnSentences.read(value, depth + 1) : number(value));
                at = end + piece.length();
            }
            if (at == sentence.length()) {
                // Each format has its own marks for a quotation.
                return Optional.of(Phrase.of(String.join("{}", pieces).replace("\"{}\"", "{}"), values.toArray()));
            }
            // The details of a package are several clauses in a row.
            return values.isEmpty() && sentence.startsWith("; ", at)
                    ? Optional.of(Phrase.of(text + "; {}", OwnSentences.read(sentence.substring(at + 2), depth + 1)))
                    : Optional.empty();
        }

        private static Object number(String value) {
            return value.matches("0|[1-9][0-9]{0,8}") ? Integer.valueOf(value) : value;
        }
    }
}
