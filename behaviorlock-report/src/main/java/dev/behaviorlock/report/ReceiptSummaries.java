package dev.behaviorlock.report;

import dev.behaviorlock.api.profile.Subject;
import dev.behaviorlock.api.report.CodeLocation;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.PackageChange;
import dev.behaviorlock.api.report.Receipt;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ResultChanges;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Says how much of the changed code ran, for each package and in all. */
final class ReceiptSummaries {
    private static final int PERSONAS = 12;
    private static final int NAMES = 5;

    private final Map<List<Object>, PackageReceipt> all = new LinkedHashMap<>();
    private final Map<String, PackageReceipt> byRelease = new HashMap<>();

    /** The receipt of one version. */
    record PackageReceipt(Subject subject, Receipt receipt) {
        int missed() {
            int functions =
                    receipt.functionsCompared() ? receipt.changedFunctions() - receipt.changedFunctionsRun() : 0;
            return receipt.changedBranches().isPresent() ? receipt.changedBranchesOpen() : functions;
        }

        Phrase summary() {
            Phrase code =
                    receipt.functionsCompared() ? ran(List.of(receipt)) : Phrase.of("functions were not compared");
            Phrase added = Phrase.count(receipt.filesAdded().size(), "file");
            int changed = receipt.filesChanged().size();
            int removed = receipt.filesRemoved().size();
            return Phrase.of("{}: {}; {} added, {} changed, {} removed", subject, code, added, changed, removed);
        }

        /** Returns the names of what a caller could notice, each kind after its verb, the most telling kind first. */
        private Stream<Map.Entry<String, List<String>>> names() {
            List<String> added =
                    receipt.results().map(ResultChanges::exportsAdded).orElse(List.of());
            List<String> removed =
                    receipt.results().map(ResultChanges::exportsRemoved).orElse(List.of());
            List<String> changed = receipt.changedFunctionNames().stream()
                    .filter(name -> !added.contains(name))
                    .toList();
            return Stream.of(
                            Map.entry("drops {}", removed),
                            Map.entry("adds {}", added),
                            Map.entry("changes {}", changed))
                    .filter(kind -> !kind.getValue().isEmpty());
        }

        Phrase forCaller() {
            return Phrase.join(
                    "; ",
                    names().map(kind -> Phrase.of(kind.getKey(), Phrase.some(kind.getValue(), NAMES)))
                            .toList());
        }

        /** Says what changed in two words, which is all that a quiet comment has room for in each row. */
        Phrase inBrief() {
            long files = Stream.of(receipt.filesAdded(), receipt.filesChanged(), receipt.filesRemoved())
                    .mapToLong(List::size)
                    .sum();
            String more = names().mapToInt(kind -> kind.getValue().size()).sum() > 1 ? "..." : "";
            return names().findFirst()
                    .map(kind -> Phrase.of(kind.getKey() + more, kind.getValue().get(0)))
                    .orElse(Phrase.count(files, "file"));
        }

        List<ResultChanges.Example> examples() {
            return receipt.results().map(ResultChanges::examples).orElse(List.of());
        }

        /** Returns a line for each of the first places that did not run, and one that counts the rest. */
        List<Phrase> notRun(int most) {
            List<Phrase> lines = new ArrayList<>();
            for (CodeLocation function : receipt.notRun().stream().limit(most).toList()) {
                lines.add(Phrase.of("did not run: {}", function.file() + ":" + function.line())
                        .noting(function.text().isEmpty() ? Phrase.EMPTY : Phrase.quote(function.text())));
            }
            if (missed() > lines.size()) {
                lines.add(
                        Phrase.of(lines.isEmpty() ? "{} did not run" : "{} more did not run", missed() - lines.size()));
            }
            return lines;
        }

        List<Phrase> files(int most) {
            return Stream.of(
                            Map.entry("added: {}", receipt.filesAdded()),
                            Map.entry("changed: {}", receipt.filesChanged()),
                            Map.entry("removed: {}", receipt.filesRemoved()))
                    .filter(files -> !files.getValue().isEmpty())
                    .map(files -> Phrase.of(files.getKey(), Phrase.some(files.getValue(), most)))
                    .toList();
        }
    }

