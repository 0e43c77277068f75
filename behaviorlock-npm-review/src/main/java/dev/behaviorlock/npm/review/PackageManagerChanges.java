package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.report.SourceLocation;
import dev.behaviorlock.common.files.TextFiles;
import dev.behaviorlock.npm.lockfile.LockEntry;
import dev.behaviorlock.npm.lockfile.LockNode;
import dev.behaviorlock.npm.lockfile.Lockfile;
import dev.behaviorlock.npm.tree.PackagePaths;
import dev.behaviorlock.npm.tree.Versions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds that package.json asks for another package manager. Corepack and pnpm download the version that
 * {@code packageManager} or {@code devEngines} names and run it, though the lockfile need not list it.
 */
record PackageManagerChanges(Lockfile base, Lockfile head, Scheduler scheduler) {
    private static final String MANIFEST = "package.json";

    List<Change> find() {
        List<LockNode> asked = newlyAsked();
        if (asked.isEmpty() || isUnknownToKeptReview()) {
            return List.of();
        }
        List<LockNode> before = managers(base).stream().map(this::exact).toList();
        // pnpm can list itself in its lockfile, and is then reviewed like any entry.
        Set<List<Object>> known = new HashSet<>();
        Stream.concat(before.stream(), head.nodes().stream()).forEach(node -> known.add(ChangeFinder.release(node)));
        Map<String, LockNode> byName = new HashMap<>();
        before.forEach(old -> byName.putIfAbsent(old.entry().name(), old));
        return asked.stream()
                .map(this::exact)
                .filter(manager -> known.add(ChangeFinder.release(manager)))
                .map(manager -> new Change(
                        Change.Kind.PACKAGE_MANAGER, byName.get(manager.entry().name()), manager))
                .toList();
    }

    List<Notice> notes() {
        return isUnknownToKeptReview() ? List.of(NoticeKind.KEPT_WITHOUT_PACKAGE_MANAGER.of()) : List.of();
    }

    /** Returns the line of package.json that asks for it. */
    SourceLocation location() {
        byte[] manifest = Objects.requireNonNullElse(head.directory().read(MANIFEST), new byte[0]);
        List<String> lines = TextFiles.decode(manifest).lines().toList();
        int before = (int) lines.stream()
                .takeWhile(line -> !line.contains("\"packageManager\""))
                .count();
        String file = PackagePaths.directoryOf(head.file()) + MANIFEST;
        return new SourceLocation(file, before < lines.size() ? before + 1 : 1);
    }

    private boolean isUnknownToKeptReview() {
        return scheduler.generation() != ReviewGeneration.CURRENT
                && newlyAsked().stream().anyMatch(manager -> manager.entry().isFromRegistry());
    }

    /** Without a base there is no earlier package.json, and the manager is the user's own choice. */
    private List<LockNode> newlyAsked() {
        List<LockNode> asked = new ArrayList<>(head.hasNoBase() ? List.of() : managers(head));
        managers(base).forEach(old -> asked.removeIf(manager -> manager.entry().equals(old.entry())));
        return asked;
    }

    private static List<LockNode> managers(Lockfile side) {
        return side.settings().pinnedManagers().stream()
                .map(LockNode::ofPackageManager)
                .toList();
    }

    /** A range stands for its highest version. One that has none stays, and its review says so. */
    private LockNode exact(LockNode manager) {
        LockEntry entry = manager.entry();
        if (!entry.isFromRegistry() || Versions.isExact(entry.version())) {
            return manager;
        }
        return scheduler
                .factsIfReadable(manager)
                .map(facts -> LockNode.ofPackageManager(
                        entry.name() + "@" + facts.packages().get(0).version()))
                .orElse(manager);
    }
}
