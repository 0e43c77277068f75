package dev.behaviorlock.engine;

import java.util.regex.Pattern;

/**
 * A secret of your own kind to plant beside the standard decoys. Each run gets a fresh random value for it, which is followed
 * like theirs, and reading it is reported as for any credential.
 *
 * <pre>{@code
 * Policy planted = Policy.builder()
 *         .decoys(List.of(Decoy.variable("ACME_KEY"), Decoy.file("~/.acme.json", "{\"token\": \"acme_{secret}\"}")))
 *         .build();
 * }</pre>
 *
 * @param name the variable's name or the file's path
 * @param template the value or content, with {@link #SECRET} wherever a fresh value goes
 */
public record Decoy(String name, String template) {

    /** What stands in a template for 32 random hexadecimal digits. */
    public static final String SECRET = "{secret}";

    private static final Pattern VARIABLE = Pattern.compile("[A-Za-z_][A-Za-z0-9_]{0,99}");

    private static final Pattern NEEDED_BY_THE_RUN = Pattern.compile(
            "HOME|USER|LANG|TZ|CI|GITHUB_ACTIONS|PATH|PWD|INIT_CWD|NODE|NODE_OPTIONS|NODE_EXTRA_CA_CERTS|LD_.*|npm_(package|lifecycle)_.*");

    private static final Pattern FILE = Pattern.compile("(~|\\$WORK)(/(?!\\.\\.?(/|$))[^/\\\\*,\\p{C}]{1,80}){1,16}");

    private static final Pattern INSTALLED = Pattern.compile("\\$WORK/(package\\.json|node_modules)(/.*)?");

    private static final int MAX_TEMPLATE = 16_384;

    public Decoy {
        if (name.contains("/")) {
            requireFile(name);
        } else {
            requireVariable(name);
        }
        if (!template.contains(SECRET) || template.indexOf(0) >= 0 || template.length() > MAX_TEMPLATE) {
            throw new IllegalArgumentException("the text of the decoy " + name + " must hold " + SECRET
                    + ", where the fresh value goes, and have no NUL and at most " + MAX_TEMPLATE + " characters");
        }
    }

    /** Returns a variable whose whole value is the secret. */
    public static Decoy variable(String name) {
        return variable(name, SECRET);
    }

    /**
     * Returns a variable whose value is a template, such as {@code acme_{secret}}.
     *
     * @throws IllegalArgumentException if the name is no variable's or one that the run needs, or the template has no secret
     */
    public static Decoy variable(String name, String template) {
        requireVariable(name);
        return new Decoy(name, template);
    }

    /** Returns a file that holds the secret alone. */
    public static Decoy file(String path) {
        return file(path, SECRET);
    }

    /**
     * Returns a file whose content is a template.
     *
     * @param path begins with {@code ~/} for the home directory, or {@code $WORK/} for the project
     * @throws IllegalArgumentException if no file can be planted there, or the template has no secret
     */
    public static Decoy file(String path, String template) {
        String name = path.replaceFirst("^\\$HOME/", "~/");
        requireFile(name);
        return new Decoy(name, template);
    }

    private static void requireVariable(String name) {
        if (!VARIABLE.matcher(name).matches()) {
            throw new IllegalArgumentException(
                    "'" + name + "' is no variable's name: write one whole name, like ACME_KEY");
        }
        if (NEEDED_BY_THE_RUN.matcher(name).matches()) {
            throw new IllegalArgumentException(name + " cannot be a decoy, because the run needs its own value there");
        }
    }

    private static void requireFile(String path) {
        if (!FILE.matcher(path).matches()) {
            throw new IllegalArgumentException(
                    "'" + path
                            + "' is no path for a decoy: name one file under ~/ or $WORK/, with no '..', '*', ',' or backslash");
        }
        if (INSTALLED.matcher(path).matches()) {
            throw new IllegalArgumentException(path + " cannot be a decoy, because the project is installed there");
        }
    }

    /** Returns whether it is a file, and not a variable. */
    public boolean isFile() {
        return name.contains("/");
    }

    @Override
    public String toString() {
        return name;
    }
}
