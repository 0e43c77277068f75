package dev.behaviorlock.trace.code;

import dev.behaviorlock.trace.code.CodeListing.Branch;
import dev.behaviorlock.trace.code.CodeListing.ListedFile;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Decides, for every changed file and branch, in which row of the account it ends. Nothing else decides that. */
public final class ChangeAccount {
    /** Where a changed file or branch ends. */
    public enum Row {
        /** It ran under the trace, as published or forced. */
        RAN,
        /** It did not run, and no capability is within its reach. */
        READ,
        /** Documents, data, source maps, type declarations, and tests and examples that nothing loads. */
        NO_CODE,
        /** Native code, WebAssembly, a jar, or a script in another language. */
        FOREIGN,
        /** It could act or could not be read, and it did not run. */
        OPEN
    }

    private final CodeListing listing;
    private final BitSet ran = new BitSet();
    private final Set<String> loaded = new HashSet<>();

    /** @param notes those of the run, among which the rewritten copies say what ran */
    public ChangeAccount(CodeListing listing, List<Note> notes) {
        this.listing = listing;
        for (Note note : notes) {
            if (note.kind().equals("branches")) {
                note.ids().filter(id -> id < listing.branches().size()).forEach(ran::set);
            } else if (note.kind().equals("opened")) {
                note.ids()
                        .filter(id -> id < listing.copies().size())
                        .forEach(id -> loaded.add(listing.copies().get(id)));
            }
        }
    }

    /** Returns whether a note is one that an account is made from. */
    public static boolean needs(Note note) {
        return note.kind().equals("branches") || note.kind().equals("opened");
    }

    /** Returns whether a file is code that a user could come to run: anything but a test or an example that nothing loads. */
    public boolean counts(String path) {
        return listing.file(path).isCounted() || loaded.contains(path);
    }

    public Row of(Branch branch) {
        if (!counts(branch.path())) {
            return Row.NO_CODE;
        }
        if (ran.get(branch.id())) {
            return Row.RAN;
        }
        return branch.couldAct() ? Row.OPEN : Row.READ;
    }

    /** Returns a file's own row. JavaScript that was parsed is {@link Row#READ}, and its branches have rows of their own. */
    public Row of(ListedFile file) {
        if (!counts(file.path()) || file.kind().equals("json") || file.kind().equals("other")) {
            return Row.NO_CODE;
        }
        if (!file.kind().equals("javascript")) {
            return Row.FOREIGN;
        }
        return listing.gaps().containsKey(file.path()) ? Row.OPEN : Row.READ;
    }

    public List<Branch> branches(Row row) {
        return listing.branches().stream().filter(branch -> of(branch) == row).toList();
    }

    /** Returns the added and changed files of a row. An unchanged file that could not be read is there if it is newly loaded. */
    public List<ListedFile> files(Row row) {
        return listing.files().stream()
                .filter(file -> (file.isNewOrChanged() || listing.gaps().containsKey(file.path())) && of(file) == row)
                .toList();
    }

    /** Returns whether the innermost changed branch around an offset of a file ran. */
    public boolean passed(String path, int offset) {
        // A branch is listed when it ends, so the first that holds the offset is the innermost.
        return listing.branchesIn(path).stream()
                .filter(branch -> branch.start() <= offset && offset < branch.end())
                .findFirst()
                .filter(branch -> ran.get(branch.id()))
                .isPresent();
    }
}
