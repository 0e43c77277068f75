package dev.behaviorlock.engine;

import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.report.RuleId;
import dev.behaviorlock.api.report.Waiver;
import dev.behaviorlock.common.json.Json;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What may run, where and within which limits, and how findings are judged. {@code docs/policy.md} describes its
 * file.
 */
public final class Policy {
    private static final List<String> MANIFEST_RULES =
            List.of("BL700", "BL701", "BL702", "BL704", "BL705", "BL706", "BL710");
    private static final Pattern PACKAGE_PATTERN = Pattern.compile("@?[\\w.*~/-]+(@[\\w.*+-]+)?");
    private static final long MAX_FILE_BYTES = 4 << 20;

    private final Mode mode;
    private final @Nullable String backend;
    private final @Nullable String runnerImage;
    private final Map<String, String> backendOptions;
    private final @Nullable List<Phase> namedPhases;
    private final List<Phase> phases;
    private final @Nullable Boolean sinkhole;
    private final Limits limits;
    private final ReviewLevel threshold;
    private final List<String> blockedPackages;
    private final List<RuleId> blockedRules;
    private final List<String> credentialLocations;
    private final List<String> persistenceLocations;
    private final List<String> secretVariables;
    private final List<Waiver> waivers;
    private final List<Decoy> decoys;
    private final @Nullable Driver driver;
    private final @Nullable LockSide lock;
    private final List<UnobservableVersion> unobservable;
    private final @Nullable Duration budget;
    private final List<String> ignoredLockfiles;

    private Policy(Builder builder) {
        this.mode = builder.mode;
        this.backend = builder.backend;
        this.runnerImage = builder.runnerImage;
        this.backendOptions = Collections.unmodifiableMap(new TreeMap<>(builder.backendOptions));
        this.driver = builder.driver;
        this.namedPhases = builder.phases == null ? null : List.copyOf(builder.phases);
        this.phases = phases(builder.phases, driver != null);
        this.decoys = List.copyOf(builder.decoys);
        this.sinkhole = builder.sinkhole;
        this.limits = builder.limits;
        this.threshold = builder.threshold;
        this.blockedPackages = List.copyOf(builder.blockedPackages);
        this.blockedRules = List.copyOf(builder.blockedRules);
        this.credentialLocations = List.copyOf(builder.credentialLocations);
        this.persistenceLocations = List.copyOf(builder.persistenceLocations);
        this.secretVariables = List.copyOf(builder.secretVariables);
        this.waivers = List.copyOf(builder.waivers);
        this.lock = builder.lock;
        this.unobservable = List.copyOf(builder.unobservable);
        this.budget = builder.budget;
        this.ignoredLockfiles = List.copyOf(builder.ignoredLockfiles);
        if (phases.isEmpty()
                || phases.stream().anyMatch(phase -> PhaseDefinition.find(phase).isEmpty())
                || Set.copyOf(phases).size() != phases.size()) {
            throw new IllegalArgumentException(
                    "the phases are one or more of " + PhaseDefinition.names() + ", each once; not " + phases);
        }
        if (!backendOptions.isEmpty() && backend == null && runnerImage == null) {
            throw new IllegalArgumentException(
                    "the options " + backendOptions.keySet() + " belong to one backend, and none is named");
        }
        if (decoys.stream().map(Decoy::name).distinct().count() != decoys.size()) {
            throw new IllegalArgumentException("a decoy is named twice in " + decoys);
        }
        for (String pattern : blockedPackages) {
            if (!PACKAGE_PATTERN.matcher(pattern).matches()) {
                throw new IllegalArgumentException("'" + pattern
                        + "' must be a name or name@version, in which * matches anything; ranges are not read");
            }
        }
        for (RuleId rule : blockedRules) {
            if (!MANIFEST_RULES.contains(rule.id())) {
                throw new IllegalArgumentException(
                        rule + " cannot block a run, since it is not known before one. These can: "
                                + String.join(", ", MANIFEST_RULES));
            }
        }
    }

