package dev.behaviorlock.npm.observe;

import dev.behaviorlock.api.isolation.IsolatedRunner;
import dev.behaviorlock.api.text.Printable;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.engine.ProgressListener;
import dev.behaviorlock.rules.Rule;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a caller has chosen.
 *
 * @param runners the backends to choose from, or null for the installed ones
 * @param reuse whether observations may come from the cache
 */
public record Settings(
        Policy policy,
        List<Rule> rules,
        @Nullable List<IsolatedRunner> runners,
        ProgressListener listener,
        Map<String, String> environment,
        Path home,
        Path cache,
        boolean offline,
        @Nullable Instant before,
        boolean reuse) {
    /** Tells the listener a sentence, which may hold package-controlled text. */
    public void say(String message) {
        listener.progress(Printable.line(message));
    }
}
