package dev.behaviorlock.npm.acceptance;

import static dev.behaviorlock.npm.acceptance.LockWords.require;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.common.files.EditedFile;
import dev.behaviorlock.common.files.TextFiles;
import dev.behaviorlock.common.findings.Act;
import dev.behaviorlock.engine.Mode;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.engine.policy.Experiments;
import dev.behaviorlock.engine.policy.PhaseChoice;
import dev.behaviorlock.npm.observe.FindingEdits;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The content of a lock: how the dependencies were observed, and the accepted lines of each package. */
public record LockContent(String observed, SortedMap<String, SortedSet<String>> byOwner) {
    public static final String FILE = "behaviorlock.lock";

    public static final int MAX_BYTES = 16 << 20;

    private static final String VERSION = "version 1";
    static final String OBSERVED = "observed ";
    private static final Pattern RULE = Pattern.compile("[A-Z][A-Z0-9_-]*");
    private static final String HEADER = """
            # What this project's dependencies are accepted to do, at the levels medium and above.
            # `behaviorlock lock` writes this file, and `behaviorlock check` fails on anything beyond it.
            """;

    private LockContent(String observed) {
        this(observed, new TreeMap<>());
    }

    public static LockContent nothing(Policy policy) {
        return new LockContent(observed(policy));
    }

    /** Accepts the findings of a whole project. A waived one is left to its waiver, which may expire. */
    public static LockContent of(Report report, Policy policy) {
        return nothing(policy)
                .accepting(
                        report.added().stream().filter(LockContent::canAccept).toList());
    }

    private static String observed(Policy policy) {
        SortedSet<String> phases =
                policy.phases().stream().map(Phase::id).collect(Collectors.toCollection(TreeSet::new));
        return policy.mode() == Mode.STATIC
                ? "static"
                : String.join(" ", phases) + (policy.sinkhole() ? " sinkhole" : " offline") + Experiments.words(policy);
    }

    static boolean counts(Finding finding) {
        return finding.reviewLevel().reaches(ReviewLevel.MEDIUM);
    }

    static boolean canAccept(Finding finding) {
        return counts(finding) && finding.waiver().isEmpty();
    }

    /** Returns a lock that was observed like this one, and accepts nothing. */
    LockContent emptied() {
        return new LockContent(observed);
    }

    /** Returns a lock that accepts just these findings, with no line for a part of an act that has one. */
    LockContent accepting(List<Finding> findings) {
        LockContent accepted = emptied();
        for (Act act : Act.of(findings)) {
            for (Finding finding : act.findings()) {
                if (!accepted.covers(finding)) {
                    FindingLines.of(finding, act.directory())
                            .forEach(claim -> accepted.add(finding.behavior().owner(), claim));
                }
            }
        }
        return accepted;
    }

    /** Leaves out each finding's own lines, which are not needless even where one line would do for the whole act. */
    LockContent withoutLinesOf(Report report) {
        LockContent own = emptied();
        report.added().stream()
                .filter(LockContent::canAccept)
                .forEach(finding -> FindingLines.of(finding)
                        .forEach(claim -> own.add(finding.behavior().owner(), claim)));
        return without(own);
    }

    /** Takes over another lock's lines for some packages. */
    LockContent include(LockContent other, Predicate<String> owners) {
        other.byOwner.forEach((owner, claims) ->
                claims.stream().filter(claim -> owners.test(owner)).forEach(claim -> add(owner, claim)));
        return this;
    }

    private void add(String owner, String claim) {
        byOwner.computeIfAbsent(owner, name -> new TreeSet<>()).add(claim);
    }

    /** Reads a lock on disk, if there is one. */
    public static Optional<LockContent> read(Path file) {
        return new EditedFile(file, MAX_BYTES).read().map(text -> parse(text, file.toString()));
    }

    /** Reads a lock that is to be changed after long work, and refuses now what could not be changed then. */
    public static Optional<LockContent> readToEdit(Path file) {
        new EditedFile(file, MAX_BYTES).requireEditable();
        return read(file);
    }

    /** Adds these lines to a lock, or writes a new one. A reason that is not empty becomes each new line's comment. */
    public void addTo(Path file, String reason) {
        edit(
                file,
                reason,
                present -> present.emptied().include(present, owner -> true).include(this, owner -> true));
    }

    /**
     * Makes a lock say these lines, and returns what it said until now. Lines that were added to it since it was read
     * stay too.
     */
    LockContent replace(Path file, LockContent whenRead) {
        return edit(file, "", present -> include(present.without(whenRead), owner -> true));
    }

