package dev.behaviorlock.report;

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.report.PackageChange;
import dev.behaviorlock.api.report.SkipReason;
import dev.behaviorlock.api.text.Resources;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Puts a {@link Notice} into the words that reports use. The words may change between releases. */
public final class NoticeWording {
    /** The name of an argument and, for a list, how many of its items to show. */
    static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\w+)(?::([0-9]+))?}");

    static final Properties TEMPLATES =
            Resources.properties(NoticeWording.class.getResourceAsStream("notices.properties"));

    private static final Properties SKIP_REASONS =
            Resources.properties(NoticeWording.class.getResourceAsStream("skip-reasons.properties"));

    private static final Map<String, String> SIDES =
            Map.of("new", "New version: {}", "old", "Old version: {}", "both", "Both versions: {}");

    private NoticeWording() {}

    /** Returns a notice in English. It may hold a package's text, so escape it before you print it. */
    public static String text(Notice notice) {
        return phrase(notice).raw();
    }

    /** Returns each notice in English, as {@link #text} does. */
    public static List<String> texts(List<Notice> notices) {
        return notices.stream().map(NoticeWording::text).toList();
    }

    /** A notice that a later release wrote has no wording here, so its id and arguments are quoted. */
    static Phrase phrase(Notice notice) {
        String template = TEMPLATES.getProperty(notice.id());
        if (template == null) {
            return Phrase.quote(notice.toString());
        }
        List<Phrase> values = new ArrayList<>();
        for (Matcher place = PLACEHOLDER.matcher(template); place.find(); ) {
            values.add(value(notice.arguments().getOrDefault(place.group(1), "?"), place.group(2)));
        }
        Phrase words = Phrase.of(PLACEHOLDER.matcher(template).replaceAll("{}"), values.toArray());
        return Phrase.of(SIDES.getOrDefault(notice.argument(Notice.SIDE), "{}"), words);
    }

    static Phrase skipReason(SkipReason reason) {
        return Phrase.of(SKIP_REASONS.getProperty(reason.id(), reason.id().replace('-', ' ')));
    }

    /** Returns what a review did about a package, as clauses in a row. */
    static Phrase details(PackageChange change) {
        return Phrase.join(
                "; ", change.details().stream().map(NoticeWording::phrase).toList());
    }

    private static Phrase value(Object value, @Nullable String shownItems) {
        if (value instanceof List<?> items) {
            return Phrase.some(
                    items.stream().map(item -> value(item, null)).toList(),
                    shownItems == null ? items.size() : Integer.parseInt(shownItems));
        }
        return value instanceof Notice inner ? phrase(inner) : Phrase.of("{}", value);
    }
}
