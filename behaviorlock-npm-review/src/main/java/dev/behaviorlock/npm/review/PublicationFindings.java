package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.BehaviorType;
import dev.behaviorlock.api.profile.Signal;
import dev.behaviorlock.api.profile.Subject;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.Publication;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.SourceLocation;
import dev.behaviorlock.engine.policy.ProfileComparer;
import dev.behaviorlock.npm.observe.FindingEdits;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Has the rules and waivers judge how updates were released, as they do any behavior. */
public final class PublicationFindings {
    /** Adds the publications, and each finding to its package's first comparison. */
    public static Report addTo(Report report, List<Publication> publications, ProfileComparer comparer) {
        List<Comparison> comparisons = new ArrayList<>(report.comparisons());
        for (Publication publication : publications) {
            List<Behavior> behaviors = behaviors(publication);
            if (behaviors.isEmpty()) {
                continue;
            }
            Comparison judged = DeclaredCaptures.judge(
                    DeclaredCaptures.ofNothing(publication.name(), publication.to()), behaviors, comparer);
            int at = (int) comparisons.stream()
                    .takeWhile(each -> !isOf(each.candidate().subject(), publication))
                    .count();
            if (at == comparisons.size()) {
                comparisons.add(judged.toBuilder().added(List.of()).build());
            }
            Comparison own = comparisons.get(at);
            Optional<SourceLocation> location = report.packages().stream()
                    .filter(publication::isOf)
                    .flatMap(row -> row.location().stream())
                    .findFirst();
            Comparison placed = FindingEdits.change(
                    judged,
                    finding -> finding.toBuilder()
                            .phase(own.phase())
                            .location(location)
                            .build());
            comparisons.set(at, FindingEdits.join(own, placed));
        }
        return report.toBuilder()
                .comparisons(comparisons)
                .addAllPublications(publications)
                .build();
    }

    private static boolean isOf(Subject subject, Publication publication) {
        return subject.name().equals(publication.name()) && subject.version().equals(publication.to());
    }

    private static List<Behavior> behaviors(Publication publication) {
        Behavior.Builder release = Behavior.builder()
                .owner(publication.name())
                .type(BehaviorType.PACKAGE_RELEASE)
                .signal(Signal.DECLARED);
        List<Behavior> behaviors = new ArrayList<>();
        if (publication.firstOfPublisher()) {
            behaviors.add(release.operation("first-by")
                    .target(publication.publisher().orElse(""))
                    .build());
        }
        if (publication.provenanceLost()) {
            behaviors.add(release.operation("lost").target("provenance").build());
        }
        return behaviors;
    }
}
