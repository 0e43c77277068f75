package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.InstalledPackage;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Provenance;
import dev.behaviorlock.api.profile.Subject;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.engine.policy.ProfileComparer;
import dev.behaviorlock.engine.run.Engine;
import dev.behaviorlock.engine.run.Workload;
import dev.behaviorlock.npm.config.Addresses;
import dev.behaviorlock.npm.lockfile.LockEntry;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Captures of what a lockfile or a tarball declares, so that the same rules and waivers judge them as any other. */
final class DeclaredCaptures {
    private static final String MODULES = Workload.WORK + "/node_modules/";

    static Capture ofTarball(LockEntry entry, TarballFacts facts) {
        return capture(entry, facts.packages(), List.of());
    }

    /** The package is its own owner here: the lockfile, not a dependent's manifest, decides where it comes from. */
    static Capture ofSource(LockEntry entry) {
        InstalledPackage installed = installed(entry)
                .externalSources(Map.of(entry.name(), entry.address()))
                .build();
        Notice gap = (entry.isRuntime() ? NoticeKind.PACKAGE_IS_RUNTIME : NoticeKind.PACKAGE_NOT_FROM_REGISTRY)
                .of(entry.name());
        return capture(entry, List.of(installed), List.of(gap));
    }

    static List<Notice> describeSource(LockEntry entry) {
        if (entry.isRuntime()) {
            return List.of(NoticeKind.DOWNLOADED_RUNTIME.of(entry.address().substring(LockEntry.RUNTIME.length())));
        }
        String name = entry.name();
        URI address = Addresses.parse(entry.address());
        Notice source = NoticeKind.NOT_FROM_REGISTRY.of(entry.address());
        // JSR, for one, keeps its tarballs under paths of its own, so they are told only by the scope's setting.
        return name.startsWith("@")
                        && address != null
                        && !entry.version().isEmpty()
                        && !entry.integrity().isEmpty()
                ? List.of(
                        source,
                        NoticeKind.SCOPE_REGISTRY_ADVICE.of(
                                Addresses.origin(address), name.split("/", 2)[0] + ":registry"))
                : List.of(source);
    }

    static Capture ofNothing(LockEntry entry) {
        return capture(entry, List.of(), List.of());
    }

    static Capture ofNothing(String name, String version) {
        return Capture.builder()
                .subject(Subject.builder().name(name).version(version).build())
                .phase(PhaseDefinition.LIFECYCLE.phase())
                .provenance(Provenance.STATIC)
                .work(Workload.WORK)
                .build();
    }

    /** Has the rules judge behaviors that no run showed, as additions to a capture of nothing. */
    static Comparison judge(Capture nothing, List<Behavior> behaviors, ProfileComparer comparer) {
        Profile before = Engine.inspect(nothing);
        Profile after = before.toBuilder().behaviors(behaviors).build();
        return comparer.compareProfiles(before, after);
    }

    static Capture ofOldDigest(Change change) {
        return ofDigest(change.after().entry(), PinnedDigests.of(before(change)).split(" ", -1)[0]);
    }

    static Capture ofNewDigest(Change change) {
        LockEntry entry = change.after().entry();
        return ofDigest(entry, PinnedDigests.firstNew(before(change), entry).orElseThrow());
    }

    private static LockEntry before(Change change) {
        return Objects.requireNonNull(change.before()).entry();
    }

    private static Capture ofDigest(LockEntry entry, String digest) {
        return capture(entry, List.of(installed(entry).integrity(digest).build()), List.of());
    }

    private static InstalledPackage.Builder installed(LockEntry entry) {
        return InstalledPackage.builder()
                .name(entry.name())
                .version(entry.version().isEmpty() ? "unknown" : entry.version())
                .directory(MODULES + entry.name());
    }

    private static Capture capture(LockEntry entry, List<InstalledPackage> packages, List<Notice> gaps) {
        InstalledPackage named = installed(entry).build();
        return ofNothing(named.name(), named.version()).toBuilder()
                .packages(packages)
                .gaps(gaps)
                .build();
    }
}
