package dev.behaviorlock.engine;

import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.report.RuleId;
import dev.behaviorlock.api.report.Waiver;
import dev.behaviorlock.api.value.Sorted;
import dev.behaviorlock.common.json.Json;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.immutables.value.Value;

/**
 * What may run, where and within which limits, and how findings are judged. {@code docs/policy.md} describes its
 * file. Building one throws {@link IllegalArgumentException} for a wrong phase, blocked package or blocked rule, and for
 * options without a backend.
 *
 * @param mode whether package code is run
 * @param backend the id of the one backend to use; without it, the usable one of the highest priority is
 * @param runnerImage the image for a backend that uses one. Without a backend, it chooses {@code docker}.
 * @param backendOptions the options for the backend that is named, such as {@code accel} for {@code vm}. It refuses
 *     those it does not know.
 * @param namedPhases the phases that were set; see {@link #phases()}
 * @param namedSinkhole what was set for {@link #sinkhole()}
 * @param limits the limits of each run
 * @param threshold the level from which the command line exits with 1
 * @param blockedPackages the packages that never run: {@code name} or {@code name@version}, where {@code *} matches
 *     anything
 * @param blockedRules the manifest rules whose findings keep a tree from running, unless they are waived
 * @param credentialLocations path patterns that count as credential locations beside the standard ones
 * @param persistenceLocations path patterns that count as persistence locations beside the standard ones
 * @param secretVariables variable names that count as secret beside the standard ones
 * @param waivers the accepted findings
 * @param decoys the secrets that are planted beside the standard decoys. One of the same name replaces a standard one.
 * @param driver the caller's script. It is run as one more phase, or as the only one if no phases were set.
 * @param lock whose {@code behaviorlock.lock} accepts the findings of a review; without it, none does
 * @param unobservable the versions whose failure to be observed leaves a review complete
 * @param budget the time after which a diff, inspection, review, lock or check ends with an incomplete report of what was done
 * @param ignoredLockfiles path patterns of lockfiles that a review of all lockfiles names and leaves out, such as test
 *     data
 */
