package dev.behaviorlock.npm.diff;

import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.Receipt;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.common.concurrent.Parallel;
import dev.behaviorlock.common.files.FileException;
import dev.behaviorlock.common.files.LocalPaths;
import dev.behaviorlock.engine.Mode;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.engine.run.Engine;
import dev.behaviorlock.engine.run.Observed;
import dev.behaviorlock.npm.code.CodeDiffer;
import dev.behaviorlock.npm.exercise.Exercise;
import dev.behaviorlock.npm.install.InstalledTree;
import dev.behaviorlock.npm.install.PackageRequest;
import dev.behaviorlock.npm.install.TreePackage;
import dev.behaviorlock.npm.observe.Comparisons;
import dev.behaviorlock.npm.observe.PackageSession;
import dev.behaviorlock.npm.plan.TreeWorkload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Observes two versions, phase by phase, and compares them. Without an old one, all counts as added. */
public final class PairDiff implements AutoCloseable {

    private final PackageSession session;
    private final @Nullable InstalledTree older;
    private final InstalledTree newer;
    /** The sides of one phase, the new one first. */
    private final List<Observed> observed = new ArrayList<>();

    private PairDiff(PackageSession session, @Nullable InstalledTree older, InstalledTree newer) {
        this.session = session;
        this.older = older;
        this.newer = newer;
    }

    public static Report run(
            PackageSession session, @Nullable PackageRequest older, PackageRequest newer, @Nullable Path keep) {
        if (keep != null) {
            createDirectory(LocalPaths.require(keep));
        }
        List<PackageRequest> refs = older == null ? List.of(newer) : List.of(older, newer);
        List<InstalledTree> trees = Parallel.map(refs, 2, ref -> session.fetch(ref));
        InstalledTree before = older == null ? null : trees.get(0);
        List<Phase> phases = session.settings().policy().phases();
        List<Comparison> comparisons = new ArrayList<>();
        for (Phase phase : phases) {
            try (PairDiff diff = new PairDiff(session, before, trees.get(trees.size() - 1))) {
                comparisons.add(diff.namingDependencies(diff.compare(PhaseDefinition.of(phase), keep != null)));
                if (keep != null) {
                    diff.keep(keep, (phase.equals(phases.get(0)) ? "" : "." + phase) + ".profile.json");
                }
            }
        }
        Report.Builder report = Report.builder().comparisons(comparisons);
        if (before != null && comparisons.stream().allMatch(Comparison::baselineSkipped)) {
            // No comparison names the old version then.
            report.title(NoticeKind.TITLE_PAIR.of(
                    TreeWorkload.declared(before).subject(),
                    comparisons.get(0).candidate().subject()));
        }
        return report.build();
    }

    /** @param both whether the old version runs even when the new one does nothing that needs comparing */
    private Comparison compare(PhaseDefinition phase, boolean both) {
        Policy policy = session.settings().policy();
        CodeDiffer differ = session.codeDiffer();
        Exercise ofNew = new Exercise(
                differ, newer.subjectPackage(), older == null ? null : older.subjectPackage(), Exercise.Role.NEW);
        // Static mode has little else to show, so it lists the changed files in its first phase.
        boolean listsFiles = policy.mode() == Mode.STATIC
                && older != null
                && policy.phases().indexOf(phase.phase()) == 0
                && policy.phases().stream()
                        .noneMatch(each -> PhaseDefinition.of(each).comparesCode());
        TreeWorkload after = listsFiles ? new TreeWorkload(newer, phase, ofNew) : TreeWorkload.of(newer, phase, ofNew);
        if (older == null) {
            observe(List.of(after));
            return observed.get(0).against(null, session.comparer());
        }
        InstalledTree old = older;
        Function<Exercise.Role, TreeWorkload> before = role ->
                TreeWorkload.of(old, phase, new Exercise(differ, old.subjectPackage(), newer.subjectPackage(), role));
        boolean sameVersion =
                old.subjectPackage().version().equals(newer.subjectPackage().version());
        if (both || sameVersion || !phase.comparesCode() || policy.mode() == Mode.STATIC) {
            observe(List.of(after, before.apply(Exercise.Role.ALL_OF_OLD)));
            return observed.get(0).against(observed.get(1), session.comparer());
        }
        // When the old version is blocked there will be no report, so the new one does not run either.
        Capture declared = TreeWorkload.declared(old);
        session.engine().admit(declared, declared);
        observe(List.of(after));
        return Comparisons.inStages(session.comparer(), observed.get(0), role -> {
            observe(List.of(before.apply(role)));
            return Optional.of(observed.get(observed.size() - 1));
        });
    }

    /** The receipt counts only the package's own functions, so a full one says nothing of its dependencies. */
    private Comparison namingDependencies(Comparison comparison) {
        Set<String> known = older == null
                ? Set.of()
                : older.packages().values().stream().map(TreePackage::integrity).collect(Collectors.toSet());
        List<String> changed = newer.packages().values().stream()
                .filter(each -> !known.contains(each.integrity())
                        && !each.integrity().equals(newer.subjectPackage().integrity()))
                .map(each -> each.name() + "@" + each.version())
                .distinct()
                .toList();
        if (changed.isEmpty()
                || comparison.receipt().filter(Receipt::functionsCompared).isEmpty()) {
            return comparison;
        }
        return comparison.limitedBy(NoticeKind.DEPENDENCIES_NOT_EXERCISED.of(changed));
    }

    private void observe(List<TreeWorkload> workloads) {
        Capture baseline = older == null ? null : TreeWorkload.declared(older);
        observed.addAll(session.engine()
                .observe(
                        workloads, baseline, session.cache(), session.settings().listener()));
    }

    private void keep(Path directory, String suffix) {
        if (older != null) {
            Engine.store().copy(observed.get(1).stored(), directory.resolve("baseline" + suffix));
        }
        Engine.store().copy(observed.get(0).stored(), directory.resolve("candidate" + suffix));
    }

    @Override
    public void close() {
        observed.forEach(side -> session.cache().release(side.profileFile()));
    }

    private static void createDirectory(Path directory) {
        try {
            Files.createDirectories(directory);
        } catch (IOException e) {
            throw FileException.of("create the directory", directory, e);
        }
    }
}
