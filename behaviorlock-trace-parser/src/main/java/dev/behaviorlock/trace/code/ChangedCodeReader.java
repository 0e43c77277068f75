package dev.behaviorlock.trace.code;

import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.api.report.ChangedCode;
import dev.behaviorlock.api.report.ChangedCode.Capability;
import dev.behaviorlock.api.report.ChangedCode.ChangedBranch;
import dev.behaviorlock.api.report.ChangedCode.ChangedFile;
import dev.behaviorlock.api.report.ChangedCode.ChangedFunction;
import dev.behaviorlock.api.report.ResultChanges;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Turns a stored listing and its account into the values that the SDK gives out. */
public final class ChangedCodeReader {
    private final CodeListing listing;
    private final ChangeAccount account;
    private final Optional<ResultChanges> results;
    private final Map<Optional<CodeListing.Branch>, List<Capability>> capabilitiesByBranch;

    public ChangedCodeReader(CodeListing listing, Evidence evidence) {
        this.listing = listing;
        List<Note> notes =
                TraceNotes.of(evidence.artifacts().get(Evidence.TRACE)).notes();
        account = new ChangeAccount(listing, notes);
        results = ResultNote.summarize(notes, evidence);
        capabilitiesByBranch = listing.capabilities().stream()
                .collect(Collectors.groupingBy(
                        site -> listing.branchAround(site.path(), site.offset()),
                        Collectors.mapping(ChangedCodeReader::capability, Collectors.toUnmodifiableList())));
    }

    public ChangedCode read() {
        return new ChangedCode(
                listing.files().stream()
                        .filter(CodeListing.ListedFile::isNewOrChanged)
                        .map(file -> new ChangedFile(file.path(), file.change().equals("added"), account.of(file)))
                        .toList(),
                account.functions().stream().map(this::function).toList(),
                listing.branches().stream().map(this::branch).toList(),
                results);
    }

    private ChangedFunction function(List<CodeListing.Unit> builds) {
        CodeListing.Unit unit = builds.get(0);
        List<Capability> own = listing.capabilities().stream()
                .filter(site ->
                        site.path().equals(unit.path()) && unit.start() <= site.offset() && site.offset() < unit.end())
                .map(ChangedCodeReader::capability)
                .toList();
        return new ChangedFunction(unit.path(), unit.line(), unit.column(), unit.name(), account.entered(builds), own);
    }

    private ChangedBranch branch(CodeListing.Branch branch) {
        String function =
                listing.unit(branch.unit()).map(CodeListing.Unit::name).orElse("");
        List<Capability> own = capabilitiesByBranch.getOrDefault(Optional.of(branch), List.of());
        return new ChangedBranch(
                branch.path(), branch.line(), branch.column(), function, branch.couldAct(), account.of(branch), own);
    }

    private static Capability capability(CodeListing.Capability site) {
        return new Capability(site.kind(), site.detail(), site.line(), site.column(), site.isNew());
    }
}
