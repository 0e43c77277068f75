package dev.behaviorlock.git;

import static dev.behaviorlock.git.GitException.Kind.CORRUPT;
import static dev.behaviorlock.git.GitException.Kind.NO_REPOSITORY;
import static dev.behaviorlock.git.GitException.Kind.TOO_LARGE;
import static dev.behaviorlock.git.GitException.Kind.UNKNOWN_REVISION;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A read-only view of a repository's objects: bare, with a work tree, or a linked work tree. It is thread-safe. Methods
 * throw {@link GitException}.
 */
public final class GitRepository implements AutoCloseable {
    private static final long MAX_METADATA_BYTES = 32L << 20;
    private static final int MAX_TEXT_BYTES = 4 << 20;
    private static final int MAX_PATH = 4096;
    private static final int MAX_TAG_DEPTH = 16;
    private static final Pattern STEP = Pattern.compile("\\^\\{(?:commit)?}|([~^])(\\d{0,6})");
    private static final Pattern SHA256_SETTING =
            Pattern.compile("(?im)^[ \\t]*\\[extensions][^\\[]*?^[ \\t]*objectformat[ \\t]*=[ \\t]*\"?sha256");
    private static final Pattern ORIGIN_HOST = Pattern.compile(
            "(?im)^[ \\t]*\\[remote \"origin\"][^\\[]*?^[ \\t]*url[ \\t]*=[ \\t]*(?:\\w+://)?(?:[^@/\\s]*@)?([\\w.-]+)");

    private final Path location;
    private final String config;
    private final boolean bare;
    private final ObjectFormat format;
    private final ObjectStore objects;
    private final Refs refs;

    private GitRepository(Path location, Path own) {
        Path common = StoreFiles.text(own.resolve("commondir"), MAX_PATH)
                .map(text -> pointedAt(own, text))
                .orElse(own);
        if (!StoreFiles.exists(own.resolve("HEAD")) || !Files.isDirectory(common.resolve("objects"))) {
            throw noRepository(location);
        }
        this.config = StoreFiles.text(common.resolve("config"), MAX_TEXT_BYTES).orElse("");
        this.location = location;
        this.bare = own.equals(location);
        this.format = SHA256_SETTING.matcher(config).find() ? ObjectFormat.SHA256 : ObjectFormat.SHA1;
        this.objects = new ObjectStore(common.resolve("objects"), format);
        this.refs = new Refs(own, common, format);
    }

    /** Opens the repository whose work tree or git directory is exactly this directory. */
    public static GitRepository open(Path directory) {
        Path location = real(directory);
        Path dotGit = location.resolve(".git");
        if (Files.isDirectory(dotGit)) {
            return new GitRepository(location, dotGit);
        }
        return new GitRepository(
                location,
                StoreFiles.text(dotGit, MAX_PATH)
                        .filter(text -> text.startsWith("gitdir:"))
                        .map(text -> pointedAt(location, text.substring("gitdir:".length())))
                        .orElse(location));
    }

    /**
     * Opens the repository whose work tree holds this directory. A bare repository is found only when no work tree is
     * around it, since a commit can hold files that look like one.
     */
    public static GitRepository discover(Path directory) {
        for (Path at = real(directory); at != null; at = at.getParent()) {
            if (Files.exists(at.resolve(".git"))) {
                return open(at);
            }
        }
        return open(directory);
    }

    /** Returns the real path of the work tree's root; empty for a bare repository. */
    public Optional<Path> workTree() {
        return bare ? Optional.empty() : Optional.of(location);
    }

    /** Returns the host of the remote {@code origin}. */
    public Optional<String> originHost() {
        return ORIGIN_HOST
                .matcher(config)
                .results()
                .map(match -> match.group(1))
                .findFirst();
    }

    /** Returns the hash function of the ids. */
    public ObjectFormat format() {
        return format;
    }

    /**
     * Returns the full id of a commit. A revision is an id, a unique start of one, or a ref, followed by any of
     * {@code ~N}, {@code ^N} and <code>^{commit}</code>. Tags are peeled.
     */
    public String resolve(String revision) {
        String name = revision.split("[~^]", 2)[0];
        String commit = peel(named(name, revision), revision);
        Matcher step = STEP.matcher(revision);
        for (int at = name.length(); at < revision.length(); at = step.end()) {
            if (!step.region(at, revision.length()).lookingAt()) {
                throw unknown(revision, "only ~N and ^N may follow a ref or id");
            }
            if (step.group(1) != null) {
                int number = step.group(2).isEmpty() ? 1 : Integer.parseInt(step.group(2));
                boolean ancestor = step.group(1).equals("~");
                for (int i = 0; i < (ancestor ? number : Math.min(number, 1)); i++) {
                    commit = parent(commit, ancestor ? 1 : number, revision);
                }
            }
        }
        return peel(commit, revision);
    }

    /** Returns the id of the tree of a commit, which is given by its full id. */
    public String treeId(String commit) {
        return header(read(commit, "commit", MAX_METADATA_BYTES, "a commit"), "tree", commit);
    }

