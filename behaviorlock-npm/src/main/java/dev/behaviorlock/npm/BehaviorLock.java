package dev.behaviorlock.npm;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.isolation.Availability;
import dev.behaviorlock.api.isolation.IsolatedRunner;
import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.release.Libraries;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.common.files.AtomicFile;
import dev.behaviorlock.common.files.LocalPaths;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.engine.Program;
import dev.behaviorlock.engine.ProgressEvent;
import dev.behaviorlock.engine.ProgressListener;
import dev.behaviorlock.engine.cache.ObservationCache;
import dev.behaviorlock.engine.policy.PhaseChoice;
import dev.behaviorlock.engine.program.CommandWorkload;
import dev.behaviorlock.engine.run.Engine;
import dev.behaviorlock.engine.run.Observed;
import dev.behaviorlock.evidence.ProfileStore;
import dev.behaviorlock.evidence.StoredProfile;
import dev.behaviorlock.npm.acceptance.LockContent;
import dev.behaviorlock.npm.acceptance.ProjectLock;
import dev.behaviorlock.npm.artifact.ArtifactStore;
import dev.behaviorlock.npm.diff.PairDiff;
import dev.behaviorlock.npm.diff.PublishedDiff;
import dev.behaviorlock.npm.exercise.Exercise;
import dev.behaviorlock.npm.install.InstalledTree;
import dev.behaviorlock.npm.install.PackageRequest;
import dev.behaviorlock.npm.observe.PackageSession;
import dev.behaviorlock.npm.observe.Settings;
import dev.behaviorlock.npm.plan.TreeWorkload;
import dev.behaviorlock.npm.review.ProjectFiles;
import dev.behaviorlock.npm.update.UpdateReview;
import dev.behaviorlock.rules.Rule;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Observes npm packages and reports what a new version began doing. It is thread-safe and prints nothing.
 *
 * <p>Bad input, a failed download or verification, a blocked package and missing isolation are each a
 * {@link BehaviorLockException}, whose message names the cause and the next step. When the calling thread is interrupted, its sandboxes are stopped
 * and a {@link dev.behaviorlock.api.CancelledException} is thrown.
 *
 * <p>The {@code with} methods give cheap views for one call or a few. A view shares the instance's caches, backends and
 * {@linkplain Builder#maxSandboxes cap on sandboxes}, needs no closing, and works until the instance is closed.
 */
public final class BehaviorLock implements AutoCloseable {
    private final CallScope scope;
    private final Settings settings;
    private final boolean isView;

    private BehaviorLock(CallScope scope, boolean isView) {
        this.scope = scope;
        this.settings = scope.settings();
        this.isView = isView;
    }

    private BehaviorLock view(Settings other) {
        return new BehaviorLock(scope.with(other, scope.name(), scope.stop()), true);
    }

    /** Returns a builder with the standard policy, the user's npm configuration and the user's cache. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns a view whose calls follow another policy. */
    public BehaviorLock withPolicy(Policy policy) {
        return new BehaviorLock(scope.under(policy), true);
    }

    /** Returns a view whose calls tell this listener, and not the instance's. */
    public BehaviorLock withListener(ProgressListener listener) {
        return view(settings.telling(listener));
    }

    /**
     * Returns a view whose diffs, inspections, reviews, locks and checks end when the signal completes, as they do at the policy's {@linkplain
     * Policy#budget() budget}: with an incomplete report of what was done. An interrupt leaves no report.
     */
    public BehaviorLock withStopSignal(CompletionStage<?> signal) {
        return new BehaviorLock(scope.with(settings, scope.name(), signal), true);
    }

    /** Returns a view whose events carry this name as their {@link ProgressEvent#call()}. */
    public BehaviorLock withCallName(String name) {
        return new BehaviorLock(scope.with(settings, name, scope.stop()), true);
    }

    /**
     * Returns a view whose calls ask the registry for metadata again and resolve again, where they would use answers up to
     * ten minutes old. Tarballs and observations are found by digest, and are still reused.
     *
     * @throws IllegalStateException if this instance is offline
     */
    public BehaviorLock withFreshMetadata() {
        if (settings.offline()) {
            throw new IllegalStateException("an offline BehaviorLock cannot ask for fresh metadata");
        }
        return view(settings.forCall(settings.policy(), settings.listener(), true));
    }

    /**
     * Observes both versions in each phase of the policy, and compares them. A script that fails is a result. A run that
     * was cut short gives a report that is not {@linkplain Report#isComplete() complete}.
     */
    public Report diff(PackageRef older, PackageRef newer) {
        return diff(older, newer, null);
    }

    /**
     * Compares two versions, and leaves {@code baseline.profile.json} and {@code candidate.profile.json} with their evidence in a
     * directory, unless that is null. A second phase has its name in theirs, as in {@code candidate.import.profile.json}.
     */
    public Report diff(PackageRef older, PackageRef newer, @Nullable Path keep) {
        return scope.untilDeadline("diff", session -> PairDiff.run(session, older.request(), newer.request(), keep));
    }

    /** Observes one package in each phase of the policy. Everything that it and its dependencies do counts as added. */
    public Report inspect(PackageRef ref) {
        return inspect(ref, null);
    }

    /** Inspects a package, and leaves its profiles in a directory as {@link #diff(PackageRef, PackageRef, Path)} does. */
    public Report inspect(PackageRef ref, @Nullable Path keep) {
        return scope.untilDeadline("inspect", session -> PairDiff.run(session, null, ref.request(), keep));
    }

    /** Returns the release of a package that the registry tags as {@code latest}. */
    public PackageRef latest(String name) {
        String version = scope.inSession("latest", session -> session.source().latest(name));
        return PackageRef.registry(name, version);
    }

    /**
     * Compares a directory or tarball with the latest release of its name. Each file that it adds is a finding too, and a
     * high one if it looks like a credential. If the name has no release, everything counts as added.
     */
    public Report diffPublished(PackageRef local) {
        return diffPublished(local, null);
    }

    /** Compares with the latest release, and leaves the profiles as {@link #diff(PackageRef, PackageRef, Path)} does. */
    public Report diffPublished(PackageRef local, @Nullable Path keep) {
        return scope.untilDeadline("diff", session -> PublishedDiff.run(session, unpublished(local), keep));
    }

    private static PackageRequest unpublished(PackageRef local) {
        if (local.path().isEmpty()) {
            throw new BehaviorLockException(
                    local + " is published already. Give the directory or the .tgz that you are about to publish.");
        }
        return local.request();
    }

    /** Observes one version in one phase, and stores the profile with its evidence beside it. */
    public StoredProfile capture(PackageRef ref, Phase phase, Path profileFile) {
        return capture(ref, phase, profileFile, null);
    }

    /** Observes one version in one phase, and stores the profile with its trace at another path. */
    public StoredProfile capture(PackageRef ref, Phase phase, Path profileFile, @Nullable Path traceFile) {
        PhaseDefinition definition = PhaseDefinition.of(phase);
        Policy policy = PhaseChoice.named(List.of(phase.id()), false).asDefaultOf(settings.policy());
        Stream.of(profileFile, traceFile)
                .filter(Objects::nonNull)
                .forEach(output -> AtomicFile.requireReplaceable(LocalPaths.require(output)));
        return scope.under(policy).inSession("capture", current -> {
            InstalledTree tree = current.fetch(ref.request());
            Observed observation = current.observe(
                    TreeWorkload.of(tree, definition, current.exercise(tree, null, Exercise.Role.NEW, null)), null);
            try {
                return profiles().copy(observation.stored(), profileFile, traceFile);
            } finally {
                current.cache().release(observation.profileFile());
            }
        });
    }

    /**
     * Observes any program under the policy's limits, decoys and sinkhole, and stores the profile with its evidence beside it.
     * {@link #compare} takes two of them. A budget or a stop signal leaves an incomplete profile, or throws a {@link
     * dev.behaviorlock.api.CancelledException} if the program had not started.
     */
    public StoredProfile capture(Program program, Path profileFile) {
        AtomicFile.requireReplaceable(LocalPaths.require(profileFile));
        return scope.leasing("capture", own -> {
            try (ObservationCache cache = new ObservationCache(own.cache(), false)) {
                Observed observed = scope.engine()
                        .until(scope.deadline())
                        .observe(new CommandWorkload(program), null, cache, own.listener());
                return profiles().copy(observed.stored(), profileFile);
            }
        });
    }

    /** Returns the store that writes a profile for any evidence, such as a supplied trace, and verifies one on reading. */
    public ProfileStore profiles() {
        return Engine.store();
    }

    /** Compares two verified profiles under the policy. */
    public Report compare(StoredProfile baseline, StoredProfile candidate) {
        return Report.of(settings.comparer(settings.policy()).compare(baseline, candidate));
    }

    /**
     * Compares many pairs and appends a JSON line for each: {@code old}, {@code new}, {@code status} and then the report's
     * fields, or {@code error}. A pair that fails does not stop the rest. Under a policy that names no phases, a batch that
     * is resumed goes on in those of its output.
     */
    public BatchSummary batch(Batch batch) {
        return scope.call("batch", own -> {
            Function<Policy, PackageSession> sessions =
                    policy -> scope.under(policy).openSession(own.listener());
            return new BatchRun(batch, own, sessions).run();
        });
    }

    /** Returns every release of a package paired with the one before it, oldest first. Pre-releases are left out. */
    public List<VersionPair> history(String name) {
        List<String> releases = scope
                .inSession("history", session -> session.source().versions(name))
                .stream()
                .filter(version -> !version.split("\\+", -1)[0].contains("-"))
                .map(version -> name + "@" + version)
                .toList();
        return IntStream.range(1, releases.size())
                .mapToObj(i -> new VersionPair(releases.get(i - 1), releases.get(i)))
                .toList();
    }

    /**
     * Observes each new or changed package of a project, and each with an install script whose dependencies changed. A
     * package that fails makes the report incomplete, and loses no other's findings. The policy is this instance's: see
     * {@link DependencyUpdate#basePolicy()}. The only project {@code .npmrc} that is used is the base's.
     */
    public Report review(DependencyUpdate update) {
        return reviewOf(update).observe(null);
    }

    /** Reviews an update, and leaves in a new or empty directory all that {@link #replay} needs. */
    public Report review(DependencyUpdate update, Path keep) {
        LocalPaths.require(keep);
        return reviewOf(update).observe(keep);
    }

    /**
     * Verifies a kept review and makes its report again from the evidence, with no download and no sandbox.
     *
     * @throws BehaviorLockException if it is damaged, or was kept for another base or head
     */
    public Report replay(DependencyUpdate update, Path kept) {
        return reviewOf(update).replay(kept);
    }

    /**
     * Reviews an update, and adds the lines that accept its findings to the {@code behaviorlock.lock} on disk beside the head's
     * lockfile. Nothing is added unless the packages to accept were observed. A review heeds the lock under {@link Policy#lock()}.
     *
     * @param packages the names whose findings to accept; none stands for all
     * @return the review, with what the lock now accepts marked
     * @throws BehaviorLockException if a name is no part of the review
     */
    public Report accept(DependencyUpdate update, List<String> packages) {
        return accept(update, packages, null, "");
    }

    /** Accepts the findings of a kept review, which it verifies as {@link #replay} does. It needs no download and no sandbox. */
    public Report accept(DependencyUpdate update, List<String> packages, Path kept) {
        return accept(update, packages, kept, "");
    }

    /** Accepts the findings of a kept review or, where that is null, of a new one, and writes the reason beside each new line. */
    public Report accept(DependencyUpdate update, List<String> packages, @Nullable Path kept, String reason) {
        return reviewOf(update).accept(List.copyOf(packages), kept, reason);
    }

    private UpdateReview reviewOf(DependencyUpdate update) {
        return new UpdateReview(
                update.scope(),
                settings,
                (policy, trusted, work) -> scope.under(policy).inProject("review", trusted, work),
                scope.deadline());
    }

    /**
     * Observes all of a project's dependencies, and accepts what they do by writing {@code behaviorlock.lock} beside its
     * lockfile. The report has what was not accepted before; if it is incomplete, nothing was written.
     *
     * @param project the lockfile or its directory, whose {@code .npmrc} is trusted
     */
    public Report lock(Path project) {
        return projectLock(project).write();
    }

    /**
     * Observes all of a project's dependencies, and reports what they do beyond {@code behaviorlock.lock}. Every finding
     * in the report is of {@link dev.behaviorlock.api.report.ReviewLevel#MEDIUM} or above. Under a policy that names no
     * phases, it observes those of the lock.
     *
     * @param project the lockfile or its directory, whose {@code .npmrc} is trusted
     */
    public Report check(Path project) {
        return projectLock(project).check();
    }

    /**
     * Returns a project's approvals of install scripts. Nothing is read until one of its methods is called.
     *
     * @param project the lockfile or its directory, whose {@code .npmrc} is trusted
     */
    public ScriptApprovals approvals(Path project) {
        return new ScriptApprovals(scope, project);
    }

    private ProjectLock projectLock(Path path) {
        ProjectFiles files = ProjectFiles.onDisk(path, Path.of("").toAbsolutePath(), null);
        Function<PackageSession, Report> review =
                session -> UpdateReview.ofProject(session, scope.deadline()).wholeProject(files);
        return new ProjectLock(
                Objects.requireNonNull(files.directory()).resolve(LockContent.FILE),
                settings.policy(),
                policy -> scope.under(policy).inProject("review", files, review));
    }

    /** Returns the cache of downloads and observations. */
    public Cache cache() {
        return new Cache(settings.cache());
    }

    /** Probes each backend that the policy allows, in the order of selection. The first usable one runs packages. */
    public List<Availability> doctor() {
        try {
            return scope.engine().probeAll();
        } catch (LinkageError e) {
            throw Libraries.tooOld(e);
        }
    }

    /** Stops downloads and removes working files. Call it when no other call is under way. Closing a view does nothing. */
    @Override
    public void close() {
        if (!isView) {
            scope.shared().close();
        }
    }

    /** Builds a {@link BehaviorLock}. */
    public static final class Builder {
        private final List<Rule> rules = new ArrayList<>();
        private Policy policy = Policy.standard();
        private ProgressListener listener = message -> {};
        private Map<String, String> environment = System.getenv();
        private @Nullable List<IsolatedRunner> runners;
        private @Nullable Path cacheDirectory;
        private @Nullable Path project;
        private @Nullable Instant before;
        private @Nullable ArtifactStore store;
        private int maxSandboxes = Integer.MAX_VALUE;
        private boolean offline;
        private boolean reuseObservations = true;

        private Builder() {}

        /** Sets what may run, where, and how findings are judged. */
        public Builder policy(Policy policy) {
            this.policy = policy;
            return this;
        }

        /** Adds a rule to the standard ones. */
        public Builder rule(Rule rule) {
            rules.add(rule);
            return this;
        }

        /** Sets who hears of progress. */
        public Builder listener(ProgressListener listener) {
            this.listener = listener;
            return this;
        }

        /** Sets the backends to choose from, instead of those that {@link java.util.ServiceLoader} finds. */
        public Builder runners(List<? extends IsolatedRunner> runners) {
            this.runners = List.copyOf(runners);
            return this;
        }

        /**
         * Sets how many sandboxes may run at once, over all calls and views. The others wait in order, and waiting does not count
         * against a run's time limit. By default only each call limits itself.
         */
        public Builder maxSandboxes(int count) {
            this.maxSandboxes = count;
            return this;
        }

        /** Takes all metadata and tarballs from a store of your own, so that no registry is asked. */
        public Builder artifactStore(ArtifactStore store) {
            this.store = store;
            return this;
        }

        /**
         * Sets the variables from which npm's configuration, the home directory and the cache are found, instead of this
         * process's. None of them enters a sandbox.
         */
        public Builder environment(Map<String, String> environment) {
            this.environment = Map.copyOf(environment);
            return this;
        }

        /** Adds the {@code .npmrc} of a project that you trust to the user's. It must not be a package under analysis. */
        public Builder project(Path directory) {
            this.project = directory;
            return this;
        }

        /** Sets the cache, instead of {@code behaviorlock} under {@code $XDG_CACHE_HOME} or {@code ~/.cache}. */
        public Builder cacheDirectory(Path directory) {
            this.cacheDirectory = LocalPaths.require(directory);
            return this;
        }

        /** Resolves dependencies to the versions that existed at this time. */
        public Builder before(Instant time) {
            this.before = time;
            return this;
        }

        /** Forbids asking the registry: what is not in the cache is an error. */
        public Builder offline(boolean offline) {
            this.offline = offline;
            return this;
        }

        /** With false, observes again what the cache holds. Downloads and resolutions are still reused. */
        public Builder reuseObservations(boolean reuse) {
            this.reuseObservations = reuse;
            return this;
        }

        /** Returns the instance. Nothing is read, probed or downloaded until it is used. */
        public BehaviorLock build() {
            Path home = variable("HOME").orElseGet(() -> Path.of(System.getProperty("user.home")));
            Path cache = cacheDirectory != null
                    ? cacheDirectory
                    : variable("XDG_CACHE_HOME").orElse(home.resolve(".cache")).resolve("behaviorlock");
            Settings settings = new Settings(
                    policy,
                    List.copyOf(rules),
                    store,
                    listener,
                    environment,
                    home,
                    cache.toAbsolutePath(),
                    offline,
                    before,
                    reuseObservations,
                    false);
            return new BehaviorLock(CallScope.of(settings, new Engine(policy, runners, maxSandboxes), project), false);
        }

        private Optional<Path> variable(String name) {
            return Optional.ofNullable(environment.get(name)).map(Path::of).filter(Path::isAbsolute);
        }
    }
}
