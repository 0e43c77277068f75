package dev.behaviorlock.npm.plan;

import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.phase.ExerciseStep;
import dev.behaviorlock.api.phase.ForcedArguments;
import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.api.profile.Artifact;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.api.profile.InstalledPackage;
import dev.behaviorlock.api.profile.Provenance;
import dev.behaviorlock.api.profile.Subject;
import dev.behaviorlock.common.files.RegularFiles;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.engine.Driver;
import dev.behaviorlock.engine.node.NodeInstrumentation;
import dev.behaviorlock.engine.run.Instrumentation;
import dev.behaviorlock.engine.run.PlannedStep;
import dev.behaviorlock.engine.run.Workload;
import dev.behaviorlock.npm.exercise.Exercise;
import dev.behaviorlock.npm.exercise.Persona;
import dev.behaviorlock.npm.install.InstalledTree;
import dev.behaviorlock.npm.install.Origin;
import dev.behaviorlock.npm.install.TreePackage;
import dev.behaviorlock.npm.manifest.Manifest;
import dev.behaviorlock.npm.source.ExcerptWriter;
import dev.behaviorlock.npm.tree.PackageNames;
import dev.behaviorlock.trace.code.CodeListing;
import java.nio.file.LinkOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One phase of an installed tree, inside a small project that depends on the tree's subject, directly or through its dependents.
 *
 * @param exercise the subject's code diff and what follows from it; null where the code is not compared
 * @param driver the caller's script; null in a phase that runs none
 */
public record TreeWorkload(
        InstalledTree tree,
        PhaseDefinition phase,
        @Nullable Exercise exercise,
        @Nullable Driver driver) implements Workload {
    private static final int MAX_MANIFEST_BYTES = 32 << 20;

    /** The engine adds the driver, where the policy has one. */
    public TreeWorkload(InstalledTree tree, PhaseDefinition phase, @Nullable Exercise exercise) {
        this(tree, phase, exercise, null);
    }

    /** For a phase that does not compare code. */
    public TreeWorkload(InstalledTree tree, PhaseDefinition phase) {
        this(tree, phase, null);
    }

    /** Returns the workload of any phase. The exercise is used if the phase has one. */
    public static TreeWorkload of(InstalledTree tree, PhaseDefinition phase, Exercise exercise) {
        return new TreeWorkload(tree, phase, phase.comparesCode() ? exercise : null);
    }

    /** Returns what the manifests of a tree declare. */
    public static Capture declared(InstalledTree tree) {
        return new TreeWorkload(tree, PhaseDefinition.LIFECYCLE).declared();
    }

    @Override
    public Workload withDriver(Driver script) {
        return phase.equals(PhaseDefinition.OWN_DRIVER) ? new TreeWorkload(tree, phase, exercise, script) : this;
    }

    @Override
    public boolean returnsResult() {
        return driver != null;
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
        List<PlannedStep> steps = phase.stages().stream()
                .flatMap(stage -> steps(stage, toolchain).stream())
                .toList();
        // Nothing needs preparing when nothing is observed.
        return steps.stream().anyMatch(PlannedStep::observed) ? steps : List.of();
    }

    private List<PlannedStep> steps(PhaseDefinition.Stage stage, Toolchain toolchain) {
        return switch (stage) {
            case OBSERVED_SCRIPTS -> new ScriptPlan(tree).steps(toolchain, true);
            case PREPARING_SCRIPTS -> new ScriptPlan(tree).steps(toolchain, false);
            case OWN_SCRIPT -> List.of(OwnScriptPlan.step(driver, tree.subjectPackage(), toolchain));
            case MAIN_ENTRY_POINT -> ImportPlan.of(tree, toolchain);
            case CHANGED_CODE -> exerciseSteps(Objects.requireNonNull(exercise), toolchain);
        };
    }

    private List<PlannedStep> exerciseSteps(Exercise aimed, Toolchain toolchain) {
        List<PlannedStep> steps = new ArrayList<>();
        for (Persona persona : aimed.personas()) {
            for (PlannedStep script : new ScriptPlan(tree).steps(toolchain, true)) {
                if (script.observed() && script.step().directory().equals(directory(tree.subjectPackage()))) {
                    steps.add(new PlannedStep(
                            script.owner(),
                            new ExerciseStep(script.script(), persona.id(), false).script(),
                            script.text(),
                            true,
                            persona.applyTo(script.step())));
                }
            }
        }
        return aimed.steps(toolchain, Tools.require(toolchain, "node").path(), steps);
    }

    /** The driver's passes are bounded by work. The clock is only a safety net there, which a busy machine must not reach. */
    @Override
    public Limits limits(Limits ofPolicy) {
        boolean isDefault = ofPolicy.wallTime().equals(Limits.builder().build().wallTime());
        return exercise != null && isDefault
                ? ofPolicy.toBuilder().wallTime(Duration.ofMinutes(8)).build()
                : ofPolicy;
    }

    @Override
    public String variant() {
        return exercise == null ? "" : exercise.variant();
    }

    @Override
    public Map<String, Artifact> plannedArtifacts() {
        return exercise == null ? Map.of() : Map.of(CodeListing.ARTIFACT, Artifact.of(exercise.listing()));
    }

    @Override
    public Map<String, Artifact> explain(Evidence evidence) {
        return ExcerptWriter.write(evidence, new TreeSources(tree)::text)
                .map(excerpts -> Map.of(Evidence.SOURCE, Artifact.of(excerpts)))
                .orElse(Map.of());
    }

    @Override
    public Map<String, String> furtherDecoys() {
        return exercise == null ? Map.of() : exercise.decoys();
    }

    @Override
    public Map<String, String> traceableValues() {
        return exercise == null ? Map.of() : ForcedArguments.BY_ID;
    }

    @Override
    public List<Instrumentation> instrumentation() {
        return List.of(new NodeInstrumentation());
    }

    @Override
    public List<Input> inputs(Toolchain toolchain) {
        TreePackage direct = tree.dependents().stream().findFirst().orElse(tree.subjectPackage());
        List<Input> inputs = new ArrayList<>();
        Map<String, Object> project = Json.object(
                "name", "app", "version", "1.0.0", "dependencies", Map.of(installedName(direct), direct.version()));
        inputs.add(Input.file(WORK + "/package.json", Json.write(project), 0644));
        tree.extractAll();
        for (TreePackage installed : tree.packages().values()) {
            if (installed.origin() != Origin.BUNDLED) {
                inputs.add(Input.tree(directory(installed), installed.directory()));
            }
        }
        // A dependent that the subject needs in turn is in the tree already.
        tree.dependents().stream()
                .filter(dependent -> !tree.packages().containsKey(dependent.location()))
                .forEach(dependent -> inputs.add(Input.file(
                        directory(dependent) + "/package.json",
                        RegularFiles.read(
                                dependent.directory().resolve("package.json"),
                                MAX_MANIFEST_BYTES,
                                LinkOption.NOFOLLOW_LINKS),
                        0644)));
        inputs.addAll(new ScriptPlan(tree).inputs());
        // In both phases, or a script could tell the one in which it is not observed.
        inputs.addAll(ImportPlan.inputs());
        if (exercise != null) {
            inputs.addAll(exercise.inputs());
        }
        if (driver != null) {
            inputs.addAll(OwnScriptPlan.inputs(driver, tree.subjectPackage()));
        }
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
                .disputedEntries(installed.disputedEntries())
                .build();
    }
}
