package dev.behaviorlock.report;

import dev.behaviorlock.api.report.PackageChange;
import dev.behaviorlock.api.report.Publication;
import dev.behaviorlock.api.report.Report;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Optional;

/** Says when an update was published, by whom, and whether it has provenance. */
final class PublicationWording {
    static final Phrase CAVEAT =
            Phrase.of("Dates, publishers and provenance are the registry's claims, and were not verified.");

    private static final int NAME_LENGTH = 40;

    /** Returns the cell of a package's row, which is empty unless it was updated. */
    static Phrase of(Report report, PackageChange row) {
        return report.publications().stream()
                .filter(publication -> publication.isOf(row))
                .findFirst()
                .map(PublicationWording::facts)
                .orElse(Phrase.EMPTY);
    }

    /** Returns a line for the package that a diff is about, since that has no row. */
    static List<Phrase> withoutRow(Report report) {
        return report.publications().stream()
                .filter(publication -> report.packages().stream().noneMatch(publication::isOf))
                .map(publication -> Phrase.of("Release of {}: {}", publication.to(), facts(publication)))
                .toList();
    }

    private static Phrase facts(Publication publication) {
        Phrase day = Phrase.of(publication
                .time()
                .map(DateTimeFormatter.ISO_LOCAL_DATE.withZone(ZoneOffset.UTC)::format)
                .orElse("date unknown"));
        if (publication.publisher().isEmpty() && publication.provenance().isEmpty()) {
            return publication.time().isEmpty() ? Phrase.of("unknown") : Phrase.of("{}, otherwise unknown", day);
        }
        Optional<Phrase> account =
                publication.publisher().map(name -> Phrase.quote(name).shorten(NAME_LENGTH));
        Phrase publisher = publication.trustedPublishing()
                ? Phrase.of("trusted publishing")
                : account.orElse(Phrase.of("unknown"));
        String provenance = publication
                .provenance()
                .map(has -> has ? "provenance claimed" : "no provenance")
                .orElse("provenance unknown");
        return Phrase.of("{} by {}, {}", day, publisher, Phrase.of(provenance));
    }
}
