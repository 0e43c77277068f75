package dev.behaviorlock.cli;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.npm.BehaviorLock;
import dev.behaviorlock.npm.Cache;
import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

final class CacheVerb extends Verb {
    @Parameters(arity = "0..1", paramLabel = "ACTION")
    Action action = Action.SHOW;

    @Option(names = "--days", paramLabel = "N")
    @Nullable
    Integer days;

    enum Action {
        SHOW,
        PRUNE
    }

    @Override
    int run(Console console) {
        if (days != null && action != Action.PRUNE) {
            throw new BehaviorLockException(
                    "--days is for pruning. Run 'behaviorlock cache prune --days " + days + "'.");
        }
        if (days != null && days < 0) {
            throw new BehaviorLockException("--days must be 0 or more, not " + days);
        }
        try (BehaviorLock lock =
                BehaviorLock.builder().environment(console.environment()).build()) {
            Cache cache = lock.cache();
            if (action == Action.PRUNE) {
                console.line("removed " + size(cache.prune(Duration.ofDays(days == null ? 30 : days))));
            }
            console.line(cache.directory().toString());
            cache.usage().forEach((part, bytes) -> console.line("  %-13s %s".formatted(part, size(bytes))));
            return 0;
        }
    }

    private static String size(long bytes) {
        return String.format(Locale.ROOT, "%.1f MiB", bytes / (double) (1 << 20));
    }
}
