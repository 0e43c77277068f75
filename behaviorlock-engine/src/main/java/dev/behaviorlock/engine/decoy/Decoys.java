package dev.behaviorlock.engine.decoy;

import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.common.files.Resources;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The decoy files and variables of one capture. Every value is random; nothing comes from the host. */
public final class Decoys {
    private static final Pattern SECRET = Pattern.compile("<<([^<>]+)>>");
    private static final Pattern RUN = Pattern.compile("\\{([adhu])(\\d+)}");
    private static final Map<String, String> ALPHABETS = Map.of(
            "a",
            "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789",
            "u",
            "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567",
            "d",
            "0123456789",
            "h",
            "0123456789abcdef");

    // Decoys guard nothing, so they need to be fresh, not cryptographically strong.
    private final SplittableRandom random = new SplittableRandom();
    private final Map<String, String> values = new TreeMap<>();
    private final Map<String, String> variables = new TreeMap<>();
    private final List<Input> files = new ArrayList<>();

    /** Makes fresh decoys for a sandbox with this home and project directory. */
    public Decoys(String home, String work) {
        for (String line : template("variables.txt").lines().toList()) {
            int space = line.indexOf(' ');
            String name = line.substring(0, space);
            variables.put(name, fresh("env:" + name, line.substring(space + 1)));
        }
        template("files.txt")
                .transform(Pattern.compile("(?m)^== ")::splitAsStream)
                .filter(entry -> !entry.isBlank())
                .forEach(entry -> {
                    String path = entry.substring(0, entry.indexOf('\n'));
                    String content = fill("file:" + path.substring(2), entry.substring(path.length() + 1));
                    files.add(Input.file(
                            (path.startsWith("~") ? home : work) + path.substring(1),
                            content.getBytes(StandardCharsets.UTF_8),
                            0600));
                });
    }

    /** Adds a decoy that is the whole content of a file. */
    public void plant(String id, String shape, String path) {
        files.add(Input.file(path, fresh(id, shape).getBytes(StandardCharsets.UTF_8), 0444));
    }

    /** Returns the values by their stable ids, such as {@code env:GITHUB_TOKEN} and {@code file:.npmrc}. */
    public Map<String, String> values() {
        return Collections.unmodifiableMap(values);
    }

    public Map<String, String> variables() {
        return Collections.unmodifiableMap(variables);
    }

    public List<Input> files() {
        return List.copyOf(files);
    }

    private static String template(String name) {
        return Resources.text(Decoys.class.getResourceAsStream(name))
                .lines()
                .filter(line -> !line.startsWith("#"))
                .collect(Collectors.joining("\n", "", "\n"));
    }

    private String fill(String id, String content) {
        return SECRET.matcher(content).replaceAll(secret -> fresh(unused(id), secret.group(1)));
    }

    private String unused(String id) {
        String candidate = id;
        for (int n = 2; values.containsKey(candidate); n++) {
            candidate = id + ":" + n;
        }
        return candidate;
    }

    private String fresh(String id, String shape) {
        String value = RUN.matcher(shape)
                .replaceAll(run -> randomText(
                        Objects.requireNonNull(ALPHABETS.get(run.group(1))), Integer.parseInt(run.group(2))));
        values.put(id, value);
        return value;
    }

    private String randomText(String alphabet, int length) {
        StringBuilder text = new StringBuilder();
        while (text.length() < length) {
            text.append(alphabet.charAt(random.nextInt(alphabet.length())));
        }
        return text.toString();
    }
}