    /** An update that was observed in several trees counts once, by the run that reached the least. */
    ReceiptSummaries(Report report) {
        for (Comparison comparison : report.comparisons()) {
            Subject subject = comparison.candidate().subject();
            comparison.receipt().ifPresent(receipt -> {
                PackageReceipt one = new PackageReceipt(subject, receipt);
                all.merge(
                        List.of(subject.toString(), receipt.filesAdded(), receipt.filesChanged()),
                        one,
                        ReceiptSummaries::least);
                byRelease.merge(subject.toString(), one, ReceiptSummaries::least);
            });
        }
    }

    private static PackageReceipt least(PackageReceipt first, PackageReceipt second) {
        return !first.receipt().functionsCompared() || second.missed() > first.missed() ? second : first;
    }

    /** Says in few words how many of a package's changed branches ran. */
    static Phrase share(Receipt receipt) {
        int read = receipt.changedBranchesRead().orElse(0);
        return receipt.changedBranches()
                .map(all -> all == 0
                        ? Phrase.of("none changed")
                        : Phrase.of("{} of {}", receipt.changedBranchesRun().orElse(0), all)
                                .noting(read == 0 ? Phrase.EMPTY : Phrase.of("{} read", read)))
                .orElseGet(() -> Phrase.of("not counted, but {}", ran(List.of(receipt))));
    }

    /** Evidence that an earlier release stored has only the counts of functions. */
    private static Phrase ran(List<Receipt> receipts) {
        Optional<Long> branches = sum(receipts, Receipt::changedBranches);
        if (branches.isEmpty()) {
            return Phrase.of(
                    "{} of {} changed functions ran",
                    receipts.stream().mapToLong(Receipt::changedFunctionsRun).sum(),
                    receipts.stream().mapToLong(Receipt::changedFunctions).sum());
        }
        long read = sum(receipts, Receipt::changedBranchesRead).orElse(0L);
        return Phrase.of(
                        "{} of {} changed branches ran",
                        sum(receipts, Receipt::changedBranchesRun).orElse(0L),
                        branches.get())
                .noting(read == 0 ? Phrase.EMPTY : Phrase.of("{} read, with no way to act", read));
    }

    private static Optional<Long> sum(List<Receipt> receipts, Function<Receipt, Optional<Integer>> count) {
        return receipts.stream()
                .flatMap(receipt -> count.apply(receipt).stream())
                .map(Long::valueOf)
                .reduce(Long::sum);
    }

    /** Returns a count over all packages, if any has it. */
    Optional<Long> sum(Function<Receipt, Optional<Integer>> count) {
        return sum(counted().toList(), count);
    }

    /** Returns whether all changed code that could act has run. */
    boolean isWhole() {
        return all.values().stream().allMatch(one -> one.missed() == 0);
    }

    /** Returns each package's receipt, those with the most functions that did not run first. */
    List<PackageReceipt> each() {
        return all.values().stream()
                .sorted(Comparator.comparingInt(PackageReceipt::missed).reversed())
                .toList();
    }

    /** Returns the receipts of which a review's list of packages does not say enough. */
    List<PackageReceipt> notable(Report report) {
        List<Subject> ofTitle = ReportOverview.ofSubject(report).stream()
                .map(each -> each.candidate().subject())
                .toList();
        return each().stream()
                .filter(one -> report.packages().isEmpty() || one.missed() > 0 || ofTitle.contains(one.subject()))
                .toList();
    }

    /** Returns the personas that were tried on any package. */
    Phrase personas() {
        List<String> names = all.values().stream()
                .flatMap(one -> one.receipt().personas().stream())
                .distinct()
                .toList();
        return Phrase.some(names, PERSONAS).within("personas tried: {}");
    }

    Optional<PackageReceipt> of(PackageChange change) {
        return change.to().map(version -> byRelease.get(change.name() + "@" + version));
    }

    /** Returns a package's receipt, if it counts functions. */
    Optional<Receipt> counted(PackageChange change) {
        return of(change).map(PackageReceipt::receipt).filter(Receipt::functionsCompared);
    }

    boolean countsFunctions() {
        return counted().findAny().isPresent();
    }

    Phrase total() {
        return countsFunctions() ? ran(counted().toList()) : Phrase.EMPTY;
    }

    private Stream<Receipt> counted() {
        return all.values().stream().map(PackageReceipt::receipt).filter(Receipt::functionsCompared);
    }
}
