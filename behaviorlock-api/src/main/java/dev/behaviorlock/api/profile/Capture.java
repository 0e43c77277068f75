package dev.behaviorlock.api.profile;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.isolation.Denial;
import dev.behaviorlock.api.isolation.EnforcementReport;
import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.isolation.Toolchain;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The facts of one capture that its trace cannot give: what was run, where, under what, and how it ended. */
public final class Capture {
    private final Subject subject;
    private final Phase phase;
    private final Provenance provenance;
    private final int observationVersion;
    private final String network;
    private final @Nullable Toolchain toolchain;
    private final @Nullable Limits limits;
    private final @Nullable EnforcementReport enforcement;
    private final RunOutcome outcome;
    private final String outcomeDetail;
    private final @Nullable String home;
    private final @Nullable String work;
    private final List<InstalledPackage> packages;
    private final Map<String, String> symlinks;
    private final List<StepRecord> steps;
    private final List<Long> survivors;
    private final List<Denial> denials;
    private final List<Notice> gaps;
    private final SortedMap<String, Digest> experiment;

    private Capture(Builder builder) {
        this.subject = Objects.requireNonNull(builder.subject, "subject");
        this.phase = Objects.requireNonNull(builder.phase, "phase");
        this.provenance = Objects.requireNonNull(builder.provenance, "provenance");
        this.observationVersion = builder.observationVersion;
        this.network = builder.network;
        this.toolchain = builder.toolchain;
        this.limits = builder.limits;
        this.enforcement = builder.enforcement;
        this.outcome = builder.outcome;
        this.outcomeDetail = builder.outcomeDetail;
        this.home = builder.home;
        this.work = builder.work;
        this.packages = List.copyOf(builder.packages);
        this.symlinks = Collections.unmodifiableMap(new TreeMap<>(builder.symlinks));
        this.steps = List.copyOf(builder.steps);
        this.survivors = List.copyOf(builder.survivors);
        this.denials = List.copyOf(builder.denials);
        this.gaps = List.copyOf(builder.gaps);
        this.experiment = Collections.unmodifiableSortedMap(new TreeMap<>(builder.experiment));
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns what was observed. */
    public Subject subject() {
        return subject;
    }

    /** Returns what was run. */
    public Phase phase() {
        return phase;
    }

    /** Returns where the evidence came from. */
    public Provenance provenance() {
        return provenance;
    }

    /** Returns the version of the sandbox's layout, environment and decoys. */
    public int observationVersion() {
        return observationVersion;
    }

    /** Returns the network mode: {@code none}, {@code sinkhole} or {@code unknown}. */
    public String network() {
        return network;
    }

    /**
     * Returns the digests of what the caller brought to the run, by name: {@code driver.js} or {@code driver.mjs}, and
     * {@code decoys}. Profiles that differ in them are not comparable.
     */
    public Map<String, Digest> experiment() {
        return experiment;
    }

    /** Returns the backend and the programs that it offered. */
    public Optional<Toolchain> toolchain() {
        return Optional.ofNullable(toolchain);
    }

    /** Returns the limits of the run. */
    public Optional<Limits> limits() {
        return Optional.ofNullable(limits);
    }

    /** Returns what the backend enforced. */
    public Optional<EnforcementReport> enforcement() {
        return Optional.ofNullable(enforcement);
    }

    /** Returns how the run ended. */
    public RunOutcome outcome() {
        return outcome;
    }

    /** Returns the cause of any outcome other than completed. */
    public String outcomeDetail() {
        return outcomeDetail;
    }

    /** Returns the directory that targets write as {@code $HOME}. */
    public Optional<String> home() {
        return Optional.ofNullable(home);
    }

    /** Returns the project directory, which targets write as {@code $WORK}. */
    public Optional<String> work() {
        return Optional.ofNullable(work);
    }

    /** Returns every package in the tree. */
    public List<InstalledPackage> packages() {
        return packages;
    }

    /** Returns the text of each symbolic link that existed at the start, by absolute path. */
    public Map<String, String> symlinks() {
        return symlinks;
    }

    /** Returns the planned steps in order; none for a supplied trace. */
    public List<StepRecord> steps() {
        return steps;
    }

    /** Returns the processes that were still running when observation ended. */
    public List<Long> survivors() {
        return survivors;
    }

    /** Returns the operations that the backend refused. */
    public List<Denial> denials() {
        return denials;
    }

    /** Returns a sentence for each part of the subject that was not observed. */
    public List<Notice> gaps() {
        return gaps;
    }

    /**
     * Returns whether this is an import phase that found nothing to load, which its unobserved step {@code find} tells by
     * the exit code 3. Its steps then neither succeeded nor failed.
     */
    public boolean lacksEntryPoint() {
        return phase.equals(Phase.IMPORT)
                && steps.stream()
                        .anyMatch(step -> !step.observed()
                                && step.script().equals("find")
                                && step.exitCode().equals(Optional.of(3)));
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return builder()
                .subject(subject)
                .phase(phase)
                .provenance(provenance)
                .observationVersion(observationVersion)
                .network(network)
                .toolchain(toolchain)
                .limits(limits)
                .enforcement(enforcement)
                .outcome(outcome)
                .outcomeDetail(outcomeDetail)
                .home(home)
                .work(work)
                .packages(packages)
                .symlinks(symlinks)
                .steps(steps)
                .survivors(survivors)
                .denials(denials)
                .gaps(gaps)
                .experiment(experiment);
    }

    private List<?> values() {
        return Arrays.<Object>asList(
                subject,
                phase,
                provenance,
                observationVersion,
                network,
                toolchain,
                limits,
                enforcement,
                outcome,
                outcomeDetail,
                home,
                work,
                packages,
                symlinks,
                steps,
                survivors,
                denials,
                gaps,
                experiment);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Capture that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "Capture" + values();
    }

    /** Builds a {@link Capture}. */
    public static final class Builder {
        private @Nullable Subject subject;
        private @Nullable Phase phase;
        private @Nullable Provenance provenance;
        private int observationVersion = 1;
        private String network = "none";
        private @Nullable Toolchain toolchain;
        private @Nullable Limits limits;
        private @Nullable EnforcementReport enforcement;
        private RunOutcome outcome = RunOutcome.COMPLETED;
        private String outcomeDetail = "";
        private @Nullable String home;
        private @Nullable String work;
        private List<InstalledPackage> packages = List.of();
        private Map<String, String> symlinks = Map.of();
        private List<StepRecord> steps = List.of();
        private List<Long> survivors = List.of();
        private List<Denial> denials = List.of();
        private List<Notice> gaps = List.of();
        private Map<String, Digest> experiment = Map.of();

        private Builder() {}

        /** Sets {@link Capture#subject()}. Required. */
        public Builder subject(Subject subject) {
            this.subject = subject;
            return this;
        }

        /** Sets {@link Capture#phase()}. Required. */
        public Builder phase(Phase phase) {
            this.phase = phase;
            return this;
        }

        /** Sets {@link Capture#provenance()}. Required. */
        public Builder provenance(Provenance provenance) {
            this.provenance = provenance;
            return this;
        }

        /** Sets {@link Capture#observationVersion()}. */
        public Builder observationVersion(int observationVersion) {
            this.observationVersion = observationVersion;
            return this;
        }

        /** Sets {@link Capture#network()}. */
        public Builder network(String network) {
            this.network = network;
            return this;
        }

        /** Sets {@link Capture#toolchain()}. */
        public Builder toolchain(@Nullable Toolchain toolchain) {
            this.toolchain = toolchain;
            return this;
        }

        /** Sets {@link Capture#limits()}. */
        public Builder limits(@Nullable Limits limits) {
            this.limits = limits;
            return this;
        }

        /** Sets {@link Capture#enforcement()}. */
        public Builder enforcement(@Nullable EnforcementReport enforcement) {
            this.enforcement = enforcement;
            return this;
        }

        /** Sets {@link Capture#outcome()}. */
        public Builder outcome(RunOutcome outcome) {
            this.outcome = outcome;
            return this;
        }

        /** Sets {@link Capture#outcomeDetail()}. */
        public Builder outcomeDetail(String outcomeDetail) {
            this.outcomeDetail = outcomeDetail;
            return this;
        }

        /** Sets {@link Capture#home()}. */
        public Builder home(@Nullable String home) {
            this.home = home;
            return this;
        }

        /** Sets {@link Capture#work()}. */
        public Builder work(@Nullable String work) {
            this.work = work;
            return this;
        }

        /** Sets {@link Capture#packages()}. */
        public Builder packages(List<InstalledPackage> packages) {
            this.packages = packages;
            return this;
        }

        /** Sets {@link Capture#symlinks()}. */
        public Builder symlinks(Map<String, String> symlinks) {
            this.symlinks = symlinks;
            return this;
        }

        /** Sets {@link Capture#steps()}. */
        public Builder steps(List<StepRecord> steps) {
            this.steps = steps;
            return this;
        }

        /** Sets {@link Capture#survivors()}. */
        public Builder survivors(List<Long> survivors) {
            this.survivors = survivors;
            return this;
        }

        /** Sets {@link Capture#denials()}. */
        public Builder denials(List<Denial> denials) {
            this.denials = denials;
            return this;
        }

        /** Sets {@link Capture#experiment()}. */
        public Builder experiment(Map<String, Digest> experiment) {
            this.experiment = experiment;
            return this;
        }

        /** Sets {@link Capture#gaps()}. */
        public Builder gaps(List<Notice> gaps) {
            this.gaps = gaps;
            return this;
        }

        /** Returns the immutable value. */
        public Capture build() {
            return new Capture(this);
        }
    }
}