    private LockContent edit(Path file, String reason, UnaryOperator<LockContent> change) {
        AtomicReference<LockContent> before = new AtomicReference<>(emptied());
        new EditedFile(file, MAX_BYTES).edit(content -> {
            String text = content.orElse(HEADER + VERSION + "\n" + OBSERVED + observed + "\n");
            LockContent present = parse(text, file.toString());
            before.set(present);
            return LockEditor.edit(text, present, change.apply(present), reason);
        });
        return Objects.requireNonNull(before.get());
    }

    /** Reads a lock, and refuses a damaged one with its line. */
    public static LockContent parse(byte[] content, String file) {
        return parse(TextFiles.decode(content), file);
    }

    private static LockContent parse(String text, String file) {
        LockContent accepted = null;
        boolean versioned = false;
        String owner = null;
        int number = 0;
        for (String line : text.lines().toList()) {
            number++;
            try {
                require(!TextFiles.isConflictMarker(line), "there is a merge conflict marker");
                List<String> words = LockWords.split(line);
                String plain = String.join(" ", words);
                if (words.isEmpty()) {
                    continue;
                }
                if (!versioned) {
                    require(plain.equals(VERSION), "a lock that this release reads begins with \"" + VERSION + "\"");
                    versioned = true;
                } else if (accepted == null) {
                    require(plain.startsWith(OBSERVED), "the line \"observed ...\" is missing");
                    accepted = new LockContent(plain.substring(OBSERVED.length()));
                } else if (words.size() == 1) {
                    require(!Character.isWhitespace(line.charAt(0)), "a behavior has a rule, a type and a target");
                    owner = plain;
                } else {
                    require(
                            words.size() >= 3 && RULE.matcher(words.get(0)).matches(),
                            "a behavior has a rule, a type and a target");
                    require(owner != null, "a behavior must follow its package's name");
                    accepted.add(Objects.requireNonNull(owner), FindingLines.line(words));
                }
            } catch (IllegalArgumentException e) {
                throw damaged(file + ", line " + number + ": " + e.getMessage());
            }
        }
        if (accepted == null) {
            throw damaged(file + " is empty or cut short");
        }
        return accepted;
    }

    private static BehaviorLockException damaged(String problem) {
        return new BehaviorLockException(problem + ". Restore it, or delete it and lock again.")
                .onCommandLine("To lock, run `behaviorlock lock`.");
    }

    /** Returns the phases and the network with which this lock was made. A static one has no phases. */
    PhaseChoice phases() {
        List<String> words = List.of(observed.split(" "));
        return PhaseChoice.named(words, words.contains("sinkhole"));
    }

    public boolean isObservedAs(Policy policy) {
        return observed.equals(observed(policy));
    }

    /** Observing less than the lock did would pass without having looked, and observing more could never pass. */
    public void requireObservedAs(Policy policy, String file) {
        if (!isObservedAs(policy)) {
            throw new BehaviorLockException(
                            file + " was observed as \"" + observed + "\", and this check would observe \""
                                    + observed(policy) + "\". Observe as it was made, or lock again.")
                    .onCommandLine("Give the options that it was made with, such as "
                            + (phases().phases().isEmpty() ? "--mode static" : phases().options())
                            + ", or run `behaviorlock lock`.");
        }
    }

    public int size() {
        return byOwner.values().stream().mapToInt(Set::size).sum();
    }

    /** Returns the lines that only this lock has. */
    public LockContent without(LockContent other) {
        LockContent only = emptied();
        byOwner.forEach((owner, claims) ->
                claims.stream().filter(claim -> !other.has(owner, claim)).forEach(claim -> only.add(owner, claim)));
        return only;
    }

    /** Returns each line after its package's name. */
    public List<String> lines() {
        List<String> all = new ArrayList<>();
        byOwner.forEach((owner, claims) -> claims.forEach(claim -> all.add(owner + " " + claim)));
        return all;
    }

    boolean has(String owner, String claim) {
        return byOwner.getOrDefault(owner, Collections.emptySortedSet()).contains(claim);
    }

    boolean covers(Finding finding) {
        List<String> claims = FindingLines.of(finding);
        Set<String> accepted = byOwner.getOrDefault(finding.behavior().owner(), Collections.emptySortedSet());
        return !claims.isEmpty()
                && (accepted.containsAll(claims)
                        || accepted.stream().anyMatch(line -> FindingLines.acceptsActOf(line, finding)));
    }

    /** Returns the report with only the findings of medium and above that this lock does not accept. */
    public Report beyond(Report report) {
        List<Comparison> comparisons = report.comparisons().stream()
                .map(all -> FindingEdits.keep(all, finding -> counts(finding) && !covers(finding)))
                .map(open -> open.toBuilder().addedSequences(List.of()).build())
                .toList();
        return report.toBuilder().comparisons(comparisons).build();
    }
}
