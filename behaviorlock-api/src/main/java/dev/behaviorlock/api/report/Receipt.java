package dev.behaviorlock.api.report;

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.value.JsonField;
import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/**
 * How much of a package's changed code ran. The JSON report holds it under these names, so a new component needs
 * {@code omitIfEmpty} for older reports to open.
 *
 * @param functionsCompared false when only files were compared, as in static mode. The counts of functions then mean nothing
 * @param changedFunctions how many functions of the new version the old one lacks
 * @param changedFunctionsRun how many of those ran
 * @param changedBranches how many branches changed, in all of the package's builds. It is empty in static mode, and for evidence
 *     that an earlier release stored
 * @param changedBranchesRun how many of those ran, as published or forced
 * @param changedBranchesRead how many did not run and have no capability within their reach. The rest are open
 * @param notRun a bounded list of the open branches, or where branches were not counted, of the functions that did not run.
 *     Each has its function's name as its text
 * @param filesAdded the paths that only the new version has
 * @param filesChanged the paths whose content differs
 * @param filesRemoved the paths that only the old version has
 * @param leftOut what is not counted, such as tests, or is outside the receipt, such as a native addon
 * @param personas the {@linkplain Finding#persona() personas} that were tried
 * @param changedFunctionNames a bounded list of the names of an update's changed functions
 * @param results what calling both versions showed; empty when they were not compared
 */
@Value.Builder
public record Receipt(
        boolean functionsCompared,
        int changedFunctions,
        int changedFunctionsRun,
        Optional<Integer> changedBranches,
        Optional<Integer> changedBranchesRun,
        Optional<Integer> changedBranchesRead,
        List<CodeLocation> notRun,
        List<String> filesAdded,
        List<String> filesChanged,
        List<String> filesRemoved,
        List<Notice> leftOut,
        List<String> personas,
        @JsonField(omitIfEmpty = true) List<String> changedFunctionNames,
        Optional<ResultChanges> results) {
    public Receipt {
        notRun = List.copyOf(notRun);
        filesAdded = List.copyOf(filesAdded);
        filesChanged = List.copyOf(filesChanged);
        filesRemoved = List.copyOf(filesRemoved);
        leftOut = List.copyOf(leftOut);
        personas = List.copyOf(personas);
        changedFunctionNames = List.copyOf(changedFunctionNames);
        if (changedFunctionsRun < 0 || changedFunctionsRun > changedFunctions) {
            throw new IllegalArgumentException(
                    changedFunctionsRun + " of " + changedFunctions + " changed functions cannot have run");
        }
    }

    /** Returns how many changed branches could act and did not run. */
    public int changedBranchesOpen() {
        return changedBranches.orElse(0) - changedBranchesRun.orElse(0) - changedBranchesRead.orElse(0);
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder().functionsCompared(true).changedFunctions(0).changedFunctionsRun(0);
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return new Builder().copyOf(this);
    }

    /** Builds a {@link Receipt}. */
    public static final class Builder extends ReceiptBuilder {
        Builder() {}
    }
}
