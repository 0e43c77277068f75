package dev.behaviorlock.trace.code;

import dev.behaviorlock.api.profile.Evidence;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntUnaryOperator;

/** One version's code against another's, as this package's comment describes it. Paths are relative to the package. */
public final class CodeListing {
    /** The name of its artifact. */
    public static final String ARTIFACT = "code";

    /** A line that is added to a listing to say which side it is: {@link #NEW}, {@link #OLD} or {@link #ONLY}. */
    public static final String SIDE = "side";

    public static final String NEW = "new";
    public static final String OLD = "old";
    public static final String ONLY = "only";

    /** A file that differs, or that another line names. */
    public record ListedFile(String path, String change, String kind, String role, String format) {
        public boolean isNewOrChanged() {
            return change.equals("added") || change.equals("changed");
        }

        public boolean isReached() {
            return role.equals("reached");
        }

        /** Tests, examples, source maps and type declarations are not. */
        public boolean isCounted() {
            return isReached() || role.equals("unreached");
        }
    }

    /** A file that the manifest offers as a module, to browsers, or as a command. */
    public record EntryPoint(String path, String kind, String name) {}

    /** A function or a top-level statement. Its id is its place among the units. */
    public record Unit(
            int id,
            String path,
            boolean function,
            String status,
            int group,
            int start,
            int end,
            int line,
            int column,
            String name,
            String form) {
        public boolean isChanged() {
            return status.equals("changed");
        }
    }

    /** A place where changed code could do something. Its id is its place among the sites, and its row its line here. */
    public record Capability(
            int id,
            int row,
            String path,
            int offset,
            int line,
            int column,
            String kind,
            String detail,
            boolean isNew) {}

    /** A file that appeared and cannot be read as source: {@code binary}, {@code script} or {@code obfuscated}. */
    public record Opaque(int row, String kind, String path) {}

    /**
     * A changed branch. Its id is its place among the branches, and its row its line here.
     *
     * @param unit the id of its function, or -1 at the top level
     */
    public record Branch(
            int id, int row, String path, int start, int end, int line, int column, boolean couldAct, int unit) {}

    /** Why a file could not be read, and the line here that says so. */
    public record Gap(int row, String reason) {}

    private record Range(int start, int end) {}

    private final Map<String, ListedFile> files = new LinkedHashMap<>();
    private final List<EntryPoint> entryPoints = new ArrayList<>();
    private final List<Unit> units = new ArrayList<>();
    private final List<Capability> capabilities = new ArrayList<>();
    private final List<Opaque> opaque = new ArrayList<>();
    private final Map<String, List<Range>> newCode = new HashMap<>();
    private final Map<String, Set<String>> askers = new HashMap<>();
    private final List<String> copies = new ArrayList<>();
    private final List<String> withAdditions = new ArrayList<>();
    private final Set<String> ofCommands = new LinkedHashSet<>();
    private final List<Branch> branches = new ArrayList<>();
    private final Map<String, List<Branch>> branchesByFile = new HashMap<>();
    private final Map<String, Gap> gaps = new LinkedHashMap<>();
    private boolean functionsCompared;
    private boolean hasAccount;
    private String side = ONLY;

    /** Reads a listing, or throws a {@link dev.behaviorlock.api.BehaviorLockException}. */
    public CodeListing(byte[] content) {
        List<List<String>> rows = Rows.of(content);
        for (int i = 0; i < rows.size(); i++) {
            try {
                read(i + 1, rows.get(i));
            } catch (IndexOutOfBoundsException | NumberFormatException e) {
                throw Rows.malformed(ARTIFACT, i + 1, e);
            }
        }
    }

    /** Returns the listing that is part of some evidence. */
    public static Optional<CodeListing> in(Evidence evidence) {
        return Rows.read(evidence, ARTIFACT).map(CodeListing::new);
    }

