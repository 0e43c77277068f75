package dev.behaviorlock.report;

import dev.behaviorlock.api.profile.BehaviorType;
import dev.behaviorlock.api.report.ChangeStatus;
import dev.behaviorlock.api.report.PackageChange;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.report.SourceLocation;
import dev.behaviorlock.report.ReportSection.Kind;
import dev.behaviorlock.report.ReportSection.Line;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Says what a reader must decide about each package, and how to accept its findings. */
final class PackageDecision {
    private static final int SHOWN_WAIVERS = 10;
    private static final int NAMED_RULES = 3;
    private static final int TARGET_LENGTH = 60;

    private static final Pattern SHELL_WORD = Pattern.compile("[\\w@][\\w@./+-]*");

    /** Returns the sections, the most pressing first. */
    static List<ReportSection> sections(Report report, RenderOptions options) {
        PackageSummaries accounts = new PackageSummaries(report);
        List<ReportedFinding> acts = ReportedFinding.acts(report);
        List<Line> pressing = new ArrayList<>();
        List<Line> lesser = new ArrayList<>();
        List<Line> accepted = new ArrayList<>();
        Predicate<ReportedFinding> needsReview = entry -> options.needsReview(entry.level());
        Predicate<ReportedFinding> isShown = needsReview.or(entry -> entry.level() != ReviewLevel.LOW);
        for (List<ReportedFinding> entries : byPackage(FindingStanding.OPEN.among(acts), isShown)) {
            List<ReportedFinding> toAccept =
                    entries.stream().filter(needsReview).toList();
            if (toAccept.isEmpty()) {
                lesser.addAll(about(entries, accounts));
            } else {
                pressing.addAll(about(entries, accounts));
                pressing.addAll(howToAccept(toAccept, report, options));
            }
        }
        for (PackageChange change : PackageSummaries.withStatus(report, ChangeStatus.FAILED)) {
            Phrase subject = Phrase.of("not observed: {}", accounts.introduce(change));
            pressing.add(new Line(0, Kind.DECISION, subject, ReviewLevel.HIGH));
            pressing.add(Line.of(1, NoticeWording.details(change)));
        }
        byPackage(FindingStanding.ACCEPTED_NOW.among(acts), entry -> true)
                .forEach(entries -> accepted.addAll(about(entries, accounts)));
        // With one package and nothing to decide, the findings themselves come next.
        boolean findingsSayAll = ReportOverview.isOnePair(report) && pressing.isEmpty();
        return List.of(
                new ReportSection("Needs attention", pressing),
                new ReportSection("Accepted by this change, for the code owner to check", accepted),
                new ReportSection("Worth a look", findingsSayAll ? List.of() : lesser));
    }

    private static Collection<List<ReportedFinding>> byPackage(
            List<ReportedFinding> entries, Predicate<ReportedFinding> wanted) {
        return FindingGroup.grouped(
                entries.stream().filter(wanted).toList(),
                entry -> List.of(entry.owner(), entry.finding().location().map(SourceLocation::file)));
    }

    private static List<Line> about(List<ReportedFinding> entries, PackageSummaries accounts) {
        ReportedFinding first = entries.get(0);
        Phrase subject = Phrase.of(first.level().id() + ": {}", accounts.introduce(first));
        return List.of(new Line(0, Kind.DECISION, subject, first.level()), Line.of(1, what(entries)));
    }

    private static List<Line> howToAccept(List<ReportedFinding> acts, Report report, RenderOptions options) {
        if (report.acceptCommand().isPresent()) {
            String name = shellWord(acts.get(0).behavior().owner());
            return toPaste("If that is expected, run:", report.acceptCommand().get() + " " + name);
        }
        List<Line> lines = new ArrayList<>();
        // A whole project is held to its lock, and the notes say how to add to that.
        if (PackageSummaries.isWholeProject(report)) {
            return lines;
        }
        SuggestedWaivers waivers = SuggestedWaivers.of(
                acts.stream().flatMap(ReportedFinding::withParts).toList());
        int shown = ReportSection.shown(waivers.entries().size(), SHOWN_WAIVERS, options);
        if (shown > 0) {
            String[] entries =
                    String.join(",\n", waivers.entries().subList(0, shown)).split("\n", -1);
            lines.addAll(toPaste("If that is expected, add to the policy's \"waivers\":", entries));
            lines.addAll(ReportSection.rest(1, waivers.entries().size() - shown));
        }
        if (waivers.leftOut() > 0) {
            lines.add(Line.of(1, waivers.caveat()));
        }
        return lines;
    }

    private static List<Line> toPaste(String advice, String... lines) {
        Phrase text = new Phrase(Stream.of(lines)
                .map(line -> new Phrase.Span(Phrase.Kind.QUOTED, line))
                .toList());
        return List.of(Line.of(1, Phrase.of(advice)), new Line(2, Kind.PASTE, text));
    }

    /** Names the highest rules, each with its first target. */
    private static Phrase what(List<ReportedFinding> entries) {
        List<List<ReportedFinding>> runs = FindingGroup.byRule(entries);
        List<Phrase> clauses = new ArrayList<>();
        for (List<ReportedFinding> run : runs.subList(0, Math.min(runs.size(), NAMED_RULES))) {
            ReportedFinding entry = run.get(0);
            Phrase targets = Phrase.some(
                    run.stream().map(PackageDecision::target).distinct().toList(), 1);
            Phrase place = entry.source()
                    .map(source -> Phrase.of("at {}", source.file() + ":" + source.line()))
                    .orElse(Phrase.EMPTY);
            String reason = entry.finding().reason();
            boolean capitalized = reason.matches("[A-Z][a-z ].*");
            clauses.add(Phrase.ruleDescription(
                            capitalized ? Character.toLowerCase(reason.charAt(0)) + reason.substring(1) : reason)
                    .noting(Phrase.join(", ", targets, place).shorten(TARGET_LENGTH)));
        }
        int rest = runs.stream().skip(NAMED_RULES).mapToInt(List::size).sum();
        if (rest > 0) {
            clauses.add(Phrase.of("and {}", Phrase.count(rest, "more finding")));
        }
        return Phrase.join("; ", clauses);
    }

    private static String target(ReportedFinding entry) {
        return entry.behavior().type().equals(BehaviorType.PACKAGE_RELEASE)
                ? FindingWording.act(entry.behavior())
                : entry.directory().orElse(FindingWording.target(entry.behavior()));
    }

    /** The command is there to be pasted, and a bundled package can give itself any name. */
    private static String shellWord(String name) {
        return SHELL_WORD.matcher(name).matches()
                ? name
                : (name.startsWith("-") ? "-- '" : "'") + name.replace("'", "'\\''") + "'";
    }
}
