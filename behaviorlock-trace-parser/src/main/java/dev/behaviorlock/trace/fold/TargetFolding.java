package dev.behaviorlock.trace.fold;

import dev.behaviorlock.api.text.LinuxPaths;
import dev.behaviorlock.trace.decoy.DecoyMatcher;
import dev.behaviorlock.trace.state.ActingStep;
import dev.behaviorlock.trace.state.PathMarks;
import dev.behaviorlock.trace.state.Paths;
import dev.behaviorlock.trace.syntax.Bytes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Turns resolved paths and command lines into the text of a profile: rooted, free of decoy values, and folded. */
public final class TargetFolding {
    private static final String DELIMITERS = " \t\n\"'`=,:;|&()<>[]{}@?#";

    /** Endings that make a bare word a file's name. None is a top-level domain. */
    private static final Set<String> FILE_EXTENSIONS = Set.of(
            "js", "cjs", "mjs", "ts", "json", "node", "wasm", "o", "s", "a", "c", "d", "h", "cpp", "tgz", "gz", "xz",
            "tar", "txt", "log", "tmp", "bin", "exe", "lock");

    private static final int MAX_ADDRESS_DIGITS = 12;
    private static final int MAX_PATH = 4096;
    private static final int MAX_KNOWN_ARGUMENTS = 4096;
    private static final int MAX_KNOWN_ARGUMENT = 1024;

    private final Roots roots;
    private final PathMarks marks;
    private final DecoyMatcher decoys;

    /** A build gives each compiler nearly the same arguments, in one directory. */
    private final Map<String, String> knownArguments = new HashMap<>();

    private String knownContext = "";

    public TargetFolding(Roots roots, PathMarks marks, DecoyMatcher decoys) {
        this.roots = roots;
        this.marks = marks;
        this.decoys = decoys;
    }

    /** A target as rules judge it and as identity sees it, with the decoys that it carried. */
    public record Target(String unfolded, String folded, Set<String> decoys) {
        /** Returns text of our own or of a manifest as a target. */
        public static Target plain(String text) {
            return new Target(text, text, Set.of());
        }
    }

    /** Returns a target that never folds, such as a host. */
    public Target exact(String bytes) {
        Set<String> ids = new TreeSet<>();
        String shown = Bytes.show(decoys.redact(bytes, ids));
        return new Target(shown, shown, ids);
    }

    public Target path(String path, ActingStep step) {
        Target exact = exact(roots.name(path, step));
        // A name that carries a decoy is a finding by itself, and folding could leave part of the value in it.
        return exact.decoys.isEmpty() ? new Target(exact.unfolded, Bytes.show(foldPath(path, step)), Set.of()) : exact;
    }

    /** Folds a name that is no path, such as that of an anonymous file. */
    public Target name(String name, ActingStep step) {
        Target exact = exact(name);
        String folded = NameFolding.generatedParts(NameFolding.version(name, step.version()), false, false);
        return exact.decoys.isEmpty() ? new Target(exact.unfolded, Bytes.show(folded), Set.of()) : exact;
    }

    private String foldPath(String path, ActingStep step) {
        int rootLength = roots.rootLength(path, step);
        StringBuilder out = new StringBuilder(rootLength == 0 ? "" : roots.name(path.substring(0, rootLength), step));
        if (LinuxPaths.isWithin(path, "/usr/share/zoneinfo")) {
            // Without /etc/localtime, ICU reads the whole database in the order of its directories.
            return "/usr/share/zoneinfo";
        }
        boolean system = rootLength == 0
                && Paths.isWithinAny(path, "/usr", "/lib", "/lib64", "/bin", "/sbin", "/etc", "/sys", "/dev");
        if (system) {
            return path;
        }
        int start = rootLength == 0 ? 0 : rootLength + 1;
        while (start <= path.length()) {
            int slash = path.indexOf('/', start);
            int end = slash < 0 ? path.length() : slash;
            String directory = out.toString();
            out.append(start == 0 ? "" : "/")
                    .append(foldName(directory, path.substring(start, end), marks.of(path, end), step));
            start = end + 1;
        }
        return out.toString();
    }

    private String foldName(String directory, String name, int marked, ActingStep step) {
        // Only an argument still has a pid here. That of the first process is the same in every run.
        if (directory.equals("/proc") && Paths.isNumber(name) && !name.equals("1")) {
            return "<pid>";
        }
        if (directory.startsWith("/proc/")) {
            return Paths.isNumber(name) ? NameFolding.ID : name;
        }
        boolean scratch = roots.isScratch(directory);
        boolean temporary = directory.equals(Roots.TMP)
                || NameFolding.isCalledTemporary(name)
                || (scratch && NameFolding.isCalledTemporary(Paths.name(directory)));
        String text = (marked & PathMarks.GENERATED) != 0 ? NameFolding.template(name, scratch) : name;
        boolean random = temporary || (scratch && marked != 0 && !directory.startsWith(Roots.PACKAGE));
        boolean numbers = temporary || (marked & PathMarks.NUMBERED) != 0;
        return NameFolding.generatedParts(NameFolding.version(text, step.version()), random, numbers);
    }

    /** Returns whether a name holds a pid as a word of its own. A sandbox's pids are as small as a time's fields. */
    public static boolean isNamedAfter(String given, int pid) {
        String number = Integer.toString(pid);
        String name = given.contains(number) ? NameFolding.uuidsAndTimes(given) : given;
        return !NameFolding.version(name, number).equals(name)
                && name.matches("(?s).*(?<![A-Za-z0-9])" + number + "(?![A-Za-z0-9]).*");
    }

