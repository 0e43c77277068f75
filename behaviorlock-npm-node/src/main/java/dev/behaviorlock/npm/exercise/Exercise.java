package dev.behaviorlock.npm.exercise;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.api.isolation.Step;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.phase.ExerciseStep;
import dev.behaviorlock.engine.run.PlannedStep;
import dev.behaviorlock.engine.run.Workload;
import dev.behaviorlock.npm.code.CodeDiffer;
import dev.behaviorlock.npm.install.TreePackage;
import dev.behaviorlock.trace.code.CodeListing;
import dev.behaviorlock.trace.code.Rows;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The exercise of one version of a package: its code diff, and the steps and files that follow from it. */
public final class Exercise {
    /** The fields of a manifest that decide which code runs. */
    private static final List<String> DECISIVE = List.of(
            "main",
            "module",
            "browser",
            "exports",
            "imports",
            "bin",
            "type",
            "dependencies",
            "optionalDependencies",
            "peerDependencies");

    private final CodeDiffer differ;
    private final TreePackage subject;
    private final @Nullable TreePackage other;
    private final Role role;
    private @Nullable Planned planned;

    private record Planned(String artifact, CodeListing listing, List<Persona> personas, List<DriverPlan> plans) {}

    /** Which version of an update is exercised, and how much of it. */
    public enum Role {
        /** What the new version has changed. */
        NEW,
        /** All of a new version whose old one cannot be had. Its steps are those of an update, not of a new package. */
        NEW_WITHOUT_OLD,
        /** The old version's entry points, commands and changed files, without a call or a persona. */
        LOADS_OF_OLD,
        /** The code that those changes replace. */
        OLD,
        /** All of the old version. A new function may ask a host that it asks only in functions that did not change. */
        ALL_OF_OLD;

        /** Returns whether the version in this role is the old one. */
        public boolean isOld() {
            return this != NEW && this != NEW_WITHOUT_OLD;
        }
    }

    /** Only the new version can do without another version, and then all its code counts as changed. */
    public Exercise(CodeDiffer differ, TreePackage subject, @Nullable TreePackage other, Role role) {
        this.differ = differ;
        this.subject = subject;
        this.other = other;
        this.role = role;
    }

    /** Nothing is compared until it is needed, which is after the gate. */
    private synchronized Planned planned() {
        if (planned == null) {
            boolean old = role.isOld();
            String side =
                    old ? CodeListing.OLD : other == null && role == Role.NEW ? CodeListing.ONLY : CodeListing.NEW;
            String artifact = new String(differ.list(subject, other, role == Role.ALL_OF_OLD), StandardCharsets.UTF_8)
                    + Rows.line(List.of(CodeListing.SIDE, side));
            CodeListing listing = new CodeListing(artifact.getBytes(StandardCharsets.UTF_8));
            TreePackage newer = old ? Objects.requireNonNull(other) : subject;
            CodeListing ofNewer = old ? new CodeListing(differ.list(newer, subject, false)) : listing;
            List<Persona> personas = Stream.concat(
                            Persona.askedIn(ofNewer).stream(), Persona.askedBy(newer.manifest()).stream())
                    .filter(persona -> role != Role.LOADS_OF_OLD)
                    .distinct()
                    .sorted()
                    .toList();
            Aim aim = new Aim(listing, ofNewer);
            List<DriverPlan> plans = role == Role.LOADS_OF_OLD ? aim.loadsAlone() : aim.plans(personas);
            planned = new Planned(artifact, listing, personas, changesWhatRuns(listing) ? plans : List.of());
        }
        return planned;
    }

    private boolean changesWhatRuns(CodeListing listing) {
        TreePackage counterpart = other;
        return counterpart == null
                || listing.units().stream().anyMatch(unit -> !unit.status().equals("same"))
                || listing.files().stream()
                        .anyMatch(file -> !file.change().equals("same")
                                && !file.path().equals("package.json")
                                && !isOnlyRead(file))
                || DECISIVE.stream()
                        .anyMatch(field -> !Objects.equals(
                                subject.manifest().fields().get(field),
                                counterpart.manifest().fields().get(field)));
    }

    private static boolean isOnlyRead(CodeListing.ListedFile file) {
        return file.role().equals("types")
                || file.role().equals("source-map")
                || (file.kind().equals("other")
                        && !file.isReached()
                        && file.path().matches("(?i).*\\.md|licen[sc]e(\\.txt)?"));
    }

    /** Returns the code diff as evidence. */
    public byte[] listing() {
        return planned().artifact().getBytes(StandardCharsets.UTF_8);
    }

    /** Returns what, beside the tree, decides this run. */
    public String variant() {
        return Digest.of(listing()) + " " + planned().personas() + " "
                + planned().plans().stream().map(DriverPlan::text).toList();
    }

    /** Returns the personas under which the package's own install scripts are run again. */
    public List<Persona> personas() {
        return planned().personas().stream().filter(Persona::isMachine).toList();
    }

    /** Returns the shapes of the decoys that its personas need, by id. */
    public Map<String, String> decoys() {
        return opensPage() ? BrowserPage.DECOYS : Map.of();
    }

    private boolean opensPage() {
        return planned().plans().stream().anyMatch(plan -> plan.persona() == Persona.BROWSER);
    }

    /** Returns the driver's steps. There are none when no code changed. */
    public List<PlannedStep> steps(Toolchain toolchain, String sh, String node) {
        List<PlannedStep> steps = new ArrayList<>();
        for (DriverPlan plan : planned().plans()) {
            Step step = ExerciseDriver.step(toolchain, sh, node, planFile(steps.size()));
            Persona persona = plan.persona();
            steps.add(new PlannedStep(
                    subject.name(), plan.script(), plan.text(), true, persona == null ? step : persona.applyTo(step)));
        }
        return steps;
    }

    /** Returns the driver and its plans. The steps share a part of the run's time, so that they end by themselves. */
    public List<Input> inputs(Duration wallTime) {
        List<Input> inputs = new ArrayList<>(ExerciseDriver.files());
        if (opensPage()) {
            inputs.addAll(BrowserPage.files());
        }
        List<DriverPlan> plans = planned().plans();
        String root = Workload.WORK + "/" + subject.location() + "/";
        for (int i = 0; i < plans.size(); i++) {
            DriverPlan plan = plans.get(i);
            boolean chief = plan.persona() == null
                    && (plan.task().equals(ExerciseStep.EVERYTHING)
                            || plan.task().equals(ExerciseStep.CALL));
            Duration time = wallTime.dividedBy(3L * (chief ? 1 : Math.max(1, plans.size() - 1)));
            inputs.add(Input.file(planFile(i), plan.json(planned().listing(), root, time), 0444));
        }
        return inputs;
    }

    private static String planFile(int index) {
        return ExerciseDriver.DIRECTORY + "plan-" + index + ".json";
    }
}
