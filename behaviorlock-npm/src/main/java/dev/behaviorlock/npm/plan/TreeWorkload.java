package dev.behaviorlock.npm.plan;

import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.InstalledPackage;
import dev.behaviorlock.api.profile.Provenance;
import dev.behaviorlock.api.profile.Subject;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.engine.node.NodeInstrumentation;
import dev.behaviorlock.engine.run.Instrumentation;
import dev.behaviorlock.engine.run.PlannedStep;
import dev.behaviorlock.engine.run.Workload;
import dev.behaviorlock.npm.install.InstalledTree;
import dev.behaviorlock.npm.install.Origin;
import dev.behaviorlock.npm.install.TreePackage;
import dev.behaviorlock.npm.manifest.Manifest;
import dev.behaviorlock.npm.tree.PackageNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One phase of an installed tree, inside a small project that depends on the tree's subject. */
public record TreeWorkload(InstalledTree tree, PhaseDefinition phase) implements Workload {
    /** Returns what the manifests of a tree declare. */
    public static Capture declared(InstalledTree tree) {
        return new TreeWorkload(tree, PhaseDefinition.DEFAULT).declared();
    }

    @Override
    public int version() {
        return phase.version();
    }

    @Override
    public Capture declared() {
        TreePackage subject = tree.subjectPackage();
        return Capture.builder()
                .subject(Subject.builder()
                        .name(subject.name())
                        .version(subject.version())
                        .integrity(subject.integrity())
                        .lockDigest(tree.lockDigest())
                        .build())
                .phase(phase.phase())
                .provenance(Provenance.STATIC)
                .packages(tree.packages().values().stream()
                        .map(TreeWorkload::describe)
                        .toList())
                .gaps(tree.gaps())
                .build();
    }

    @Override
    public List<PlannedStep> steps(Toolchain toolchain) {
        return phase.stages().stream()
                .flatMap(stage -> steps(stage, toolchain).stream())
                .toList();
    }

    private List<PlannedStep> steps(PhaseDefinition.Stage stage, Toolchain toolchain) {
        return switch (stage) {
            case OBSERVED_SCRIPTS -> new ScriptPlan(tree).steps(toolchain, true);
            case PREPARING_SCRIPTS -> new ScriptPlan(tree).steps(toolchain, false);
            case MAIN_ENTRY_POINT -> ImportPlan.of(tree, toolchain);
        };
    }

    @Override
    public List<Instrumentation> instrumentation() {
        return List.of(new NodeInstrumentation());
    }

    @Override
    public List<Input> inputs(Toolchain toolchain) {
        TreePackage subject = tree.subjectPackage();
        List<Input> inputs = new ArrayList<>();
        Map<String, Object> project = Json.object(
                "name", "app", "version", "1.0.0", "dependencies", Map.of(installedName(subject), subject.version()));
        inputs.add(Input.file(WORK + "/package.json", Json.write(project), 0644));
        tree.extractAll();
        for (TreePackage installed : tree.packages().values()) {
            if (installed.origin() != Origin.BUNDLED) {
                inputs.add(Input.tree(directory(installed), installed.directory()));
            }
        }
        inputs.addAll(new ScriptPlan(tree).inputs());
        // In both phases, or a script could tell the one in which it is not observed.
        inputs.addAll(ImportPlan.inputs());
        return inputs;
    }

    static String directory(TreePackage installed) {
        return WORK + "/" + installed.location();
    }

    /** Returns the name by which a package is imported, which is an alias where it has one. */
    static String installedName(TreePackage installed) {
        return PackageNames.folderName(installed.location());
    }

    private static InstalledPackage describe(TreePackage installed) {
        Manifest manifest = installed.manifest();
        return InstalledPackage.builder()
                .name(installed.name())
                .version(installed.version())
                .directory(directory(installed))
                .origin(installed.origin().id())
                // The tarball around a bundled package changes with each release, while the package may not.
                .integrity(installed.origin() == Origin.BUNDLED ? null : installed.integrity())
                .scripts(manifest.installScripts())
                .implicitGyp(manifest.implicitGyp())
                .bins(manifest.bins())
                .externalSources(installed.externalSources())
                .metadataMismatches(installed.disagreements())
                .build();
    }
}
