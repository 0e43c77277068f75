package dev.behaviorlock.report;

import dev.behaviorlock.api.report.ChangeStatus;
import dev.behaviorlock.api.report.PackageChange;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.report.SourceLocation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a reader must decide about one package.
 *
 * @param subject the package, and why it is in the project
 * @param command what accepts its findings; empty when they need no accepting or the report names no command
 * @param waivers the policy's entries that accept them, when there is no command
 */
record PackageDecision(
        String label, ReviewLevel tone, Phrase subject, Phrase what, String command, SuggestedWaivers waivers) {
    private static final int NAMED_RULES = 3;
    private static final int TARGET_LENGTH = 60;

    private static final Pattern SHELL_WORD = Pattern.compile("[\\w@][\\w@./+-]*");

    /** A heading, with the decisions under it. */
    record Section(String heading, List<PackageDecision> decisions) {}

    /** Returns the sections that have a decision, the most pressing first. */
    static List<Section> sections(Report report, RenderOptions options) {
        PackageSummaries accounts = new PackageSummaries(report);
        List<ReportedFinding> added = ReportedFinding.added(report);
        List<PackageDecision> pressing = new ArrayList<>();
        List<PackageDecision> lesser = new ArrayList<>();
        Predicate<ReportedFinding> needsReview = entry -> options.needsReview(entry.level());
        for (List<ReportedFinding> entries : byPackage(
                added,
                entry -> entry.finding().isOpen() && (needsReview.test(entry) || entry.level() != ReviewLevel.LOW))) {
            List<ReportedFinding> toAccept =
                    entries.stream().filter(needsReview).toList();
            (toAccept.isEmpty() ? lesser : pressing).add(of(entries, toAccept, report, accounts));
        }
        for (PackageChange change : report.packages()) {
            if (change.status() == ChangeStatus.FAILED) {
                pressing.add(new PackageDecision(
                        "not observed",
                        ReviewLevel.HIGH,
                        accounts.introduce(change),
                        NoticeWording.details(change),
                        "",
                        SuggestedWaivers.NONE));
            }
        }
        List<PackageDecision> accepted =
                byPackage(added, entry -> FindingStanding.of(entry.finding()) == FindingStanding.ACCEPTED_NOW).stream()
                        .map(entries -> of(entries, List.of(), report, accounts))
                        .toList();
        return Stream.of(
                        new Section("Needs attention", pressing),
                        new Section("Accepted by this change, for the code owner to check", accepted),
                        // With one package and nothing to decide, the findings themselves come next.
                        new Section(
                                "Worth a look",
                                ReportOverview.isOnePair(report) && pressing.isEmpty() ? List.of() : lesser))
                .filter(section -> !section.decisions().isEmpty())
                .toList();
    }

    private static Collection<List<ReportedFinding>> byPackage(
            List<ReportedFinding> entries, Predicate<ReportedFinding> wanted) {
        return entries.stream()
                .filter(wanted)
                .collect(Collectors.groupingBy(
                        entry -> List.of(
                                entry.owner(), entry.finding().location().map(SourceLocation::file)),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values();
    }

    private static PackageDecision of(
            List<ReportedFinding> entries, List<ReportedFinding> toAccept, Report report, PackageSummaries accounts) {
        ReportedFinding first = entries.get(0);
        Optional<String> command = report.acceptCommand().filter(prefix -> !toAccept.isEmpty());
        return new PackageDecision(
                first.level().id(),
                first.level(),
                accounts.introduce(first),
                what(entries),
                command.map(prefix -> prefix + " " + shellWord(first.behavior().owner()))
                        .orElse(""),
                // A whole project is held to its lock, and the notes say how to add to that.
                command.isPresent() || PackageSummaries.isWholeProject(report)
                        ? SuggestedWaivers.NONE
                        : SuggestedWaivers.of(toAccept));
    }

    /** Names the highest rules, each with its first target. */
    private static Phrase what(List<ReportedFinding> entries) {
        List<List<ReportedFinding>> runs = FindingGroup.byRule(entries);
        List<Phrase> clauses = new ArrayList<>();
        for (List<ReportedFinding> run : runs.subList(0, Math.min(runs.size(), NAMED_RULES))) {
            ReportedFinding entry = run.get(0);
            Phrase targets = Phrase.some(
                    run.stream()
                            .map(one -> FindingWording.target(one.behavior()))
                            .distinct()
                            .toList(),
                    1);
            Phrase place = entry.source()
                    .map(source -> Phrase.of("at {}", source.file() + ":" + source.line()))
                    .orElse(Phrase.EMPTY);
            String reason = entry.finding().reason();
            boolean capitalized = reason.matches("[A-Z][a-z ].*");
            clauses.add(Phrase.ruleDescription(
                            capitalized ? Character.toLowerCase(reason.charAt(0)) + reason.substring(1) : reason)
                    .noting(Phrase.join(", ", List.of(targets, place)).shorten(TARGET_LENGTH)));
        }
        int rest = runs.stream().skip(NAMED_RULES).mapToInt(List::size).sum();
        if (rest > 0) {
            clauses.add(Phrase.of("and {}", Phrase.count(rest, "more finding")));
        }
        return Phrase.join("; ", clauses);
    }

    /** The command is there to be pasted, and a bundled package can give itself any name. */
    private static String shellWord(String name) {
        return SHELL_WORD.matcher(name).matches()
                ? name
                : (name.startsWith("-") ? "-- '" : "'") + name.replace("'", "'\\''") + "'";
    }
}
