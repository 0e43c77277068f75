package dev.behaviorlock.rules;

import dev.behaviorlock.api.credential.CredentialLocations;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.RuleId;
import dev.behaviorlock.api.report.Waiver;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A set of rules and waivers. It is immutable and thread-safe. */
public final class Rules {
    private final List<Rule> rules;
    private final ExerciseLevels levels;
    private final List<Waiver> waivers;
    private final @Nullable LocalDate today;

    private Rules(Builder builder) {
        FileQuestions files =
                new FileQuestions(new LocationList(builder.credentials), new LocationList(builder.persistence));
        List<Rule> all = new ArrayList<>(StandardRules.table(files, List.copyOf(builder.variables)));
        all.addAll(builder.added.values());
        this.rules = List.copyOf(all);
        this.levels = new ExerciseLevels(files);
        this.waivers = builder.waivers;
        this.today = builder.today;
    }

    /** Returns the standard rules, with no waiver. */
    public static Rules standard() {
        return builder().build();
    }

    /** Returns a builder that holds the standard rules. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns every rule: the standard ones by id, then those that were added. */
    public List<Rule> all() {
        return rules;
    }

    /**
     * Finds what the candidate did and the baseline did not.
     *
     * @throws IncomparableProfilesException if the two were not observed in the same way
     */
    public Comparison compare(Profile baseline, Profile candidate) {
        Comparability.require(baseline, candidate);
        return difference(baseline, candidate);
    }

    /** Judges a package that has no earlier version: all that it did counts as added. */
    public Comparison judge(Profile candidate) {
        return difference(null, candidate);
    }

    private Comparison difference(@Nullable Profile baseline, Profile candidate) {
        Waivers applied = new Waivers(waivers, today == null ? LocalDate.now(ZoneOffset.UTC) : today);
        return new ProfileDiff(rules, levels, applied, baseline, candidate).find();
    }

    /**
     * Builds {@link Rules}.
     *
     * <p>A location is a path that begins with {@code ~/} (any home directory), {@code $WORK/} (the project), {@code /}
     * or another root of a behavior's target. It stands for that path and all below it. {@code *} matches within a
     * segment, and a segment {@code **} matches any number of segments, also at the start.
     */
    public static final class Builder {
        private final Map<RuleId, Rule> added = new LinkedHashMap<>();
        private final Set<String> credentials = new LinkedHashSet<>(CredentialLocations.PATTERNS);
        private final Set<String> persistence = new LinkedHashSet<>(StandardLists.PERSISTENCE_LOCATIONS);
        private final Set<String> variables = new LinkedHashSet<>(StandardLists.SECRET_VARIABLES);
        private List<Waiver> waivers = List.of();
        private @Nullable LocalDate today;

        private Builder() {}

        /**
         * Adds a rule. The highest matching rule wins, so it can raise a level but never lower one.
         *
         * @throws IllegalArgumentException if its id is taken or begins with {@code BL} and a digit
         */
        public Builder add(Rule rule) {
            if (rule.id().id().matches("BL[0-9].*")) {
                throw new IllegalArgumentException(
                        "the rule id " + rule.id() + " is reserved for standard rules: choose another prefix than BL");
            }
            if (added.putIfAbsent(rule.id(), rule) != null) {
                throw new IllegalArgumentException("two rules have the id " + rule.id());
            }
            return this;
        }

        /**
         * Adds a location that BL100 reports.
         *
         * @throws IllegalArgumentException if the pattern could never match
         */
        public Builder credentialLocation(String pattern) {
            LocationList.check(pattern);
            credentials.add(pattern);
            return this;
        }

        /**
         * Adds a location that BL404 reports.
         *
         * @throws IllegalArgumentException if the pattern could never match
         */
        public Builder persistenceLocation(String pattern) {
            LocationList.check(pattern);
            persistence.add(pattern);
            return this;
        }

        /**
         * Adds a variable that BL101 reports. Case is ignored, and {@code *} matches any characters.
         *
         * @throws IllegalArgumentException if it is no variable's name
         */
        public Builder secretVariable(String name) {
            if (name.isBlank() || name.contains("=") || name.startsWith("$") || !name.equals(name.strip())) {
                throw new IllegalArgumentException(
                        "'" + name + "' is no variable's name: write it like ACME_KEY or ACME_*");
            }
            variables.add(name.toUpperCase(Locale.ROOT));
            return this;
        }

        /** Sets the waivers. */
        public Builder waivers(List<Waiver> waivers) {
            this.waivers = List.copyOf(waivers);
            return this;
        }

        /** Sets the day by which waivers expire. The default is the day of each comparison, in UTC. */
        public Builder today(LocalDate today) {
            this.today = today;
            return this;
        }

        /** Returns the immutable rules. */
        public Rules build() {
            return new Rules(this);
        }
    }
}
