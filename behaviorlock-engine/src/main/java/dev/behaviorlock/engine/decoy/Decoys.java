package dev.behaviorlock.engine.decoy;

import static dev.behaviorlock.api.text.LinuxPaths.isWithin;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.api.text.Resources;
import dev.behaviorlock.engine.Decoy;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The decoy files and variables of one capture. Every value is random; nothing comes from the host. */
public final class Decoys {
    private static final Pattern SECRET = Pattern.compile("<<([^<>]+)>>");
    private static final Pattern OWN_SECRET = Pattern.compile(Decoy.SECRET, Pattern.LITERAL);
    private static final Pattern RUN = Pattern.compile("\\{([adhu])(\\d+)}");
    private static final Map<String, String> ALPHABETS =
            Resources.table(Decoys.class.getResourceAsStream("alphabets.properties"));

    // Decoys guard nothing, so they need to be fresh, not cryptographically strong.
    private final SplittableRandom random = new SplittableRandom();
    private final Map<String, String> values = new TreeMap<>();
    private final Map<String, String> variables = new TreeMap<>();
    private final List<Input> files = new ArrayList<>();
    private final String home;
    private final String work;

    /**
     * Makes fresh standard decoys for a sandbox with this home and project directory, and the caller's own, each in place of a standard one of the same name.
     *
     * @throws BehaviorLockException if one file would have to be the directory of another
     */
    public Decoys(String home, String work, List<Decoy> own) {
        this.home = home;
        this.work = work;
        Map<String, String> shapes = new LinkedHashMap<>();
        for (String line : template("variables.txt").lines().toList()) {
            int space = line.indexOf(' ');
            shapes.put(line.substring(0, space), "<<" + line.substring(space + 1) + ">>");
        }
        shapes.putAll(fileTemplates("files.txt"));
        own.forEach(decoy -> shapes.remove(decoy.name()));
        requireRoom(Stream.concat(shapes.keySet().stream(), own.stream().map(Decoy::name))
                .toList());

        Map<String, String> planted = new LinkedHashMap<>();
        shapes.forEach((name, shape) -> planted.put(
                name, SECRET.matcher(shape).replaceAll(secret -> fresh(unused(id(name)), secret.group(1)))));
        for (Decoy decoy : own) {
            planted.put(
                    decoy.name(),
                    OWN_SECRET
                            .matcher(decoy.template())
                            .replaceAll(secret -> fresh(unused(id(decoy.name())), "{h32}")));
        }
        planted.forEach((name, text) -> {
            if (name.contains("/")) {
                files.add(file(name, text, 0600));
            } else {
                variables.put(name, text);
            }
        });
    }

    /** Adds the ordinary files below a directory, except those in whose way a decoy lies. */
    public void plantOrdinaryFiles(String directory) {
        fileTemplates("ordinary-files.txt").forEach((name, text) -> {
            Input ordinary = file(name, text, 0644);
            if (isWithin(ordinary.path(), directory)
                    && files.stream()
                            .map(Input::path)
                            .noneMatch(decoy -> isWithin(decoy, ordinary.path()) || isWithin(ordinary.path(), decoy))) {
                files.add(ordinary);
            }
        });
    }

    private Input file(String name, String text, int mode) {
        String path = (name.startsWith("~") ? home : work) + name.substring(name.indexOf('/'));
        return Input.file(path, text.getBytes(StandardCharsets.UTF_8), mode);
    }

    private static String id(String name) {
        return (name.contains("/") ? "file:" : "env:") + name.substring(name.indexOf('/') + 1);
    }

    private static void requireRoom(List<String> names) {
        for (String name : names) {
            for (String other : names) {
                if (other.startsWith(name + "/")) {
                    throw new BehaviorLockException("the decoy " + name + " cannot be a file, because the decoy "
                            + other + " lies in it; name files, not directories");
                }
            }
        }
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

    /** Returns the content of each file of a template, by its path under {@code ~} or {@code $WORK}. */
    private static Map<String, String> fileTemplates(String name) {
        Map<String, String> contents = new LinkedHashMap<>();
        Pattern.compile("(?m)^== ")
                .splitAsStream(template(name))
                .filter(entry -> !entry.isBlank())
                .forEach(entry -> {
                    int end = entry.indexOf('\n');
                    contents.put(entry.substring(0, end).replaceFirst("^\\./", "\\$WORK/"), entry.substring(end + 1));
                });
        return contents;
    }

    private static String template(String name) {
        return Resources.text(Decoys.class.getResourceAsStream(name))
                .lines()
                .filter(line -> !line.startsWith("#"))
                .collect(Collectors.joining("\n", "", "\n"));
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
        return random.ints(length, 0, alphabet.length())
                .mapToObj(at -> alphabet.substring(at, at + 1))
                .collect(Collectors.joining());
    }
}
