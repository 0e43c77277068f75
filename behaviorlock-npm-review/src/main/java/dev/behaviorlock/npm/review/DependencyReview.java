package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.report.Publication;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.engine.ProgressEvent;
import dev.behaviorlock.engine.ProgressListener;
import dev.behaviorlock.npm.install.InstalledTree;
import dev.behaviorlock.npm.install.Origin;
import dev.behaviorlock.npm.install.TreePackage;
import dev.behaviorlock.npm.lockfile.Lockfile;
import dev.behaviorlock.npm.manifest.Manifest;
import dev.behaviorlock.npm.observe.PackageSession;
import dev.behaviorlock.npm.tree.PackageNames;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Exercises the dependencies that are new or changed between two versions of a package. Each version's tree is written as a
 * lockfile, so that they are found and reviewed as those of a project are. Their install scripts ran with the package's own.
 */
public final class DependencyReview {
    /**
     * Adds their comparisons and rows to the package's report.
     *
     * @param keep the directory below which each gets {@code dependencies/NAME@VERSION} for its profiles, if any
     */
    public static Report addTo(
            Report report,
            PackageSession session,
            @Nullable InstalledTree older,
            InstalledTree newer,
            @Nullable Path keep) {
        if (published(newer).count() == 1) {
            return report;
        }
        Lockfile base = older == null ? Lockfile.empty("") : lockfileOf(older);
        Lockfile head = lockfileOf(newer);
        List<Phase> phases = session.settings().policy().phases().stream()
                .filter(PhaseDefinition::exercisesCode)
                .toList();
        LiveObserver observer = new LiveObserver(session);
        try (Scheduler scheduler = new Scheduler(observer, session.engine().deadline())) {
            String own = newer.subjectPackage().integrity();
            List<Change> changes = new ArrayList<>(new ChangeFinder(base, head, scheduler).find());
            changes.removeIf(change ->
                    !change.hasNewBytes() || change.after().entry().integrity().equals(own));
            ReviewContext context = ReviewContext.of(session, phases, scheduler, base, head, changes);
            Supplier<List<Publication>> publications = observer.publications(
                    context.updates(changes), session.engine().deadline());
            // A batch counts its pairs as advances, so one pair's dependencies are a stage.
            Runnable reviewed = session.settings().beginStage(ProgressEvent.DEPENDENCIES, changes.size());
            List<PackageOutcome> outcomes =
                    context.reviewAll(changes, ProgressListener.ofEvents(event -> reviewed.run()));
            if (keep != null) {
                keep(outcomes, keep.resolve("dependencies"));
            }
            OutcomeReport found = new OutcomeReport(outcomes, change -> Optional.empty());
            Report whole = report.toBuilder()
                    .comparisons(found.comparisons(report.comparisons()))
                    .packages(found.packages(context.head().paths(), List.of()))
                    .build();
            return PublicationFindings.addTo(whole, publications.get(), session.comparer());
        } finally {
            observer.release();
        }
    }

    /** A version that is in the tree with different dependencies gets a number from its second directory on. */
    private static void keep(List<PackageOutcome> outcomes, Path directory) {
        Map<String, Integer> copies = new HashMap<>();
        for (PackageOutcome outcome : outcomes) {
            String id = outcome.change().after().entry().id();
            int copy = copies.merge(id, 1, Integer::sum);
            outcome.observations().forEach(pair -> pair.keep(directory.resolve(copy == 1 ? id : id + "_" + copy), ""));
        }
    }

    /** A bundled package is part of its holder's code. */
    private static Stream<TreePackage> published(InstalledTree tree) {
        return tree.packages().values().stream().filter(each -> each.origin() != Origin.BUNDLED);
    }

    /** The cache has every tarball under its digest, that of a local package too, so no entry needs an address. */
    private static Lockfile lockfileOf(InstalledTree tree) {
        Map<String, Object> entries = new TreeMap<>();
        entries.put("", Json.object("dependencies", Map.of(PackageNames.folderName(tree.subject()), "*")));
        published(tree)
                .forEach(each -> entries.put(
                        each.location(),
                        Json.object(
                                "name", each.name(),
                                "version", each.version(),
                                "integrity", each.integrity(),
                                "optionalDependencies", wanted(each.manifest()))));
        return Lockfile.read(
                Json.write(Json.object("lockfileVersion", 3, "packages", entries)),
                "the tree of " + tree.subjectPackage().name(),
                (name, address) -> false);
    }

    /** npm has chosen the versions, and the package's own report says what is missing, so each name takes what it finds. */
    private static Map<String, String> wanted(Manifest manifest) {
        Map<String, String> wanted = new TreeMap<>();
        Stream.of(manifest.dependencies(), manifest.optionalDependencies(), manifest.peerDependencies())
                .flatMap(kind -> kind.keySet().stream())
                .filter(PackageNames::isName)
                .forEach(name -> wanted.put(name, "*"));
        return wanted;
    }
}
