package dev.behaviorlock.npm.plan;

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.api.isolation.Step;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.common.files.Resources;
import dev.behaviorlock.engine.run.PlannedStep;
import dev.behaviorlock.engine.run.Workload;
import dev.behaviorlock.npm.install.InstalledTree;
import dev.behaviorlock.npm.install.TreePackage;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Loading a subject's entry points. */
final class ImportPlan {
    private static final String LOADER = Workload.SUPPORT + "/load-entry.mjs";
    private static final int NO_ENTRY_POINT = 3;

    private static final List<String> WAYS = List.of("require", "import");

    private ImportPlan() {}

    static List<PlannedStep> of(InstalledTree tree, Toolchain toolchain) {
        TreePackage subject = tree.subjectPackage();
        Notice unsupported = NoticeKind.IMPORT_UNSUPPORTED.of(subject.name() + "@" + subject.version());
        List<PlannedStep> steps = new ArrayList<>();
        // A script could change the files, and with them the entry points.
        Optional<PlainEntryPoints> plain =
                new ScriptPlan(tree).hasScript() ? Optional.empty() : PlainEntryPoints.in(subject.directory());
        List<String> ways = plain.map(PlainEntryPoints::ways).orElse(WAYS);
        if (plain.filter(PlainEntryPoints::exist).isEmpty()) {
            // A step of its own, so that no code of the package can give this answer.
            steps.add(new PlannedStep(
                    subject.name(),
                    "find",
                    "find the entry points",
                    false,
                    load("find", subject, toolchain),
                    Map.of(NO_ENTRY_POINT, unsupported),
                    false));
        }
        for (String way : WAYS) {
            steps.add(new PlannedStep(
                    subject.name(),
                    way,
                    way + "('" + subject.name() + "')",
                    true,
                    ways.contains(way)
                            ? load(ways.equals(WAYS) ? way : "both", subject, toolchain)
                            : idle(subject, toolchain),
                    Map.of(),
                    true));
        }
        return steps;
    }

    static List<Input> inputs() {
        byte[] loader = Resources.text(ImportPlan.class.getResourceAsStream("load-entry.mjs"))
                .getBytes(StandardCharsets.UTF_8);
        return List.of(
                Input.file(LOADER, loader, 0444),
                Input.symlink(Workload.SUPPORT + "/node_modules", Workload.WORK + "/node_modules"));
    }

    /** Keeps the step's place among those that two captures are compared by, at a fraction of the cost of Node. */
    private static Step idle(TreePackage subject, Toolchain toolchain) {
        return Step.builder()
                .command(List.of(Tools.require(toolchain, "sh").path(), "-c", "exit " + PlannedStep.IDLE))
                .directory(TreeWorkload.directory(subject))
                .build();
    }

    private static Step load(String way, TreePackage subject, Toolchain toolchain) {
        return Step.builder()
                .command(List.of(
                        Tools.require(toolchain, "node").path(),
                        LOADER,
                        way,
                        TreeWorkload.installedName(subject),
                        Workload.WORK))
                .directory(TreeWorkload.directory(subject))
                .environment(Map.of("PATH", String.join(":", toolchain.searchPath())))
                .build();
    }
}