    private static List<Phase> phases(@Nullable List<Phase> chosen, boolean hasDriver) {
        Phase driven = PhaseDefinition.OWN_DRIVER.phase();
        if (chosen == null) {
            return hasDriver ? List.of(driven) : PhaseDefinition.DEEP;
        }
        if (chosen.contains(driven) && !hasDriver) {
            throw new IllegalArgumentException(
                    "the phase " + driven + " needs a script; give one with --driver, or Policy.Builder.driver");
        }
        return hasDriver && !chosen.contains(driven)
                ? Stream.concat(chosen.stream(), Stream.of(driven)).toList()
                : List.copyOf(chosen);
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns whether package code is run. */
    public Mode mode() {
        return mode;
    }

    /** Returns the id of the one backend to use; without it, the usable one of the highest priority is. */
    public Optional<String> backend() {
        return Optional.ofNullable(backend);
    }

    /** Returns the image for a backend that uses one. Without a backend, it chooses {@code docker}. */
    public Optional<String> runnerImage() {
        return Optional.ofNullable(runnerImage);
    }

    /** Returns the options for the backend that is named, such as {@code accel} for {@code vm}. It refuses those it does not know. */
    public Map<String, String> backendOptions() {
        return backendOptions;
    }

    /** Returns the phases that a diff or a review observes; by default lifecycle and exercise. */
    public List<Phase> phases() {
        return phases;
    }

    /** Returns whether phases or a driver were given, so that the default phases do not apply. */
    public boolean namesPhases() {
        return namedPhases != null || driver != null;
    }

    /**
     * Returns whether the sandbox's traffic meets inert responders instead of no network. Unless it was set, that is so
     * with the default phases, and not with {@linkplain #namesPhases() named} ones.
     */
    public boolean sinkhole() {
        return sinkhole != null ? sinkhole : !namesPhases();
    }

    /** Returns the limits of each run. */
    public Limits limits() {
        return limits;
    }

    /** Returns the level from which the command line exits with 1. */
    public ReviewLevel threshold() {
        return threshold;
    }

    /**
     * Returns the packages that never run: {@code name} or {@code name@version}, where {@code *} matches anything.
     */
    public List<String> blockedPackages() {
        return blockedPackages;
    }

    /** Returns the manifest rules whose findings keep a tree from running, unless they are waived. */
    public List<RuleId> blockedRules() {
        return blockedRules;
    }

    /** Returns path patterns that count as credential locations beside the standard ones. */
    public List<String> credentialLocations() {
        return credentialLocations;
    }

    /** Returns path patterns that count as persistence locations beside the standard ones. */
    public List<String> persistenceLocations() {
        return persistenceLocations;
    }

    /** Returns variable names that count as secret beside the standard ones. */
    public List<String> secretVariables() {
        return secretVariables;
    }

    /** Returns the accepted findings. */
    public List<Waiver> waivers() {
        return waivers;
    }

    /** Returns the secrets that are planted beside the standard decoys. One of the same name replaces a standard one. */
    public List<Decoy> decoys() {
        return decoys;
    }

    /** Returns the caller's script. It is run as one more phase, or as the only one if no phases were set. */
    public Optional<Driver> driver() {
        return Optional.ofNullable(driver);
    }

    /** Returns whose {@code behaviorlock.lock} accepts the findings of a review; without it, none does. */
    public Optional<LockSide> lock() {
        return Optional.ofNullable(lock);
    }

    /** Returns the versions whose failure to be observed leaves a review complete. */
    public List<UnobservableVersion> unobservable() {
        return unobservable;
    }

    /** Returns the time after which a review, lock or check ends with an incomplete report of what was done. */
    public Optional<Duration> budget() {
        return Optional.ofNullable(budget);
    }

    /** Returns path patterns of lockfiles that a review of all lockfiles names and leaves out, such as test data. */
    public List<String> ignoredLockfiles() {
        return ignoredLockfiles;
    }

    /** Returns the policy that applies when none is given. */
    public static Policy standard() {
        return builder().build();
    }

    /**
     * Reads a policy file.
     *
     * @throws dev.behaviorlock.api.BehaviorLockException naming the line of the first mistake
     */
    public static Policy read(Path file) {
        return PolicyReader.read(Json.read(file, MAX_FILE_BYTES));
    }

    /** Reads the content of a policy file, as {@link #read} does. Errors call it by the given name. */
    public static Policy parse(byte[] content, String name) {
        return PolicyReader.read(Json.read(content, name));
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        Builder builder = builder();
        builder.phases = namedPhases;
        builder.sinkhole = sinkhole;
        return builder.mode(mode)
                .backend(backend)
                .runnerImage(runnerImage)
                .backendOptions(backendOptions)
                .limits(limits)
                .threshold(threshold)
                .blockedPackages(blockedPackages)
                .blockedRules(blockedRules)
                .credentialLocations(credentialLocations)
                .persistenceLocations(persistenceLocations)
                .secretVariables(secretVariables)
                .waivers(waivers)
                .decoys(decoys)
                .driver(driver)
                .lock(lock)
                .unobservable(unobservable)
                .budget(budget)
                .ignoredLockfiles(ignoredLockfiles);
    }

    private List<?> values() {
        return Arrays.<Object>asList(
                mode,
                backend,
                runnerImage,
                backendOptions,
                phases,
                namesPhases(),
                sinkhole(),
                limits,
                threshold,
                blockedPackages,
                blockedRules,
                credentialLocations,
                persistenceLocations,
                secretVariables,
                waivers,
                decoys,
                driver,
                lock,
                unobservable,
                budget,
                ignoredLockfiles);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Policy that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    @Override
    public String toString() {
        return "Policy" + values();
    }

    /** Builds a {@link Policy}. */
    public static final class Builder {
        private Mode mode = Mode.ISOLATED;
        private @Nullable String backend;
        private @Nullable String runnerImage;
        private Map<String, String> backendOptions = Map.of();
        private @Nullable List<Phase> phases;
        private List<Decoy> decoys = List.of();
        private @Nullable Driver driver;
        private @Nullable Boolean sinkhole;
        private Limits limits = Limits.builder().build();
        private ReviewLevel threshold = ReviewLevel.HIGH;
        private List<String> blockedPackages = List.of();
        private List<RuleId> blockedRules = List.of();
        private List<String> credentialLocations = List.of();
        private List<String> persistenceLocations = List.of();
        private List<String> secretVariables = List.of();
        private List<Waiver> waivers = List.of();
        private @Nullable LockSide lock;
        private List<UnobservableVersion> unobservable = List.of();
        private @Nullable Duration budget;
        private List<String> ignoredLockfiles = List.of();

        private Builder() {}

        /** Sets {@link Policy#mode()}. */
        public Builder mode(Mode mode) {
            this.mode = mode;
            return this;
        }

        /** Sets {@link Policy#backend()}. */
        public Builder backend(@Nullable String backend) {
            this.backend = backend;
            return this;
        }

        /** Sets {@link Policy#runnerImage()}. */
        public Builder runnerImage(@Nullable String runnerImage) {
            this.runnerImage = runnerImage;
            return this;
        }

        /** Sets {@link Policy#backendOptions()}. */
        public Builder backendOptions(Map<String, String> backendOptions) {
            this.backendOptions = backendOptions;
            return this;
        }

        /** Sets {@link Policy#phases()}. */
        public Builder phases(List<Phase> phases) {
            this.phases = phases;
            return this;
        }

        /** Sets {@link Policy#sinkhole()}. */
        public Builder sinkhole(boolean sinkhole) {
            this.sinkhole = sinkhole;
            return this;
        }

        /** Sets {@link Policy#limits()}. */
        public Builder limits(Limits limits) {
            this.limits = limits;
            return this;
        }

        /** Sets {@link Policy#threshold()}. */
        public Builder threshold(ReviewLevel threshold) {
            this.threshold = threshold;
            return this;
        }

        /** Sets {@link Policy#blockedPackages()}. */
        public Builder blockedPackages(List<String> blockedPackages) {
            this.blockedPackages = blockedPackages;
            return this;
        }

        /** Sets {@link Policy#blockedRules()}. */
        public Builder blockedRules(List<RuleId> blockedRules) {
            this.blockedRules = blockedRules;
            return this;
        }

        /** Sets {@link Policy#credentialLocations()}. */
        public Builder credentialLocations(List<String> credentialLocations) {
            this.credentialLocations = credentialLocations;
            return this;
        }

        /** Sets {@link Policy#persistenceLocations()}. */
        public Builder persistenceLocations(List<String> persistenceLocations) {
            this.persistenceLocations = persistenceLocations;
            return this;
        }

        /** Sets {@link Policy#secretVariables()}. */
        public Builder secretVariables(List<String> secretVariables) {
            this.secretVariables = secretVariables;
            return this;
        }

        /** Sets {@link Policy#waivers()}. */
        public Builder waivers(List<Waiver> waivers) {
            this.waivers = waivers;
            return this;
        }

        /** Sets {@link Policy#decoys()}. */
        public Builder decoys(List<Decoy> decoys) {
            this.decoys = decoys;
            return this;
        }

        /** Sets {@link Policy#driver()}. */
        public Builder driver(@Nullable Driver driver) {
            this.driver = driver;
            return this;
        }

        /** Sets {@link Policy#lock()}. */
        public Builder lock(@Nullable LockSide lock) {
            this.lock = lock;
            return this;
        }

        /** Sets {@link Policy#unobservable()}. */
        public Builder unobservable(List<UnobservableVersion> unobservable) {
            this.unobservable = unobservable;
            return this;
        }

        /** Sets {@link Policy#budget()}. */
        public Builder budget(@Nullable Duration budget) {
            this.budget = budget;
            return this;
        }

        /** Sets {@link Policy#ignoredLockfiles()}. */
        public Builder ignoredLockfiles(List<String> ignoredLockfiles) {
            this.ignoredLockfiles = ignoredLockfiles;
            return this;
        }

        /** Returns the policy, or throws {@link IllegalArgumentException} for a wrong phase, blocked package or blocked rule, or options without a backend. */
        public Policy build() {
            return new Policy(this);
        }
    }
}
