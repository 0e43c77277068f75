package dev.behaviorlock.npm.project;

import dev.behaviorlock.npm.manifest.NpmJson;
import dev.behaviorlock.npm.tree.Ranges;
import dev.behaviorlock.npm.tree.Versions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The project's {@code overrides} or {@code resolutions}, which replace what packages ask for. */
public final class Overrides {
    private static final Pattern YARN_SEGMENT = Pattern.compile("(?:@[^/]+/)?[^/]+");
    private static final Pattern PNPM_PARENT = Pattern.compile("(.*[^ |@])>(?![=\\d ])(.+)");

    /** A name, and the range or version that may follow it after an {@code @}. */
    public record Selector(String name, String range) {
        static final Selector ANY = new Selector("", "");

        public static Selector of(String text) {
            int sign = text.indexOf('@', 1);
            return sign < 0 ? new Selector(text, "") : new Selector(text.substring(0, sign), text.substring(sign + 1));
        }

        boolean covers(String version) {
            String plain = withoutProtocol(range);
            return plain.isEmpty() || (Versions.isExact(version) && Ranges.includes(plain, version));
        }
    }

    private record Replacement(Selector parent, Selector target, String specifier) {}

    private final PackageManager manager;
    private final Map<String, List<Replacement>> byName = new HashMap<>();
    private final Map<String, String> direct;

    /** @param direct the project's own dependencies, to which {@code $name} refers */
    Overrides(PackageManager manager, Map<String, Object> written, Map<String, String> direct) {
        this.manager = manager;
        this.direct = direct;
        written.forEach((key, value) -> add(Selector.ANY, key, value));
    }

    private void add(Selector outer, String key, @Nullable Object value) {
        if (value instanceof Map<?, ?>) {
            NpmJson.object(value).forEach((inner, nested) -> {
                if (inner.equals(".")) {
                    add(outer, key, nested);
                } else {
                    add(Selector.of(key), inner, nested);
                }
            });
            return;
        }
        List<String> path = path(key);
        if (value instanceof String specifier && !path.isEmpty()) {
            Selector target = Selector.of(path.get(path.size() - 1));
            Selector parent = path.size() > 1 ? Selector.of(path.get(path.size() - 2)) : outer;
            String meant = specifier.startsWith("$") ? direct.getOrDefault(specifier.substring(1), "*") : specifier;
            byName.computeIfAbsent(target.name(), name -> new ArrayList<>())
                    .add(new Replacement(parent, target, meant));
        }
    }

    /** Splits pnpm's {@code a>b} and Yarn's {@code a/b}. */
    private List<String> path(String key) {
        Matcher pnpm = PNPM_PARENT.matcher(key);
        if (pnpm.matches()) {
            return List.of(pnpm.group(1), pnpm.group(2));
        }
        if (manager == PackageManager.NPM || manager == PackageManager.PNPM) {
            return List.of(key);
        }
        Stream<String> segments = YARN_SEGMENT.matcher(key).results().map(MatchResult::group);
        return segments.filter(segment -> !segment.equals("**")).toList();
    }

    /** Returns everything that some dependent may be given for a name. */
    public List<String> possible(String name) {
        return byName.getOrDefault(name, List.of()).stream()
                .map(Replacement::specifier)
                .toList();
    }

    /**
     * Returns what replaces one dependency for certain.
     *
     * @param locked the version that the lockfile gives it, or nothing
     */
    public Optional<String> certain(String parent, String parentVersion, String name, String specifier, String locked) {
        return byName.getOrDefault(name, List.of()).stream()
                .filter(rule -> rule.parent().equals(Selector.ANY)
                        || (rule.parent().name().equals(parent) && rule.parent().covers(parentVersion)))
                .filter(rule -> applies(rule.target(), specifier, locked))
                .map(Replacement::specifier)
                .findFirst();
    }

    /** Yarn Berry compares the text of the two ranges, and the others their meaning. */
    private boolean applies(Selector target, String specifier, String locked) {
        return (manager == PackageManager.YARN_BERRY && !target.range().isEmpty())
                ? withoutProtocol(target.range()).equals(withoutProtocol(specifier))
                : target.covers(locked);
    }

    private static String withoutProtocol(String range) {
        return range.startsWith("npm:") ? range.substring("npm:".length()) : range;
    }
}
