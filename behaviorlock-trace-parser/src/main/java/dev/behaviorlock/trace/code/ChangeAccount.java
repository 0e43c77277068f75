package dev.behaviorlock.trace.code;

import dev.behaviorlock.api.report.ChangedCode.Row;
import dev.behaviorlock.trace.code.CodeListing.Branch;
import dev.behaviorlock.trace.code.CodeListing.ListedFile;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Decides, for every changed file and branch, in which row of the account it ends. Nothing else decides that. */
public final class ChangeAccount {

    private final CodeListing listing;
    private final BitSet ran = new BitSet();
    private final Set<Integer> enteredUnits = new HashSet<>();
    private final Set<String> loaded = new HashSet<>();

    /** @param notes those of the run, among which the rewritten copies say what ran */
    public ChangeAccount(CodeListing listing, List<Note> notes) {
        this.listing = listing;
        for (Note note : notes) {
            if (note.kind().equals("branches")) {
                note.ids().filter(id -> id < listing.branches().size()).forEach(ran::set);
            } else if (note.kind().equals("ran")) {
                note.ids().forEach(enteredUnits::add);
            } else if (note.kind().equals("opened")) {
                note.ids()
                        .filter(id -> id < listing.copies().size())
                        .forEach(id -> loaded.add(listing.copies().get(id)));
            }
        }
        branches(Row.RAN).forEach(branch -> enteredUnits.add(branch.unit()));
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

    /** Returns each changed function as its copies in the package's builds. A class of constant fields has nothing to run. */
    public Collection<List<CodeListing.Unit>> functions() {
        Set<Integer> withBranches =
                listing.branches().stream().map(Branch::unit).collect(Collectors.toSet());
        return listing.units().stream()
                .filter(unit -> unit.function() && unit.isChanged() && counts(unit.path()))
                .filter(unit -> !listing.hasAccount() || withBranches.contains(unit.id()))
                .collect(Collectors.groupingBy(CodeListing.Unit::group, LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    /** Returns whether any copy of a function was entered. */
    public boolean entered(List<CodeListing.Unit> builds) {
        return builds.stream().anyMatch(unit -> enteredUnits.contains(unit.id()));
    }

    /** Returns the added and changed files of a row. An unchanged file that could not be read is there if it is newly loaded. */
    public List<ListedFile> files(Row row) {
        return listing.files().stream()
                .filter(file -> (file.isNewOrChanged() || listing.gaps().containsKey(file.path())) && of(file) == row)
                .toList();
    }

    /** Returns whether the innermost changed branch around an offset of a file ran. */
    public boolean passed(String path, int offset) {
        return listing.branchAround(path, offset)
                .filter(branch -> ran.get(branch.id()))
                .isPresent();
    }
}
