package dev.behaviorlock.quarantine.source;

import dev.behaviorlock.git.GitRepository;
import dev.behaviorlock.git.TreeEntry;
import dev.behaviorlock.quarantine.operation.Bounds;
import dev.behaviorlock.quarantine.operation.OperationException;
import java.nio.file.Path;
import java.util.List;

/** Holds a work tree to the commit that it is said to be. */
public final class Checkout {
    /** Refuses another HEAD, and any file that differs from the commit and is not ignored by the commit's own rules. */
    public static void requireExact(GitRepository repository, String commit, SourceTree tree, Bounds bounds) {
        Path root = repository
                .workTree()
                .orElseThrow(() -> OperationException.blocked(
                        "bad-request", "a bare repository is no checkout; name it as a repository"));
        String head = repository.resolve("HEAD");
        if (!head.equals(commit)) {
            throw OperationException.blocked(
                    "checkout-other-head",
                    root + " is at " + head + ", not at the base " + commit + "; check that out");
        }
        IgnoreRules ignored = new IgnoreRules(tree);
        SourceTree found = DirectoryReader.read(
                root,
                tree.format(),
                bounds,
                path -> isSubmodule(tree, path) || (!isTracked(tree, path) && ignored.ignores(path)));
        List<String> changed = tree.differences(found).stream()
                .filter(path -> found.files().containsKey(path) || !isSubmodule(tree, path + "/"))
                .toList();
        if (!changed.isEmpty()) {
            throw OperationException.blocked(
                    "checkout-dirty",
                    root + " differs from " + commit + " in " + changed.size() + " path(s), first '" + changed.get(0)
                            + "'; commit or remove the changes, or name it as a repository");
        }
    }

    private static boolean isTracked(SourceTree tree, String path) {
        String next = tree.files().ceilingKey(path);
        return next != null && (path.endsWith("/") ? next.startsWith(path) : next.equals(path));
    }

    private static boolean isSubmodule(SourceTree tree, String path) {
        SourceFile file = path.endsWith("/") ? tree.files().get(path.substring(0, path.length() - 1)) : null;
        return file != null && file.mode() == TreeEntry.Mode.SUBMODULE;
    }
}
