package dev.behaviorlock.npm;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.common.files.EditedFile;
import dev.behaviorlock.common.files.GitignoreRule;
import dev.behaviorlock.common.files.RegularFiles;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A repository's CODEOWNERS file, read as GitHub documents it. GitLab's is only added to. */
final class CodeOwners {
    /** GitHub reads the first of these that exists, and no other. */
    static final List<String> LOCATIONS = List.of(".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS");

    /** GitHub does not load a larger file. */
    private static final int MAX_BYTES = 3_000_000;

    /** A user, a team or an e-mail address. */
    private static final Pattern OWNER = Pattern.compile("@[\\w-]+(/[\\w.-]+)?|[\\w.+-]+@[\\w-]+(\\.[\\w-]+)+");

    private final String location;
    private final Path path;

    CodeOwners(Path root) {
        this.location = firstPresent(root, LOCATIONS);
        this.path = root.resolve(location);
    }

    private static String firstPresent(Path root, List<String> locations) {
        return locations.stream()
                .filter(name -> Files.exists(root.resolve(name), LinkOption.NOFOLLOW_LINKS))
                .findFirst()
                .orElse(locations.get(0));
    }

    static String gitLabLocation(Path root) {
        return firstPresent(root, List.of("CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS"));
    }

    /** Returns an owner as the file has it. The {@code @} of a user or a team may be left out. */
    static String owner(String given) {
        return owner(given, OWNER);
    }

    /** GitLab also has nested groups, and roles such as {@code @@maintainer}. */
    static String gitLabOwner(String given) {
        return owner(given, Pattern.compile("@@?[\\w.-]+(/[\\w.-]+)*|" + OWNER));
    }

    private static String owner(String given, Pattern form) {
        String owner = given.contains("@") ? given : "@" + given;
        if (!form.matcher(owner).matches()) {
            throw new BehaviorLockException(
                    "'" + given + "' cannot be a code owner. Write @ORGANIZATION/TEAM, @USER or an e-mail address.");
        }
        return owner;
    }

    /** Returns the file's path from the repository's root. */
    String location() {
        return location;
    }

    /** Returns a function from a file's path to its owners. */
    Function<String, List<String>> read() {
        String text = new EditedFile(path, MAX_BYTES).read().orElse("");
        if (!text.isEmpty()
                && new String(RegularFiles.read(path, MAX_BYTES), StandardCharsets.ISO_8859_1).contains("\0")) {
            throw new BehaviorLockException(
                    location + " is not in UTF-8, so its rules may not apply. Save it as UTF-8.");
        }
        return file -> owners(text, file);
    }

    /** The last rule that matches decides, also if it names no owner. A line that is not valid is skipped. */
    private static List<String> owners(String text, String file) {
        List<String> found = List.of();
        for (String line : text.lines().toList()) {
            List<String> words =
                    List.of(line.replaceFirst("(^|\\s)#.*", "").strip().split("(?<!\\\\)\\s+", -1));
            List<String> owners = words.subList(1, words.size());
            if (owners.stream().allMatch(OWNER.asMatchPredicate()) && matches(words.get(0), file)) {
                found = owners;
            }
        }
        return found;
    }

    /** Unlike in a .gitignore, there are no negations and ranges, and {@code docs/*} does not reach into subdirectories. */
    private static boolean matches(String pattern, String file) {
        GitignoreRule rule = GitignoreRule.parse(pattern).orElse(null);
        if (rule == null || rule.negated() || pattern.contains("[")) {
            return false;
        }
        return rule.matches(file, false)
                || (!pattern.endsWith("/*")
                        && IntStream.range(0, file.length())
                                .anyMatch(at -> file.charAt(at) == '/' && rule.matches(file.substring(0, at), true)));
    }

    /**
     * Appends a rule for each pattern of whose files the owner lacks one, and returns whether there was any.
     *
     * @param patterns each with the files that it is meant for
     */
    boolean give(String owner, Map<String, List<String>> patterns) {
        return append(path, text -> {
            String rules = patterns.entrySet().stream()
                    .filter(pattern -> !pattern.getValue().stream()
                            .allMatch(file -> owners(text, file).contains(owner)))
                    .map(pattern -> pattern.getKey() + " " + owner + "\n")
                    .collect(Collectors.joining());
            return rules.isEmpty() ? "" : "# These files decide what BehaviorLock lets pass.\n" + rules;
        });
    }

    /** Appends the lines that a file's text lacks, with its own line ends, and returns whether there were any. */
    static boolean append(Path file, UnaryOperator<String> lacking) {
        return new EditedFile(file, MAX_BYTES).edit(present -> {
            String text = present.orElse("");
            String lineEnd = EditedFile.lineEnd(text);
            String lines = lacking.apply(text).replace("\n", lineEnd);
            String gap = text.isEmpty() ? "" : text.endsWith(lineEnd) ? lineEnd : lineEnd + lineEnd;
            return lines.isEmpty() ? text : text + gap + lines;
        });
    }
}
