package dev.behaviorlock.npm.observe;

import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.engine.run.Engine;
import dev.behaviorlock.evidence.files.FileException;
import dev.behaviorlock.npm.PackageRef;
import dev.behaviorlock.npm.install.InstalledTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Observes two versions at once, phase by phase, and compares them. */
public final class PairDiff {
    private PairDiff() {}

    public static Report run(Session session, PackageRef older, PackageRef newer, @Nullable Path keep) {
        if (keep != null) {
            createDirectory(keep);
        }
        List<InstalledTree> trees = Parallel.map(List.of(older, newer), 2, session::fetch);
        InstalledTree baseline = trees.get(0);
        // When either side is blocked there will be no report, so neither runs.
        trees.forEach(tree -> session.admit(tree, baseline));
        List<Phase> phases = session.settings().policy().phases();
        List<Comparison> comparisons = new ArrayList<>();
        for (Phase phase : phases) {
            List<Observation> sides = Parallel.map(trees, 2, tree -> session.observe(tree, baseline, phase));
            try {
                if (keep != null) {
                    String suffix = (phase.equals(phases.get(0)) ? "" : "." + phase) + ".profile.json";
                    Engine.store().copy(sides.get(0).stored(), keep.resolve("baseline" + suffix));
                    Engine.store().copy(sides.get(1).stored(), keep.resolve("candidate" + suffix));
                }
                comparisons.add(session.compare(sides.get(0), sides.get(1)));
            } finally {
                sides.forEach(session::release);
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