    private void read(int number, List<String> row) {
        IntUnaryOperator at = index -> Integer.parseInt(row.get(index));
        switch (row.get(0)) {
            case "code" -> {
                functionsCompared = row.get(2).equals("functions");
                hasAccount = functionsCompared && !row.get(1).equals("1");
            }
            case "copy" -> copies.add(row.get(1));
            case "additions" -> withAdditions.add(row.get(1));
            case "of-command" -> ofCommands.add(row.get(1));
            case "branch" -> {
                Branch branch = new Branch(
                        branches.size(),
                        number,
                        row.get(1),
                        at.applyAsInt(2),
                        at.applyAsInt(3),
                        at.applyAsInt(4),
                        at.applyAsInt(5),
                        row.get(6).equals("acts"),
                        at.applyAsInt(7));
                branches.add(branch);
                branchesByFile
                        .computeIfAbsent(branch.path(), path -> new ArrayList<>())
                        .add(branch);
            }
            case SIDE -> side = row.get(1);
            case "file" ->
                files.put(row.get(1), new ListedFile(row.get(1), row.get(2), row.get(3), row.get(4), row.get(5)));
            case "entry" -> entryPoints.add(new EntryPoint(row.get(1), row.get(2), row.get(3)));
            case "unit" ->
                units.add(new Unit(
                        units.size(),
                        row.get(1),
                        row.get(2).equals("function"),
                        row.get(3),
                        at.applyAsInt(4),
                        at.applyAsInt(5),
                        at.applyAsInt(6),
                        at.applyAsInt(7),
                        at.applyAsInt(8),
                        row.get(9),
                        row.get(10)));
            case "new" ->
                newCode.computeIfAbsent(row.get(1), path -> new ArrayList<>())
                        .add(new Range(at.applyAsInt(2), at.applyAsInt(3)));
            case "site" ->
                capabilities.add(new Capability(
                        capabilities.size(),
                        number,
                        row.get(1),
                        at.applyAsInt(2),
                        at.applyAsInt(3),
                        at.applyAsInt(4),
                        row.get(5),
                        row.get(6),
                        row.get(7).equals("new")));
            case "asks" ->
                askers.computeIfAbsent(row.get(1), question -> new LinkedHashSet<>())
                        .add(row.get(2));
            case "binary", "script", "obfuscated" -> {
                if (row.size() == 2 || !row.get(2).equals("known")) {
                    opaque.add(new Opaque(number, row.get(0), row.get(1)));
                }
            }
            case "gap" -> gaps.putIfAbsent(row.get(1), new Gap(number, row.get(2)));
            default -> {}
        }
    }

    public boolean functionsCompared() {
        return functionsCompared;
    }

    /** Returns whether it lists changed branches. A listing of version 1, or of static mode, does not. */
    public boolean hasAccount() {
        return hasAccount;
    }

    /** Returns whether an update changes code or data that importing the package can load. */
    public boolean changesModules() {
        return side.equals(NEW)
                && entryPoints.stream().anyMatch(entry -> entry.kind().equals("module"))
                && files.values().stream()
                        .filter(file -> file.isReached() && file.isNewOrChanged())
                        .anyMatch(file -> copies.contains(file.path())
                                || (file.kind().equals("json") && !file.path().equals("package.json")));
    }

    /** Returns the files of which the driver runs a rewritten copy. */
    public List<String> copies() {
        return copies;
    }

    /** Returns the files with functions that only a new export or a new subcommand leads to. */
    public List<String> withAdditions() {
        return withAdditions;
    }

    /** Returns the files that only commands load, in a package that has no other version. */
    public Set<String> ofCommands() {
        return ofCommands;
    }

    public List<Branch> branches() {
        return branches;
    }

    /** Returns the innermost changed branch around an offset of a file. */
    Optional<Branch> branchAround(String path, int offset) {
        // A branch is listed when it ends, so the first that holds the offset is the innermost.
        return branchesIn(path).stream()
                .filter(branch -> branch.start() <= offset && offset < branch.end())
                .findFirst();
    }

    public List<Branch> branchesIn(String path) {
        return branchesByFile.getOrDefault(path, List.of());
    }

    /** Returns {@link #NEW}, {@link #OLD} or {@link #ONLY}. */
    public String side() {
        return side;
    }

    public Collection<ListedFile> files() {
        return files.values();
    }

    /** Returns what is known of a file. One that is not listed has not changed. */
    public ListedFile file(String path) {
        return files.getOrDefault(path, new ListedFile(path, "same", "javascript", "reached", "-"));
    }

    public List<EntryPoint> entryPoints() {
        return entryPoints;
    }

    public List<Unit> units() {
        return units;
    }

    public Optional<Unit> unit(int id) {
        return id >= 0 && id < units.size() ? Optional.of(units.get(id)) : Optional.empty();
    }

    public List<Capability> capabilities() {
        return capabilities;
    }

    public List<Opaque> opaque() {
        return opaque;
    }

    /** Returns why each file could not be compared in full. */
    public Map<String, Gap> gaps() {
        return gaps;
    }

    /** Returns the files whose code asks a question, such as {@code platform}. */
    public Set<String> askers(String question) {
        return askers.getOrDefault(question, Set.of());
    }

    /** Returns whether the other version lacks the statement at an offset. */
    public boolean isNew(String path, int offset) {
        return gaps.containsKey(path)
                ? file(path).isNewOrChanged()
                : newCode.getOrDefault(path, List.of()).stream()
                        .anyMatch(range -> range.start() <= offset && offset < range.end());
    }
}
