package dev.behaviorlock.rules;

import static dev.behaviorlock.rules.Samples.behavior;
import static dev.behaviorlock.rules.Samples.profile;
import static dev.behaviorlock.rules.Samples.with;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.report.Comparison;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.text.Wildcards;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class RulePropertiesTest {
    @Provide
    Arbitrary<List<Behavior>> behaviors() {
        Arbitrary<String> kinds = Arbitraries.of(
                "filesystem.read inspect",
                "filesystem.write mkdir",
                "filesystem.delete rename",
                "process.exec exec",
                "network.connect connect",
                "environment.read read",
                "package.script install",
                "future.kind act");
        Arbitrary<String> targets = Arbitraries.of(
                        "",
                        "$HOME",
                        "$WORK",
                        "$PACKAGE",
                        "$UNKNOWN",
                        "proc",
                        "1",
                        "root",
                        "home",
                        "var",
                        ".ssh",
                        "sh",
                        "fd",
                        "[",
                        "unix:",
                        "*")
                .list()
                .ofMaxSize(5)
                .map(segments -> String.join("/", segments));
        return Combinators.combine(kinds, targets)
                .as(Samples::on)
                .list()
                .ofMaxSize(12)
                .uniqueElements();
    }

    @Property(seed = "20260101", tries = 300)
    void exactlyTheBehaviorsThatTheBaselineLacksAreAdded(
            @ForAll("behaviors") List<Behavior> old, @ForAll("behaviors") List<Behavior> more) {
        Set<Behavior> all = new LinkedHashSet<>(old);
        all.addAll(more);
        Comparison comparison =
                Rules.standard().compare(profile(old.toArray(Behavior[]::new)), profile(all.toArray(Behavior[]::new)));
        old.forEach(all::remove);

        assertEquals(all.size(), comparison.added().size());
        assertEquals(all, comparison.added().stream().map(Finding::behavior).collect(Collectors.toSet()));
    }

    @Property(seed = "20260101")
    void globsAgreeWithRegularExpressions(
            @ForAll @Chars({'a', 'b', '/', '*'}) @StringLength(max = 7) String pattern,
            @ForAll @Chars({'a', 'b', '/'}) @StringLength(max = 6) String text) {
        String regex = pattern.replace("**", "#").replace("*", "[^/]*").replace("#", ".*");

        assertEquals(text.matches(regex), Wildcards.matches(pattern, text, "/"));
    }

    @Test
    void neitherManyBehaviorsNorHostileNamesMakeAComparisonSlow() {
        Behavior[] old = IntStream.range(0, 20_000)
                .mapToObj(i -> behavior("process.exec exec /usr/bin/sh -c " + i))
                .toArray(Behavior[]::new);
        Behavior[] now = IntStream.range(0, 20_000)
                .mapToObj(i -> with(behavior("process.exec exec /usr/bin/sh -x " + i), "written"))
                .toArray(Behavior[]::new);

        assertTimeoutPreemptively(Duration.ofSeconds(60), () -> {
            assertEquals(
                    20_000,
                    Rules.standard().compare(profile(old), profile(now)).added().size());
            assertFalse(Wildcards.matches("**a**a**a**a**a**b", "a".repeat(100_000), "/"));
        });
    }
}
