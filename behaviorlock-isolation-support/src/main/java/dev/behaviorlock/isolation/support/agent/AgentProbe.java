package dev.behaviorlock.isolation.support.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.isolation.support.Architecture;
import dev.behaviorlock.isolation.support.GuardTrial;
import dev.behaviorlock.isolation.support.Programs;
import dev.behaviorlock.isolation.support.SetupException;
import dev.behaviorlock.isolation.support.Tracer;
import dev.behaviorlock.isolation.support.image.ImageFacts;
import java.util.List;
import java.util.Optional;

/** Shows, by running in it, that an image works and that the guards hold there. */
public final class AgentProbe {
    /** A step starts as a child of the supervisor, so this is the image's Perl, wherever that is. */
    public static final String PERL = "/proc/self/exe";

    private AgentProbe() {}

    /** Returns the request that tries the guards and starts Node. */
    public static RunRequest request(Architecture architecture, ImageFacts facts) {
        if (!Programs.isAtLeast(Programs.version(facts.tracer()), Tracer.OLDEST)) {
            throw new SetupException(
                    "the image's " + facts.tracer() + " is too old",
                    "use an image with strace " + Tracer.OLDEST + " or later");
        }
        return GuardTrial.request(
                architecture, PERL, true, List.of(List.of(facts.node().path(), "--eval", "0")));
    }

    /** Returns what worked in that request's run and must not, if anything did. */
    public static Optional<String> breach(RunResult result, String remedy) {
        requireSuccess(result, result.outcome() == RunOutcome.COMPLETED && GuardTrial.succeeded(result), remedy);
        return Optional.of(GuardTrial.breach(result)).filter(breach -> !breach.isEmpty());
    }

    /** Throws what a run of our own said, unless it succeeded. */
    public static void requireSuccess(RunResult result, boolean succeeded, String remedy) {
        if (!succeeded) {
            String said = (result.detail() + " " + new String(result.stderr(), UTF_8)).replaceAll("\\p{C}+", " ");
            throw new SetupException("the probe fails in the image: " + said.strip(), remedy);
        }
    }
}
