package dev.behaviorlock.quarantine.patch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.behaviorlock.git.TreeEntry;
import dev.behaviorlock.quarantine.operation.Bounds;
import dev.behaviorlock.quarantine.operation.OperationException;
import dev.behaviorlock.quarantine.source.SourceFile;
import dev.behaviorlock.quarantine.source.SourceTree;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/** Applies a patch in memory, at exactly the lines that it names: no offset, no fuzz and no merge. */
public final class PatchApplier {
    /** Returns the patched tree, or throws an {@link OperationException}. */
    public static SourceTree apply(Patch patch, SourceTree base, Bounds bounds) {
        SourceTree tree = base;
        long held = 0;
        for (List<FileChange> commit : patch.commits()) {
            NavigableMap<String, SourceFile> files = new TreeMap<>(tree.files());
            Map<String, SourceFile> written = new LinkedHashMap<>();
            for (FileChange change : commit) {
                SourceFile result = result(change, tree);
                held += result.content().get().length;
                if (held > bounds.treeBytes()) {
                    throw OperationException.blocked(
                            "input-too-large", "the patch writes more than " + bounds.treeBytes() + " bytes");
                }
                if (change.kind() != FileChange.Kind.ADD && change.kind() != FileChange.Kind.COPY) {
                    files.remove(change.from());
                }
                if (change.kind() != FileChange.Kind.DELETE) {
                    written.put(change.to(), result);
                }
            }
            written.forEach((path, file) -> place(files, path, file));
            tree = new SourceTree(base.format(), files);
        }
        return tree;
    }

    private static SourceFile result(FileChange change, SourceTree tree) {
        SourceFile old = change.kind() == FileChange.Kind.ADD
                ? SourceFile.of(TreeEntry.Mode.FILE, new byte[0], tree.format())
                : tree.files().get(change.from());
        if (old == null) {
            requireNoParentFile(tree.files(), change.from());
            throw conflict(change.from(), "is not in the base");
        }
        requireRegular(change.from(), old);
        if (change.oldMode() != null && change.oldMode() != old.mode()) {
            throw conflict(change.from(), "has the mode " + old.mode().octal() + " in the base");
        }
        byte[] content =
                edit(change, new String(old.content().get(), ISO_8859_1)).getBytes(ISO_8859_1);
        if (!old.id().startsWith(change.oldId())) {
            throw conflict(change.from(), "is the object " + old.id() + " in the base, not " + change.oldId());
        }
        if (change.kind() == FileChange.Kind.DELETE && content.length > 0) {
            throw conflict(change.from(), "has lines that its deletion does not show");
        }
        SourceFile result =
                SourceFile.of(Objects.requireNonNullElse(change.newMode(), old.mode()), content, tree.format());
        if (!result.id().startsWith(change.newId())) {
            throw conflict(
                    change.to(),
                    "becomes the object " + result.id() + ", not " + change.newId() + " as its index line says");
        }
        return result;
    }

    private static String edit(FileChange change, String old) {
        StringBuilder out = new StringBuilder(old.length());
        int at = 0;
        int line = 0;
        for (Hunk hunk : change.hunks()) {
            int start = at;
            for (; line < hunk.start(); line++) {
                start = old.indexOf('\n', start) + 1;
                if (start == 0) {
                    throw mismatch(change, hunk);
                }
            }
            String before = String.join("", hunk.before());
            String after = String.join("", hunk.after());
            boolean endsFile = lacksLineFeed(before) || lacksLineFeed(after);
            if (!old.startsWith(before, start)
                    || (endsFile && start + before.length() != old.length())
                    || (out.length() > 0 && out.charAt(out.length() - 1) != '\n')) {
                throw mismatch(change, hunk);
            }
            out.append(old, at, start).append(after);
            at = start + before.length();
            line += hunk.before().size();
        }
        return out.append(old, at, old.length()).toString();
    }

    private static boolean lacksLineFeed(String text) {
        return !text.isEmpty() && !text.endsWith("\n");
    }

    private static void place(NavigableMap<String, SourceFile> files, String path, SourceFile file) {
        requireNoParentFile(files, path);
        String below = files.ceilingKey(path + "/");
        SourceFile present = files.put(path, file);
        if (present != null) {
            requireRegular(path, present);
        }
        if (present != null || (below != null && below.startsWith(path + "/"))) {
            throw conflict(path, "exists already");
        }
    }

    private static void requireNoParentFile(Map<String, SourceFile> files, String path) {
        for (int slash = path.indexOf('/'); slash >= 0; slash = path.indexOf('/', slash + 1)) {
            SourceFile parent = files.get(path.substring(0, slash));
            if (parent != null) {
                requireRegular(path.substring(0, slash), parent);
                throw conflict(path, "lies below a file");
            }
        }
    }

    private static void requireRegular(String path, SourceFile file) {
        if (!file.mode().isFile()) {
            boolean link = file.mode() == TreeEntry.Mode.SYMLINK;
            throw OperationException.blocked(
                    link ? "patch-symlink" : "patch-submodule",
                    "the patch reaches '" + path + "', which is a " + (link ? "symbolic link" : "submodule")
                            + " in the base");
        }
    }

    private static OperationException mismatch(FileChange change, Hunk hunk) {
        return conflict(
                change.from(),
                "does not have, at line " + (hunk.start() + 1) + ", the text of the hunk in line " + hunk.patchLine()
                        + " of the patch");
    }

    private static OperationException conflict(String path, String what) {
        return OperationException.failed(
                "patch-does-not-apply", "'" + path + "' " + what + "; make the patch against exactly this base");
    }
}
