package dev.behaviorlock.npm.plan;

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.api.isolation.Step;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.text.Resources;
import dev.behaviorlock.engine.run.PlannedStep;
import dev.behaviorlock.engine.run.Workload;
import dev.behaviorlock.npm.install.InstalledTree;
import dev.behaviorlock.npm.install.TreePackage;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Loading a subject's entry points. */
final class ImportPlan {
    private static final String LOADER = Workload.SUPPORT + "/load-entry.mjs";
    private static final int NO_ENTRY_POINT = 3;

    private static final List<String> WAYS = List.of("require", "import");

    static List<PlannedStep> of(InstalledTree tree, Toolchain toolchain) {
        TreePackage subject = tree.subjectPackage();
        Notice unsupported = NoticeKind.IMPORT_UNSUPPORTED.of(subject.name() + "@" + subject.version());
        List<PlannedStep> steps = new ArrayList<>();
        // A step of its own, so that no code of the package can give this answer.
        steps.add(new PlannedStep(
                subject.name(),
                "find",
                "find the entry points",
                false,
                load("find", subject, toolchain),
                Map.of(NO_ENTRY_POINT, unsupported),
                false));
        for (String way : WAYS) {
            String text = way + "('" + subject.name() + "')";
            steps.add(new PlannedStep(subject.name(), way, text, true, load(way, subject, toolchain), Map.of(), true));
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
