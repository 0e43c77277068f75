package dev.behaviorlock.cli;

import dev.behaviorlock.api.BehaviorLockException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The claims that a signer makes, or that a verifier requires. */
final class ClaimOptions {
    @Option(names = "--commit", paramLabel = "ID")
    @Nullable
    String commit;

    @Option(names = "--claim", paramLabel = "NAME=VALUE")
    List<String> claims = new ArrayList<>();

    Map<String, String> read() {
        List<String> all = new ArrayList<>(claims);
        if (commit != null) {
            all.add("commit=" + commit);
        }
        return pairs("--claim", all);
    }

    /** picocli's own maps let the last of two values win, which would drop a requirement. */
    static Map<String, String> pairs(String option, List<String> given) {
        Map<String, String> pairs = new LinkedHashMap<>();
        for (String pair : given) {
            int equals = pair.indexOf('=');
            if (equals < 1 || equals == pair.length() - 1) {
                throw new BehaviorLockException(option + " needs a name, = and a value, but has '" + pair + "'");
            }
            if (pairs.put(pair.substring(0, equals), pair.substring(equals + 1)) != null) {
                throw new BehaviorLockException(
                        option + " names " + pair.substring(0, equals) + " twice; give it once");
            }
        }
        return pairs;
    }
}
