package dev.behaviorlock.npm.update;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.common.files.TextFiles;
import dev.behaviorlock.npm.tree.PackagePaths;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Compares which lockfiles two sides have. One that only the head has may continue one that only the base has. */
public final class LockfileChanges {
    /** As for git's renames, half of the lines must be the same. */
    private static final double SIMILAR = 0.5;

    private final ProjectTree base;
    private final ProjectTree head;
    private final List<String> before;
    private final List<String> after;
    private final Map<String, String> origins = new TreeMap<>();

    private record Move(String from, String to, double likeness) {}

    public LockfileChanges(ProjectTree base, ProjectTree head) {
        this.base = base;
        this.head = head;
        this.before = base.lockfiles();
        this.after = head.lockfiles();
        findMoves();
    }

    private void findMoves() {
        Map<String, Set<String>> gone = new TreeMap<>();
        List<String> added =
                after.stream().filter(path -> !before.contains(path)).toList();
        if (!added.isEmpty()) {
            before.stream().filter(path -> !after.contains(path)).forEach(path -> gone.put(path, lines(base, path)));
        }
        List<Move> moves = new ArrayList<>();
        for (String to : gone.isEmpty() ? List.<String>of() : added) {
            Set<String> lines = lines(head, to);
            gone.forEach((from, old) -> {
                // In one directory it is the same project under another package manager, however unlike the files are.
                boolean sameProject = PackagePaths.directoryOf(from).equals(PackagePaths.directoryOf(to));
                double shared = (double) lines.stream().filter(old::contains).count()
                        / Math.max(1, Math.max(lines.size(), old.size()));
                moves.add(new Move(from, to, sameProject ? 1 + shared + SIMILAR : shared));
            });
        }
        moves.sort(Comparator.comparingDouble(Move::likeness).reversed());
        for (Move move : moves) {
            if (move.likeness() >= SIMILAR && !origins.containsValue(move.from())) {
                origins.putIfAbsent(move.to(), move.from());
            }
        }
    }

    /** What cannot be read is like nothing else, and fails when it is reviewed. */
    private static Set<String> lines(ProjectTree side, String path) {
        try {
            return TextFiles.decode(side.content(path).orElseThrow()).lines().collect(Collectors.toSet());
        } catch (BehaviorLockException e) {
            return Set.of();
        }
    }

    /** Returns the base's lockfile that moved to this path of the head. */
    public Optional<String> origin(String path) {
        return Optional.ofNullable(origins.get(path));
    }

    /** Returns where a lockfile of the base has moved to. */
    public Optional<String> destination(String path) {
        return origins.keySet().stream()
                .filter(to -> path.equals(origins.get(to)))
                .findFirst();
    }

    /** Returns the head's lockfiles that are new, moved or edited. */
    public List<String> changed() {
        return after.stream()
                .filter(path -> !before.contains(path) || head.differs(base, path))
                .toList();
    }

    /** Returns those, and the ones whose project has another manifest, patch or setting. */
    List<String> affected() {
        List<String> changed = changed();
        return after.stream()
                .filter(path -> changed.contains(path) || head.differsBeside(base, path))
                .toList();
    }

    /** Returns the base's lockfiles that are gone and have not moved. */
    public List<String> removed() {
        return before.stream()
                .filter(path -> !after.contains(path) && !origins.containsValue(path))
                .toList();
    }

    /** Returns whether a project lost its lockfile and is still there, so that nothing pins what it installs. */
    boolean leavesUnpinned(String lockfile) {
        String directory = PackagePaths.directoryOf(lockfile);
        return head.has(directory + "package.json")
                && after.stream()
                        .noneMatch(path -> PackagePaths.directoryOf(path).equals(directory));
    }
}
