package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.report.Publication;
import dev.behaviorlock.engine.Mode;
import dev.behaviorlock.engine.run.Deadline;
import dev.behaviorlock.engine.run.Observed;
import dev.behaviorlock.npm.exercise.Exercise;
import dev.behaviorlock.npm.install.InstalledTree;
import dev.behaviorlock.npm.install.PackageSource;
import dev.behaviorlock.npm.manifest.Manifest;
import dev.behaviorlock.npm.observe.PackageSession;
import dev.behaviorlock.npm.plan.TreeWorkload;
import dev.behaviorlock.npm.tree.LockedPackage;
import dev.behaviorlock.npm.tree.LockedTree;
import dev.behaviorlock.npm.tree.PackageNames;
import dev.behaviorlock.npm.tree.Ranges;
import dev.behaviorlock.npm.tree.Versions;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Fetches from the registry and observes in the sandbox, through their caches. */
final class LiveObserver implements Observer {
    private final PackageSession session;
    private final PackageSource source;
    private final Queue<Path> profiles = new ConcurrentLinkedQueue<>();

    LiveObserver(PackageSession session) {
        this.session = session;
        this.source = session.source().remembering();
    }

    /** Removes the evidence of runs that the cache does not keep. Closing the session does that too. */
    void release() {
        profiles.forEach(session.cache()::release);
    }

    @Override
    public InstallPlatform host() {
        if (session.settings().policy().mode() == Mode.STATIC) {
            return new InstallPlatform(System.getProperty("os.arch"), "glibc");
        }
        Toolchain toolchain = session.engine().expectedToolchain();
        return new InstallPlatform(toolchain.architecture(), toolchain.libc());
    }

    @Override
    public Supplier<List<Publication>> publications(List<Publication> unknown, Deadline deadline) {
        return new PendingPublications(source.registry(), unknown, deadline);
    }

    @Override
    public TarballFacts facts(LockedPackage asked) {
        LockedPackage locked = Versions.isExact(asked.version()) ? asked : highestIn(asked);
        InstalledTree alone = source.inspect(locked);
        Manifest manifest = alone.subjectPackage().manifest();
        return new TarballFacts(
                alone.subjectPackage().integrity(),
                TreeWorkload.declared(alone).packages(),
                manifest.platforms().os(),
                manifest.platforms().cpu(),
                manifest.platforms().libc(),
                List.copyOf(manifest.peerDependencies().keySet()),
                alone.packages().keySet().stream()
                        .filter(location -> PackageNames.parent(location).equals(alone.subject()))
                        .map(PackageNames::folderName)
                        .toList(),
                fetched(manifest, manifest.dependencies()),
                fetched(manifest, manifest.optionalDependencies()),
                source.shrinkwrap(locked));
    }

    /** Blocked rules were already checked against the whole base lockfile, so here the tree is its own baseline. */
    @Override
    public Observed observe(LockedTree locked, Phase phase, @Nullable OtherVersion otherVersion) {
        InstalledTree tree = source.install(locked);
        Exercise.Role role = otherVersion == null ? Exercise.Role.NEW : otherVersion.role();
        InstalledTree other = otherVersion == null || role == Exercise.Role.NEW_WITHOUT_OLD
                ? null
                : source.inspect(otherVersion.locked());
        Observed observed = session.observe(
                TreeWorkload.of(
                        tree,
                        PhaseDefinition.of(phase),
                        session.exercise(tree, other, role, otherVersion == null ? null : otherVersion.origins())),
                tree);
        profiles.add(observed.profileFile());
        return observed;
    }

    private static List<String> fetched(Manifest manifest, Map<String, String> dependencies) {
        return dependencies.keySet().stream()
                .filter(name -> !manifest.bundledNames().contains(name))
                .toList();
    }

    /** A dependency that the lockfile lacks has a range in place of its version. */
    private LockedPackage highestIn(LockedPackage range) {
        return source.versions(range.name()).stream()
                .filter(version -> Ranges.includes(range.version(), version))
                .max(Versions::compare)
                .map(version -> new LockedPackage(range.name(), version, null, null))
                .orElseThrow(() -> new BehaviorLockException(
                        FailureReason.NOT_FOUND, "no version of " + range.name() + " is in " + range.version()));
    }
}
