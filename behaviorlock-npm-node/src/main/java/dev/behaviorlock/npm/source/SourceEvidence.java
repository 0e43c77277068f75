package dev.behaviorlock.npm.source;

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.phase.CodeBehaviors;
import dev.behaviorlock.api.phase.ExerciseStep;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.api.profile.EvidenceRef;
import dev.behaviorlock.api.profile.InstalledPackage;
import dev.behaviorlock.api.profile.Occurrence;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.report.CodeLocation;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.Receipt;
import dev.behaviorlock.evidence.StoredProfile;
import dev.behaviorlock.npm.exercise.Origins;
import dev.behaviorlock.trace.code.CodeListing;
import dev.behaviorlock.trace.code.Note;
import dev.behaviorlock.trace.code.ResultNote;
import dev.behaviorlock.trace.code.TraceNotes;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says, from one profile's evidence alone, where in the source each finding comes from and how much changed code ran. */
public final class SourceEvidence {
    private static final int MAX_ORIGINS = 400;

    private final Profile profile;
    private final Evidence evidence;
    private final @Nullable Evidence baseline;
    private final @Nullable CodeListing listing;
    private final Excerpts excerpts;
    private final List<Note> notes;
    private final NoteMatcher matcher;
    private final String subjectDirectory;
    private @Nullable Excerpts baselineExcerpts;

    /** @param baseline the evidence of the version that it is compared with, if that one ran */
    private SourceEvidence(Profile profile, Evidence evidence, @Nullable Evidence baseline) {
        this.profile = profile;
        this.evidence = evidence;
        this.baseline = baseline;
        listing = CodeListing.in(evidence).orElse(null);
        excerpts = new Excerpts(evidence);
        notes = TraceNotes.of(evidence.artifacts().get(Evidence.TRACE)).notes();
        matcher = new NoteMatcher(profile, notes);
        subjectDirectory = CodePlace.subjectDirectory(profile.capture());
    }

    /** Returns a comparison with its receipt and the source of its findings, as far as the evidence holds them. */
    public static Comparison explain(Comparison comparison, @Nullable StoredProfile baseline, StoredProfile candidate) {
        Evidence evidence = candidate.evidence();
        if (!evidence.artifacts().containsKey(CodeListing.ARTIFACT)
                && !evidence.artifacts().containsKey(Evidence.SOURCE)) {
            return comparison;
        }
        SourceEvidence source =
                new SourceEvidence(candidate.profile(), evidence, baseline == null ? null : baseline.evidence());
        return comparison.toBuilder()
                .added(comparison.added().stream().map(source::explained).toList())
                .unchanged(
                        comparison.unchanged().stream().map(source::explained).toList())
                .receipt(source.receipt().orElse(null))
                .build();
    }

    /** Returns where a run did what some of its findings report, with further steps that need a counterpart. */
    public static Origins origins(List<Finding> findings, List<String> furtherSteps, StoredProfile run) {
        Set<String> steps = new TreeSet<>(furtherSteps);
        if (findings.isEmpty()) {
            return new Origins(steps, List.of());
        }
        SourceEvidence source = new SourceEvidence(run.profile(), run.evidence(), null);
        Set<String> frames = new LinkedHashSet<>();
        for (Finding finding : findings) {
            for (Occurrence occurrence : source.decisive(finding.behavior().occurrences())) {
                String step = source.matcher.step(occurrence.pid());
                steps.add(step);
                source.matcher.of(finding.behavior(), occurrence).stream()
                        .limit(1)
                        // Every step loads the files, so what a load does unforced needs no function called.
                        .filter(note ->
                                ExerciseStep.parse(step).forced() || !isStart(TriggerField.decode(note.trigger())))
                        .flatMap(note ->
                                Stream.of(List.of(note.exercised()), note.stack(), source.matcher.conditionsOf(note)))
                        .forEach(frames::addAll);
            }
        }
        List<String> places = frames.stream()
                .filter(frame -> frame.startsWith(source.subjectDirectory))
                .map(frame -> frame.substring(source.subjectDirectory.length()))
                .limit(MAX_ORIGINS)
                .toList();
        return new Origins(steps, places);
    }

    /** What the old version does without a persona excuses the same in later steps, which then need no counterpart. */
    private List<Occurrence> decisive(List<Occurrence> occurrences) {
        Map<String, List<Occurrence>> byStep =
                occurrences.stream().collect(Collectors.groupingBy(each -> matcher.step(each.pid())));
        String forced = new ExerciseStep(ExerciseStep.EVERYTHING, "", true).script();
        return byStep.getOrDefault(ExerciseStep.PLAIN.script(), byStep.getOrDefault(forced, occurrences));
    }

    private static boolean isStart(Notice trigger) {
        return trigger.involves(NoticeKind.TRIGGER_LOAD) || trigger.involves(NoticeKind.TRIGGER_COMMAND);
    }

    /** Returns the receipt, if the code was compared. */
    private Optional<Receipt> receipt() {
        return Optional.ofNullable(listing)
                .map(code -> new ReceiptWriter(profile.capture(), code, notes, ResultNote.summarize(notes, evidence))
                        .write());
    }