@Value.Builder
public record Policy(
        Mode mode,
        Optional<String> backend,
        Optional<String> runnerImage,
        Map<String, String> backendOptions,
        Optional<List<Phase>> namedPhases,
        Optional<Boolean> namedSinkhole,
        Limits limits,
        ReviewLevel threshold,
        List<String> blockedPackages,
        List<RuleId> blockedRules,
        List<String> credentialLocations,
        List<String> persistenceLocations,
        List<String> secretVariables,
        List<Waiver> waivers,
        List<Decoy> decoys,
        Optional<Driver> driver,
        Optional<LockSide> lock,
        List<UnobservableVersion> unobservable,
        Optional<Duration> budget,
        List<String> ignoredLockfiles) {

    private static final List<String> MANIFEST_RULES =
            List.of("BL700", "BL701", "BL702", "BL704", "BL705", "BL706", "BL710");

    private static final Pattern PACKAGE_PATTERN = Pattern.compile("@?[\\w.*~/-]+(@[\\w.*+-]+)?");

    private static final long MAX_FILE_BYTES = 4 << 20;

    public Policy {
        backendOptions = Sorted.copyOf(backendOptions);
        namedPhases = namedPhases.map(List::copyOf);
        List<Phase> phases = phases(namedPhases, driver.isPresent());
        decoys = List.copyOf(decoys);
        blockedPackages = List.copyOf(blockedPackages);
        blockedRules = List.copyOf(blockedRules);
        credentialLocations = List.copyOf(credentialLocations);
        persistenceLocations = List.copyOf(persistenceLocations);
        secretVariables = List.copyOf(secretVariables);
        waivers = List.copyOf(waivers);
        unobservable = List.copyOf(unobservable);
        ignoredLockfiles = List.copyOf(ignoredLockfiles);
        if (phases.isEmpty()
                || phases.stream().anyMatch(phase -> PhaseDefinition.find(phase).isEmpty())
                || Set.copyOf(phases).size() != phases.size()) {
            throw new IllegalArgumentException(
                    "the phases are one or more of " + PhaseDefinition.names() + ", each once; not " + phases);
        }
        if (!backendOptions.isEmpty() && backend.isEmpty() && runnerImage.isEmpty()) {
            throw new IllegalArgumentException(
                    "the options " + backendOptions.keySet() + " belong to one backend, and none is named");
        }
        if (decoys.stream().map(Decoy::name).distinct().count() != decoys.size()) {
            throw new IllegalArgumentException("a decoy is named twice in " + decoys);
        }
        for (String pattern : blockedPackages) {
            if (!PACKAGE_PATTERN.matcher(pattern).matches()) {
                throw new IllegalArgumentException("'" + pattern
                        + "' must be a name or name@version, in which * matches anything; ranges are not read");
            }
        }
        for (RuleId rule : blockedRules) {
            if (!MANIFEST_RULES.contains(rule.id())) {
                throw new IllegalArgumentException(
                        rule + " cannot block a run, since it is not known before one. These can: "
                                + String.join(", ", MANIFEST_RULES));
            }
        }
    }

    /** Returns a builder that holds the defaults. */
    public static Builder builder() {
        return new Builder()
                .mode(Mode.ISOLATED)
                .limits(Limits.builder().build())
                .threshold(ReviewLevel.HIGH);
    }

    /** Returns a builder that holds these values. */
    public Builder toBuilder() {
        return new Builder().copyOf(this);
    }

    private static List<Phase> phases(Optional<List<Phase>> named, boolean hasDriver) {
        Phase driven = PhaseDefinition.OWN_DRIVER.phase();
        if (named.isEmpty()) {
            return hasDriver ? List.of(driven) : PhaseDefinition.DEEP;
        }
        List<Phase> chosen = named.get();
        if (chosen.contains(driven) && !hasDriver) {
            throw new IllegalArgumentException("the phase " + driven + " needs a script; give a driver");
        }
        return hasDriver && !chosen.contains(driven)
                ? Stream.concat(chosen.stream(), Stream.of(driven)).toList()
                : chosen;
    }

    /** Returns the phases that a diff or a review observes; by default lifecycle and exercise. */
    public List<Phase> phases() {
        return phases(namedPhases, driver.isPresent());
    }

    /** Returns whether phases or a driver were given, so that the default phases do not apply. */
    public boolean namesPhases() {
        return namedPhases.isPresent() || driver.isPresent();
    }

    /**
     * Returns whether the sandbox's traffic meets inert responders instead of no network. Unless it was set, that is so
     * with the default phases, and not with {@linkplain #namesPhases() named} ones.
     */
    public boolean sinkhole() {
        return namedSinkhole.orElse(!namesPhases());
    }

    /** Returns the policy that applies when none is given. */
    public static Policy standard() {
        return builder().build();
    }

    /**
     * Reads a policy file.
     *
     * @throws dev.behaviorlock.api.BehaviorLockException naming the line of the first mistake
     */
    public static Policy read(Path file) {
        return PolicyReader.read(Json.read(file, MAX_FILE_BYTES));
    }

    /** Reads the content of a policy file, as {@link #read} does. Errors call it by the given name. */
    public static Policy parse(byte[] content, String name) {
        return PolicyReader.read(Json.read(content, name));
    }

    /** Builds a {@link Policy}. */
    public static final class Builder extends PolicyBuilder {
        Builder() {}

        /** Sets {@link Policy#phases()}. */
        public Builder phases(List<Phase> phases) {
            return namedPhases(phases);
        }

        /** Sets {@link Policy#sinkhole()}. */
        public Builder sinkhole(boolean sinkhole) {
            return namedSinkhole(sinkhole);
        }
    }
}