    /** Removes decoy values from a command line, also one that is spread over several arguments. */
    public List<String> redact(List<String> arguments, Set<String> ids) {
        return arguments.isEmpty()
                ? arguments
                : List.of(decoys.redact(String.join("\0", arguments), ids).split("\0", -1));
    }

    /** Folds the arguments of a program that starts in the given directory. */
    public List<String> arguments(List<String> redacted, ActingStep step, String directory) {
        List<String> folded = new ArrayList<>(redacted.size());
        String context = step.directory() + '\0' + step.version() + '\0' + directory;
        if (!context.equals(knownContext) || knownArguments.size() > MAX_KNOWN_ARGUMENTS) {
            knownContext = context;
            knownArguments.clear();
        }
        for (String argument : redacted) {
            String text = knownArguments.get(argument);
            if (text == null) {
                text = Bytes.show(words(argument, step, directory));
                if (argument.length() <= MAX_KNOWN_ARGUMENT) {
                    knownArguments.put(argument, text);
                }
            }
            folded.add(text);
        }
        return folded;
    }

    /** Folds the owner's version in a script's command, and nothing else: any other change is the author's. */
    public String script(String command, ActingStep step) {
        return words(command, step, null);
    }

    /** Without a directory, only the version folds. */
    private String words(String text, ActingStep step, @Nullable String directory) {
        boolean versionOnly = directory == null;
        StringBuilder out = new StringBuilder(text.length());
        int start = 0;
        while (start < text.length()) {
            boolean url = start > 0 && text.startsWith("://", start - 1);
            int end = url ? authorityEnd(text, start + 2) : wordEnd(text, start);
            if (text.startsWith("decoy:", start) && text.startsWith("<", start - 1) && text.indexOf('>', start) > 0) {
                end = text.indexOf('>', start);
                out.append(text, start, end);
            } else if (url) {
                out.append(text, start, end);
                int pathEnd = wordEnd(text, end);
                out.append(relative(text.substring(end, pathEnd), step, versionOnly));
                end = pathEnd;
            } else {
                out.append(word(text.substring(start, end), step, directory));
            }
            out.append(text, end, Math.min(end + 1, text.length()));
            start = end + 1;
        }
        return out.toString();
    }

    private static int authorityEnd(String text, int from) {
        int end = from;
        while (end < text.length() && "/ \t\n\"'?#".indexOf(text.charAt(end)) < 0) {
            end++;
        }
        return end;
    }

    private static int wordEnd(String text, int from) {
        int end = from;
        // An at sign after a slash begins a scope's directory; anywhere else a host or a version may follow it.
        while (end < text.length()
                && (DELIMITERS.indexOf(text.charAt(end)) < 0 || (end > from && text.startsWith("/@", end - 1)))) {
            end++;
        }
        return end;
    }

    private String word(String given, ActingStep step, @Nullable String directory) {
        boolean versionOnly = directory == null;
        String word = directory == null || given.startsWith("/") ? given : generatedNames(given, directory, step);
        int slash = word.indexOf('/');
        String first = slash < 0 ? word : word.substring(0, slash);
        String rest = word.substring(first.length());
        boolean absolute = slash >= 0 && (first.isEmpty() || (first.startsWith("-") && first.indexOf('.') < 0));
        if (absolute && !versionOnly && !rest.startsWith("//")) {
            return first + foldPath(rest, step);
        }
        if (rest.startsWith("//")) {
            return word;
        }
        return (mayBeHost(first, step) ? first : relative(first, step, versionOnly))
                + relative(rest, step, versionOnly);
    }

    /** Folds the names in a relative path that the run is known to have generated. */
    private String generatedNames(String path, String directory, ActingStep step) {
        List<String> names = new ArrayList<>();
        String parent = directory;
        for (String name : path.split("/", -1)) {
            boolean stays = name.equals(".") || name.isEmpty() || parent.length() > MAX_PATH;
            String whole = stays ? parent : name.equals("..") ? Paths.parent(parent) : parent + "/" + name;
            boolean generated = !stays && (marks.of(whole, whole.length()) & PathMarks.GENERATED) != 0;
            names.add(generated ? NameFolding.template(name, roots.isScratch(roots.name(parent, step))) : name);
            parent = whole;
        }
        return String.join("/", names);
    }

    private static String relative(String path, ActingStep step, boolean versionOnly) {
        String text = NameFolding.version(path, step.version());
        if (versionOnly) {
            return text;
        }
        List<String> names = new ArrayList<>();
        for (String name : text.split("/", -1)) {
            boolean temporary = NameFolding.isCalledTemporary(name);
            names.add(NameFolding.generatedParts(name, temporary, temporary));
        }
        return String.join("/", names);
    }

    /** A dotted word may be a host's name, and a bare number its address. Neither may fold. */
    private static boolean mayBeHost(String word, ActingStep step) {
        if (word.equals(step.version()) || word.equals("v" + step.version()) || word.startsWith(".")) {
            return false;
        }
        if (word.indexOf('.') < 0) {
            return Paths.isNumber(word) && word.length() <= MAX_ADDRESS_DIGITS;
        }
        return !FILE_EXTENSIONS.contains(Paths.extension(word));
    }
}
