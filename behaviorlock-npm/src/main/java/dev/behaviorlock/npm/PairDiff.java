package dev.behaviorlock.npm;

import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.common.concurrent.Parallel;
import dev.behaviorlock.common.files.FileException;
import dev.behaviorlock.common.files.LocalPaths;
import dev.behaviorlock.engine.run.Engine;
import dev.behaviorlock.engine.run.Observed;
import dev.behaviorlock.evidence.StoredProfile;
import dev.behaviorlock.npm.install.InstalledTree;
import dev.behaviorlock.npm.observe.PackageSession;
import dev.behaviorlock.npm.plan.TreeWorkload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Observes two versions at once, phase by phase, and compares them. Without an old one, all counts as added. */
final class PairDiff {
    private PairDiff() {}

    static Report run(PackageSession session, @Nullable PackageRef older, PackageRef newer, @Nullable Path keep) {
        if (keep != null) {
            createDirectory(LocalPaths.require(keep));
        }
        List<PackageRef> refs = older == null ? List.of(newer) : List.of(older, newer);
        List<InstalledTree> trees = Parallel.map(refs, 2, ref -> session.fetch(ref.request()));
        Capture baseline = older == null ? null : TreeWorkload.declared(trees.get(0));
        List<Phase> phases = session.settings().policy().phases();
        List<Comparison> comparisons = new ArrayList<>();
        for (Phase phase : phases) {
            List<Observed> sides = session.engine()
                    .observe(
                            trees.stream()
                                    .map(tree -> new TreeWorkload(tree, PhaseDefinition.of(phase)))
                                    .toList(),
                            baseline,
                            session.cache(),
                            session.settings().listener());
            try {
                StoredProfile before = older == null ? null : sides.get(0).stored();
                StoredProfile after = sides.get(sides.size() - 1).stored();
                if (keep != null) {
                    String suffix = (phase.equals(phases.get(0)) ? "" : "." + phase) + ".profile.json";
                    if (before != null) {
                        Engine.store().copy(before, keep.resolve("baseline" + suffix));
                    }
                    Engine.store().copy(after, keep.resolve("candidate" + suffix));
                }
                comparisons.add(session.comparer().compare(before, after));
            } finally {
                sides.forEach(side -> session.cache().release(side.profileFile()));
            }
        }
        return Report.builder().comparisons(comparisons).build();
    }

    private static void createDirectory(Path directory) {
        try {
            Files.createDirectories(directory);
        } catch (IOException e) {
            throw FileException.of("create the directory", directory, e);
        }
    }
}