    /** Returns the finding with its source, trigger and persona, as far as they are known. */
    private Finding explained(Finding finding) {
        Behavior behavior = finding.behavior();
        if (behavior.occurrences().isEmpty() || behavior.type().equals(CodeBehaviors.RESULT)) {
            return finding;
        }
        Occurrence first = behavior.occurrences().get(0);
        if (CodeBehaviors.isFromCodeDiff(behavior)) {
            long row = first.evidence().map(EvidenceRef::line).orElse(0L);
            return finding.toBuilder()
                    .source(capability(site -> site.row() == row)
                            .or(() -> branchAt(row))
                            .orElse(null))
                    .build();
        }
        String persona = ExerciseStep.parse(matcher.step(first.pid())).persona();
        Finding.Builder explained = finding.toBuilder().persona(persona.isEmpty() ? null : persona);
        Optional<CodeLocation> spelled = Mentions.spellingOf(behavior).flatMap(this::lineWith);
        List<Note> candidates = matcher.of(behavior, first);
        if (candidates.isEmpty()) {
            return explained.source(spelled.orElse(null)).build();
        }
        Note note = candidates.get(0);
        return explained
                .source(spelled.or(() -> source(note, behavior.owner())).orElse(null))
                .trigger(trigger(note, first))
                .forcedAt(locations(matcher.conditionsOf(note)))
                .build();
    }

    private @Nullable Notice trigger(Note note, Occurrence occurrence) {
        if (!note.trigger().isEmpty()) {
            return TriggerField.decode(note.trigger());
        }
        return profile.capture().steps().stream()
                .filter(step -> step.observed() && step.script().equals(matcher.step(occurrence.pid())))
                .map(step -> NoticeKind.TRIGGER_STEP.of(
                        ExerciseStep.parse(step.script()).task()))
                .findFirst()
                .orElse(null);
    }

    /** The owner's own code comes before a dependency's that it acted through, and its new code before its old. */
    private Optional<CodeLocation> source(Note note, String owner) {
        List<CodeLocation> stack = locations(note.stack());
        List<CodeLocation> own = stack.stream()
                .filter(frame -> frame.packageName().equals(owner))
                .toList();
        return own.stream()
                .filter(CodeLocation::changed)
                .findFirst()
                .or(() -> capability(site -> site.kind().equals("host")
                        && site.isNew()
                        && site.detail().equals(note.target())))
                .or(() -> own.stream().findFirst())
                .or(() -> locations(List.of(note.exercised())).stream().findFirst())
                .or(() -> stack.stream().findFirst());
    }

    private Optional<CodeLocation> lineWith(Pattern spelling) {
        return excerpts.places().stream()
                .flatMap(place -> location(place).stream())
                .filter(line -> spelling.matcher(line.text()).find())
                .min(Comparator.comparing(line -> !line.changed()));
    }

    private List<CodeLocation> locations(List<String> frames) {
        return frames.stream()
                .flatMap(frame -> CodePlace.parse(frame).flatMap(this::location).stream())
                .toList();
    }

    private Optional<CodeLocation> capability(Predicate<CodeListing.Capability> wanted) {
        return Stream.ofNullable(listing)
                .flatMap(code -> code.capabilities().stream())
                .filter(wanted)
                .findFirst()
                .flatMap(site -> location(new CodePlace(subjectDirectory + site.path(), site.line(), site.column())));
    }

    private Optional<CodeLocation> branchAt(long row) {
        return Stream.ofNullable(listing)
                .flatMap(code -> code.branches().stream())
                .filter(branch -> branch.row() == row)
                .findFirst()
                .flatMap(branch ->
                        location(new CodePlace(subjectDirectory + branch.path(), branch.line(), branch.column())));
    }

    private Optional<CodeLocation> location(CodePlace place) {
        return excerpts.at(place)
                .flatMap(lines -> CodePlace.holder(evidence.capture(), place.file())
                        .map(holder -> CodeLocation.builder()
                                .packageName(holder.name())
                                .file(place.file().substring(holder.directory().length() + 1))
                                .line(place.line())
                                .column(place.column())
                                .text(lines.context()
                                        .get(place.line() - lines.firstLine())
                                        .strip())
                                .changed(isNew(holder, place, lines))
                                .context(new CodeLocation.Context(lines.firstLine(), lines.context()))
                                .build()));
    }

    private boolean isNew(InstalledPackage holder, CodePlace place, Excerpts.Lines lines) {
        if (listing != null && subjectDirectory.equals(holder.directory() + "/")) {
            return listing.isNew(place.file().substring(subjectDirectory.length()), lines.offset());
        }
        if (baseline == null) {
            return listing == null || listing.side().equals(CodeListing.ONLY);
        }
        if (baselineExcerpts == null) {
            baselineExcerpts = new Excerpts(baseline);
        }
        boolean samePackage = holder.integrity().isPresent()
                && baseline.capture().packages().stream()
                        .anyMatch(old -> old.integrity().equals(holder.integrity()));
        return !samePackage && !baselineExcerpts.loaded(holder.name(), lines.digest());
    }
}