    /**
     * Returns the files, links and submodules of a commit, sorted by path.
     *
     * @param maxEntries the most that there may be; directories are bounded at twice as many
     */
    public List<TreeEntry> list(String commit, int maxEntries) {
        List<TreeEntry> found = new ArrayList<>();
        Deque<TreeEntry> pending = new ArrayDeque<>(children(treeId(commit), ""));
        long directories = 0;
        while (!pending.isEmpty()) {
            TreeEntry entry = pending.pop();
            if (entry.mode() == TreeEntry.Mode.DIRECTORY) {
                directories++;
                pending.addAll(children(entry.id(), entry.path() + "/"));
            } else {
                found.add(entry);
            }
            if (found.size() > maxEntries || directories > 2L * maxEntries || pending.size() > 3L * maxEntries) {
                throw new GitException(
                        TOO_LARGE,
                        "the tree of " + commit + " has more than " + maxEntries
                                + " files, or twice as many directories");
            }
            if (entry.path().length() > MAX_PATH) {
                throw new GitException(
                        TOO_LARGE, "the tree of " + commit + " has a path of more than " + MAX_PATH + " characters");
            }
        }
        found.sort(Comparator.comparing(TreeEntry::path));
        return found;
    }

    /** Finds what a commit has at a path from its root. No link or submodule on the way is followed. */
    public Optional<TreeEntry> find(String commit, String path) {
        Optional<TreeEntry> at = Optional.of(new TreeEntry("", TreeEntry.Mode.DIRECTORY, treeId(commit)));
        for (String segment : path.split("/", -1)) {
            at = at.filter(entry -> entry.mode() == TreeEntry.Mode.DIRECTORY).flatMap(directory -> {
                String prefix = directory.path().isEmpty() ? "" : directory.path() + "/";
                return children(directory.id(), prefix).stream()
                        .filter(entry -> entry.path().equals(prefix + segment))
                        .findFirst();
            });
        }
        return at;
    }

    /** Returns a file's bytes or a link's text, hashed again against its id. */
    public byte[] blob(TreeEntry entry, long maxBytes) {
        return read(entry.id(), "blob", maxBytes, "'" + entry.path() + "'").content();
    }

    /** Drops what is held in memory. */
    @Override
    public void close() {
        objects.release();
    }

    private List<TreeEntry> children(String tree, String prefix) {
        byte[] content = read(tree, "tree", MAX_METADATA_BYTES, "the directory '/" + prefix + "'")
                .content();
        return TreeObject.entries(tree, content, prefix, format);
    }

    private String named(String name, String revision) {
        String digits = name.toLowerCase(Locale.ROOT);
        if (format.isId(digits)) {
            return digits;
        }
        Set<String> ids = digits.matches("[0-9a-f]{4,64}") ? objects.withPrefix(digits) : Set.of();
        Optional<String> ref = refs.find(name.equals("@") ? "HEAD" : name).map(id -> id.toLowerCase(Locale.ROOT));
        Set<String> candidates = new TreeSet<>(ids);
        ref.ifPresent(candidates::add);
        if (candidates.size() != 1) {
            // Unlike git, a ref never wins over an id: whoever can push a branch could name it after one.
            throw unknown(
                    revision,
                    candidates.isEmpty()
                            ? "there is no such ref or id; check the name, or fetch it"
                            : "it is ambiguous; pass the full id or the full name of the ref");
        }
        return candidates.iterator().next();
    }

    private String peel(String start, String revision) {
        String id = start;
        for (int depth = 0; depth < MAX_TAG_DEPTH; depth++) {
            GitObject object = objects.read(id, MAX_METADATA_BYTES, "the revision '" + revision + "'");
            if (object.type().equals("commit")) {
                return id;
            }
            if (!object.type().equals("tag")) {
                throw unknown(revision, "it is a " + object.type());
            }
            id = header(object, "object", id);
        }
        throw unknown(revision, "its tags are nested too deeply");
    }

    private String parent(String commit, int number, String revision) {
        List<String> parents = read(commit, "commit", MAX_METADATA_BYTES, "the revision '" + revision + "'")
                .headers("parent");
        if (number > parents.size()) {
            throw unknown(revision, commit + " has no such parent");
        }
        return parents.get(number - 1);
    }

    private GitObject read(String id, String type, long limit, String label) {
        GitObject object = objects.read(id, limit, label);
        if (!object.type().equals(type)) {
            throw new GitException(CORRUPT, label + " (object " + id + ") is a " + object.type() + ", not a " + type);
        }
        return object;
    }

    private static String header(GitObject object, String name, String id) {
        List<String> values = object.headers(name);
        if (values.size() != 1) {
            throw new GitException(CORRUPT, "the git " + object.type() + " " + id + " does not name one " + name);
        }
        return values.get(0);
    }

    private GitException unknown(String revision, String why) {
        return new GitException(UNKNOWN_REVISION, "'" + revision + "' names no commit in " + location + ": " + why);
    }

    static Path pointedAt(Path from, String text) {
        try {
            return from.resolve(text.strip());
        } catch (InvalidPathException e) {
            throw noRepository(from);
        }
    }

    static Path real(Path directory) {
        try {
            return directory.toRealPath();
        } catch (IOException e) {
            throw noRepository(directory);
        }
    }

    private static GitException noRepository(Path directory) {
        return new GitException(
                NO_REPOSITORY, directory + " is not a git repository; name the root of a clone, or a bare repository");
    }
}
