package dev.behaviorlock.trace;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.profile.Artifact;
import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.api.profile.EvidenceRef;
import dev.behaviorlock.api.profile.Normalizer;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Subject;
import dev.behaviorlock.api.report.ChangedCode;
import dev.behaviorlock.trace.behavior.Normalization;
import dev.behaviorlock.trace.code.ChangedCodeReader;
import dev.behaviorlock.trace.code.CodeListing;
import dev.behaviorlock.trace.decoy.DecoyMatcher;
import dev.behaviorlock.trace.syntax.LineExcerpt;
import dev.behaviorlock.trace.syntax.LineReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Derives the behaviors that {@code docs/behaviors.md} defines from strace output. It has no state. */
public final class TraceNormalizer implements Normalizer {
    private static final int VERSION = 3;

    /** Creates one. */
    public TraceNormalizer() {}

    @Override
    public int version() {
        return VERSION;
    }

    @Override
    public Profile normalize(Evidence evidence) {
        return new Normalization(evidence).profile(VERSION);
    }

    /**
     * Derives the profile of anyone's trace: a file, or a directory of the files that {@code strace -ff} wrote.
     * {@link SuppliedTrace} can also name its home and working directories, and gives evidence that can be stored.
     *
     * @throws BehaviorLockException if it is unreadable, is no trace, is cut in a line, or passes a limit
     */
    public Profile profile(Path trace, Subject subject) {
        return normalize(SuppliedTrace.of(trace, subject).evidence());
    }

    /**
     * Returns the text of lines of evidence, each cut to about 1,000 characters. The environment that {@code strace -v}
     * shows is removed, and decoy values are replaced by their ids. The text is still chosen by the package.
     *
     * @throws BehaviorLockException if the evidence does not have one of the lines, with that digest
     */
    public Map<EvidenceRef, String> excerpts(Evidence evidence, Collection<EvidenceRef> references) {
        Map<String, List<EvidenceRef>> byArtifact = references.stream()
                .sorted(Comparator.comparingLong(EvidenceRef::line))
                .collect(Collectors.groupingBy(EvidenceRef::artifact, TreeMap::new, Collectors.toList()));
        Map<EvidenceRef, String> excerpts = new LinkedHashMap<>();
        DecoyMatcher decoys = new DecoyMatcher(references.isEmpty() ? Map.of() : evidence.decoys());
        byArtifact.forEach((name, wanted) -> {
            Artifact artifact = evidence.artifacts().get(name);
            if (artifact == null) {
                throw new BehaviorLockException(
                        "The evidence has no artifact '" + name + "'. Give the profile's own evidence.");
            }
            LineReader.read(Normalization.label(evidence, name), artifact::open, (input, lines) -> {
                for (EvidenceRef reference : wanted) {
                    moveTo(reference, lines, Normalization.label(evidence, name));
                    excerpts.put(reference, LineExcerpt.of(lines, decoys));
                }
            });
        });
        return Collections.unmodifiableMap(excerpts);
    }

    /** Returns the code diff in some evidence, with what ran of it. Only the exercise phase and static mode compare code. */
    public Optional<ChangedCode> changedCode(Evidence evidence) {
        return CodeListing.in(evidence).map(listing -> new ChangedCodeReader(listing, evidence).read());
    }

    private static void moveTo(EvidenceRef reference, LineReader lines, String label) throws IOException {
        boolean found = reference.line() > 0;
        while (found && lines.number() < reference.line()) {
            found = lines.next();
        }
        if (!found || !lines.site(reference.artifact()).digest().equals(reference.lineDigest())) {
            throw new BehaviorLockException(label + " does not have the line " + reference.line()
                    + " that the profile names. Give the profile's own evidence.");
        }
    }
}
