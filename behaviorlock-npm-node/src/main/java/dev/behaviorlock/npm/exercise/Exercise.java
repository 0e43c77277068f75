package dev.behaviorlock.npm.exercise;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.api.isolation.Step;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.text.TabSeparated;
import dev.behaviorlock.common.files.FileException;
import dev.behaviorlock.common.files.FileNames;
import dev.behaviorlock.engine.run.PlannedStep;
import dev.behaviorlock.engine.run.Workload;
import dev.behaviorlock.npm.code.CodeDiffer;
import dev.behaviorlock.npm.code.Extent;
import dev.behaviorlock.npm.install.TreePackage;
import dev.behaviorlock.trace.code.CodeListing;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The exercise of one version of a package: its code diff, and the steps and files that follow from it. */
public final class Exercise {
    private final CodeDiffer differ;
    private final TreePackage subject;
    private final @Nullable TreePackage other;
    private final Role role;
    private final @Nullable Origins origins;
    private @Nullable Planned planned;

    private record Planned(
            String artifact,
            CodeListing listing,
            String work,
            List<Persona> personas,
            List<DriverPlan> plans,
            Optional<ResultStep> results) {}

    /** Which version of an update is exercised, and how much of it. */
    public enum Role {
        /** What the new version has changed. */
        NEW,
        /** All of a new version whose old one cannot be had. Its steps are those of an update, not of a new package. */
        NEW_WITHOUT_OLD,
        /** The old version's counterparts of some {@link Origins}, and then what it has in place of the changes. */
        OLD,
        /** All of the old version, or its steps that some origins name. A new function may ask a host that it asks only in functions that did not change. */
        ALL_OF_OLD;

        /** Returns whether the version in this role is the old one. */
        public boolean isOld() {
            return this != NEW && this != NEW_WITHOUT_OLD;
        }
    }

    /** Only the new version can do without another version, and then all its code counts as changed. */
    public Exercise(
            CodeDiffer differ, TreePackage subject, @Nullable TreePackage other, Role role, @Nullable Origins origins) {
        this.differ = differ;
        this.subject = subject;
        this.other = other;
        this.role = role;
        this.origins = origins;
    }

    /** Nothing is compared until it is needed, which is after the gate. */
    private synchronized Planned planned() {
        if (planned == null) {
            boolean old = role.isOld();
            String side =
                    old ? CodeListing.OLD : other == null && role == Role.NEW ? CodeListing.ONLY : CodeListing.NEW;
            Extent whole = old ? Extent.ALL : Extent.CHANGES;
            CodeDiffer.CodeDiff diff = differ.diff(
                    subject, other, role == Role.OLD && origins != null ? new Extent(false, origins.places()) : whole);
            String artifact = diff.listing() + TabSeparated.line(List.of(CodeListing.SIDE, side));
            CodeListing listing = new CodeListing(artifact.getBytes(StandardCharsets.UTF_8));
            TreePackage newer = old ? Objects.requireNonNull(other) : subject;
            CodeListing ofNewer = old
                    ? new CodeListing(differ.diff(newer, subject, Extent.CHANGES)
                            .listing()
                            .getBytes(StandardCharsets.UTF_8))
                    : listing;
            List<Persona> personas = Stream.concat(
                            Persona.askedIn(ofNewer).stream(), Persona.askedBy(newer.manifest()).stream())
                    .filter(persona -> origins == null || origins.include(persona))
                    .distinct()
                    .sorted()
                    .toList();
            List<DriverPlan> plans = new StepPlanner(listing, role == Role.OLD)
                    .plans(personas).stream()
                            .filter(plan -> origins == null || origins.include(plan))
                            .toList();
            Optional<ResultStep> results =
                    old || other == null ? Optional.empty() : ResultStep.plan(subject, other, listing);
            planned = new Planned(artifact, listing, diff.work(), personas, plans, results);
        }
        return planned;
    }

    /** Returns the code diff as evidence. */
    public byte[] listing() {
        return planned().artifact().getBytes(StandardCharsets.UTF_8);
    }

    /** Returns what, beside the tree, decides this run. */
    public String variant() {
        return Digest.of(listing()) + " " + planned().personas() + " "
                + planned().results().map(step -> step.old().integrity() + " ").orElse("")
                + planned().plans().stream()
                        .map(plan -> plan.script() + " " + plan.pass() + " " + plan.text() + " "
                                + plan.files().size())
                        .toList();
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

    /**
     * Returns the driver's steps.
     *
     * @param scripts the install scripts under their personas, which run while the files are still as published
     */
    public List<PlannedStep> steps(Toolchain toolchain, String node, List<PlannedStep> scripts) {
        List<PlannedStep> published = new ArrayList<>();
        List<PlannedStep> onCopies = new ArrayList<>();
        List<DriverPlan> plans = planned().plans();
        // Both versions must find the same files in each step, whatever they did under another persona.
        String keep = plans.stream().anyMatch(plan -> plan.persona() != null) ? "keep" : "";
        for (int i = 0; i < plans.size(); i++) {
            DriverPlan plan = plans.get(i);
            boolean isPublished = plan.pass() == DriverPlan.Pass.PUBLISHED;
            List<PlannedStep> steps = isPublished ? published : onCopies;
            if (!isPublished && steps.isEmpty()) {
                Step step = ExerciseDriver.prepare(toolchain, node, root(), keep);
                steps.add(new PlannedStep(subject.name(), "rewrite", "place the rewritten copies", false, step));
            } else if (!isPublished && !keep.isEmpty()) {
                Step step = ExerciseDriver.prepare(toolchain, node);
                steps.add(new PlannedStep(subject.name(), "restore", "put back the user's files", false, step));
            }
            Step step = ExerciseDriver.step(toolchain, node, plan, planFile(i));
            steps.add(new PlannedStep(subject.name(), plan.script(), plan.text(), true, step));
        }
        planned().results().ifPresent(results -> onCopies.add(results.step(toolchain, node)));
        return Stream.of(published, scripts, onCopies).flatMap(List::stream).toList();
    }

    /** Returns the driver, its plans, and the published files from which the copies are made. */
    public List<Input> inputs() {
        List<Input> inputs = new ArrayList<>(ExerciseDriver.files());
        if (opensPage()) {
            inputs.addAll(BrowserPage.files());
        }
        CodeListing listing = planned().listing();
        List<DriverPlan> plans = planned().plans();
        boolean additionsApart = plans.stream().anyMatch(DriverPlan::isForAdditions);
        for (int i = 0; i < plans.size(); i++) {
            inputs.add(Input.file(planFile(i), plans.get(i).json(root(), other != null, additionsApart), 0444));
        }
        inputs.add(Input.file(
                ExerciseDriver.DIRECTORY + "work.json", planned().work().getBytes(StandardCharsets.UTF_8), 0444));
        for (int i = 0; i < listing.copies().size(); i++) {
            Path file = FileNames.resolve(subject.directory(), listing.copies().get(i));
            try {
                inputs.add(Input.file(ExerciseDriver.DIRECTORY + "published/" + i, Files.readAllBytes(file), 0444));
            } catch (IOException e) {
                throw FileException.of("read", file, e);
            }
        }
        planned().results().ifPresent(results -> inputs.addAll(results.inputs(root())));
        return inputs;
    }

    private String root() {
        return Workload.WORK + "/" + subject.location() + "/";
    }

    private static String planFile(int index) {
        return ExerciseDriver.DIRECTORY + "plan-" + index + ".json";
    }
}
