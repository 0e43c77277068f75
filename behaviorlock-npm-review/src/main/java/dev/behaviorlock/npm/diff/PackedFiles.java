package dev.behaviorlock.npm.diff;

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.BehaviorType;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Signal;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.common.files.FileException;
import dev.behaviorlock.engine.policy.ProfileComparer;
import dev.behaviorlock.engine.run.Engine;
import dev.behaviorlock.npm.install.InstalledTree;
import dev.behaviorlock.npm.observe.FindingEdits;
import dev.behaviorlock.npm.plan.TreeWorkload;
import dev.behaviorlock.npm.tree.PackagePaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares the files of a package with those of its last release. Rules and waivers judge them as any behavior. */
final class PackedFiles {

    /**
     * Adds the new files to the report of the two packages.
     *
     * @param released null for a first release
     */
    static Report addTo(Report report, @Nullable InstalledTree released, InstalledTree next, ProfileComparer comparer) {
        String name = next.subjectPackage().name();
        SortedMap<String, Behavior> before = released == null ? new TreeMap<>() : files(name, released);
        SortedMap<String, Behavior> after = files(name, next);
        Comparison files =
                comparer.compareProfiles(released == null ? null : profile(released, before), profile(next, after));

        List<Comparison> comparisons = new ArrayList<>(report.comparisons());
        if (comparisons.isEmpty()) {
            // The time ran out before any phase was observed.
            comparisons.add(files);
        } else {
            comparisons.set(0, FindingEdits.join(comparisons.get(0), files));
        }

        List<Notice> notes = new ArrayList<>();
        if (released == null) {
            notes.add(NoticeKind.NEVER_PUBLISHED.of(name));
        }
        notes.add(list(NoticeKind.FILES_ADDED, NoticeKind.NO_FILES_ADDED, after, before));
        notes.add(list(NoticeKind.FILES_REMOVED, NoticeKind.NO_FILES_REMOVED, before, after));
        notes.addAll(report.notes());
        return report.toBuilder().comparisons(comparisons).notes(notes).build();
    }

    private static SortedMap<String, Behavior> files(String owner, InstalledTree tree) {
        Path directory = tree.subjectPackage().directory();
        SortedMap<String, Behavior> files = new TreeMap<>();
        try (Stream<Path> all = Files.walk(directory)) {
            all.filter(file -> Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS))
                    .forEach(file -> {
                        String path = PackagePaths.relative(directory, file);
                        files.put(path, behavior(owner, path, CredentialFiles.reason(path, file)));
                    });
        } catch (IOException e) {
            throw FileException.of("list", directory, e);
        }
        return files;
    }

    /** The reason is part of the behavior's identity, so an old file that gains a secret is an addition. */
    private static Behavior behavior(String owner, String path, Optional<String> credential) {
        return Behavior.builder()
                .owner(owner)
                .type(BehaviorType.PACKAGE_FILE)
                .operation("publish")
                .target(path)
                .arguments(credential.stream().toList())
                .traits(credential.isPresent() ? Set.of("credential") : Set.of())
                .signal(Signal.DECLARED)
                .build();
    }

    private static Profile profile(InstalledTree tree, SortedMap<String, Behavior> files) {
        Profile declared = Engine.inspect(TreeWorkload.declared(tree));
        // Without its packages, so that what their manifests declare is not judged a second time.
        return declared.toBuilder()
                .capture(declared.capture().toBuilder()
                        .subject(declared.subject().toBuilder()
                                .integrity(Optional.empty())
                                .build())
                        .packages(List.of())
                        .build())
                .behaviors(List.copyOf(files.values()))
                .build();
    }

    private static Notice list(
            NoticeKind some, NoticeKind none, Map<String, Behavior> here, Map<String, Behavior> there) {
        List<String> paths =
                here.keySet().stream().filter(path -> !there.containsKey(path)).toList();
        return paths.isEmpty() ? none.of() : some.of(paths.size(), paths);
    }
}
