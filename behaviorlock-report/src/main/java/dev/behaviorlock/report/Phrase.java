package dev.behaviorlock.report;

import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.report.RuleId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Words for a reader, in which what this module wrote stays apart from what a package may have chosen. Only a template
 * is our own. Every value that fills one is quoted, so a sentence cannot pass a package's words off as ours.
 */
record Phrase(List<Span> spans) {
    static final Phrase EMPTY = new Phrase(List.of());

    private static final Pattern WORD = Pattern.compile("[!-_a-~]*");
    private static final Pattern PLAIN_SENTENCE = Pattern.compile("(?i)(?!.*(?:www\\.|://))[a-z][a-z0-9 ,.;:'/()-]*");

    /** How a span is shown. */
    enum Kind {
        OWN,
        /** A package's text that cannot be taken for a sentence, so plain text needs no marks around it. */
        NAME,
        QUOTED
    }

    record Span(Kind kind, String text) {}

    /** Fills each {@code {}} of a literal template. Only numbers, our own ids and phrases are not quoted. */
    static Phrase of(String template, Object... values) {
        String[] pieces = template.split("\\{}", -1);
        if (pieces.length != values.length + 1) {
            throw new IllegalArgumentException("'" + template + "' has no place for " + values.length + " values");
        }
        List<Span> spans = new ArrayList<>();
        for (int i = 0; i < pieces.length; i++) {
            if (!pieces[i].isEmpty()) {
                spans.add(new Span(Kind.OWN, pieces[i]));
            }
            if (i < values.length) {
                spans.addAll(value(values[i]).spans());
            }
        }
        return new Phrase(spans);
    }

    private static Phrase value(Object value) {
        if (value instanceof Phrase phrase) {
            return phrase;
        }
        boolean own = value instanceof Number || value instanceof Phase || value instanceof RuleId;
        return own ? single(Kind.OWN, value.toString()) : quote(value.toString());
    }

    static Phrase quote(String text) {
        return single(WORD.matcher(text).matches() ? Kind.NAME : Kind.QUOTED, text);
    }

    /** A rule is described before any package is seen, so its words are prose unless they could act as markup. */
    static Phrase ruleDescription(String text) {
        return PLAIN_SENTENCE.matcher(text).matches() ? single(Kind.OWN, text) : quote(text);
    }

    private static Phrase single(Kind kind, String text) {
        return new Phrase(List.of(new Span(kind, text)));
    }

    static Phrase count(long number, String noun) {
        return of("{} " + noun + (number == 1 ? "" : "s"), number);
    }

    static Phrase join(String separator, Phrase... phrases) {
        return join(separator, List.of(phrases));
    }

    /** Joins those that are not empty. */
    static Phrase join(String separator, List<Phrase> phrases) {
        List<Span> spans = new ArrayList<>();
        for (Phrase phrase : phrases) {
            if (!spans.isEmpty() && !phrase.isEmpty()) {
                spans.add(new Span(Kind.OWN, separator));
            }
            spans.addAll(phrase.spans());
        }
        return new Phrase(spans);
    }

    /** Quotes the first few and counts the rest. */
    static Phrase some(List<?> items, int most) {
        Phrase named = join(", ", items.stream().limit(most).map(Phrase::value).toList());
        return items.size() <= most ? named : of("{} and {} more", named, items.size() - most);
    }

    boolean isEmpty() {
        return spans.isEmpty();
    }

    /** Fills a template with this, unless this is empty. */
    Phrase within(String template) {
        return isEmpty() ? this : of(template, this);
    }

    /** Appends an aside in parentheses, unless it is empty. */
    Phrase noting(Phrase aside) {
        return aside.isEmpty() ? this : of("{} ({})", this, aside);
    }

    /** Returns this as one name, such as a package with its versions, unless a part of it needs marks. */
    Phrase asName() {
        return spans.stream().anyMatch(span -> span.kind() == Kind.QUOTED) ? this : single(Kind.NAME, raw());
    }

    /** Shortens each value, and none of our own words. */
    Phrase shorten(int most) {
        return new Phrase(spans.stream()
                .map(span -> span.kind() == Kind.OWN
                        ? span
                        : new Span(span.kind(), FindingWording.shorten(span.text(), most)))
                .toList());
    }

    /** Returns the text with nothing marked, for programs. */
    String raw() {
        return write(Span::text);
    }

    /** Returns the text with quotations between backticks, which they cannot close. It is not yet escaped. */
    String plain() {
        return write(span -> span.kind() == Kind.QUOTED ? "`" + span.text().replace("`", "\\x60") + "`" : span.text());
    }

    String write(Function<Span, String> writer) {
        return spans.stream().map(writer).collect(Collectors.joining());
    }
}
