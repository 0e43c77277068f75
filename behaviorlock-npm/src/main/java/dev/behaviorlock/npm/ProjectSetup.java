package dev.behaviorlock.npm;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.common.files.EditedFile;
import dev.behaviorlock.common.files.FileException;
import dev.behaviorlock.common.files.Resources;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.git.GitRepository;
import dev.behaviorlock.npm.acceptance.LockContent;
import dev.behaviorlock.npm.review.ProjectFiles;
import dev.behaviorlock.npm.update.ProjectTree;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files that make BehaviorLock review a repository's pull requests: a policy, two workflows for GitHub, and code owners.
 *
 * @param root the root of the repository
 * @param lockfiles the lockfiles that were found, by their paths from the root
 * @param kept the files that existed, and were left as they are
 * @param nextSteps sentences about what only the project's owner can do
 */
public record ProjectSetup(
        Path root, List<String> lockfiles, List<Path> written, List<Path> kept, List<String> nextSteps) {
    private static final Pattern ACTION = Pattern.compile("([\\w.-]+/[\\w.-]+)@([\\w./-]+)");
    private static final Pattern TEST_DATA = Pattern.compile("(?:.*/)?_{0,2}(?:tests?|fixtures?|testdata)_{0,2}/.*");
    private static final String WORKFLOWS = ".github/workflows/";
    private static final List<String> WORKFLOW_NAMES = List.of("behaviorlock-observe.yml", "behaviorlock-comment.yml");

    /** Stands for a directory or a workflow that a pull request adds. */
    private static final String ANY = "*";

    /**
     * Writes the files at the root of the repository around a directory. A file that exists is never changed, except
     * that rules are added to CODEOWNERS.
     *
     * @param action the copy of BehaviorLock on GitHub whose actions the workflows use, as {@code OWNER/REPOSITORY@COMMIT};
     *     with null they have a placeholder
     * @param owner the team or user who must approve changes to the lock, the policy and the workflows, or null
     * @throws BehaviorLockException if the directory is in no git repository, or that has no lockfile
     */
    public static ProjectSetup write(Path directory, @Nullable String action, @Nullable String owner) {
        Matcher source = ACTION.matcher(Objects.requireNonNullElse(action, "OWNER/behaviorlock@COMMIT"));
        if (!source.matches()) {
            throw new BehaviorLockException("'" + action + "' names no action. Write OWNER/REPOSITORY@COMMIT.");
        }
        Path root = workTree(directory);
        ProjectSetup setup = new ProjectSetup(
                root,
                ProjectTree.onDisk(root, root).lockfiles(),
                new ArrayList<>(),
                new ArrayList<>(),
                new ArrayList<>());
        if (setup.lockfiles.isEmpty()) {
            throw new BehaviorLockException(
                    root + " has no lockfile of npm, pnpm, Yarn or bun. Let the package manager write one first.");
        }
        boolean guarded = setup.guard(owner == null ? null : CodeOwners.owner(owner));
        // With "head" a pull request accepts its own findings, which only a code owner's review makes safe.
        byte[] policy = Json.write(Json.object("version", 1, "threshold", "high", "lock", guarded ? "head" : "base"));
        boolean newPolicy = setup.create(ProjectFiles.POLICY, new String(policy, StandardCharsets.UTF_8));
        boolean newWorkflow = false;
        for (String name : WORKFLOW_NAMES) {
            String text = Resources.text(ProjectSetup.class.getResourceAsStream("setup/" + name))
                    .replace("OWNER/behaviorlock/", source.group(1) + "/")
                    .replace("@COMMIT", "@" + source.group(2));
            newWorkflow |= setup.create(WORKFLOWS + name, text);
        }
        setup.advise(guarded, newPolicy, newWorkflow && action == null);
        return new ProjectSetup(
                root,
                setup.lockfiles,
                List.copyOf(setup.written),
                List.copyOf(setup.kept),
                List.copyOf(setup.nextSteps));
    }

    private static Path workTree(Path directory) {
        try (GitRepository repository = GitRepository.discover(directory)) {
            return repository
                    .workTree()
                    .orElseThrow(() ->
                            new BehaviorLockException(directory + " is a bare repository. Run this in a checkout."));
        }
    }

    /** Gives the files that decide a review to an owner, if there is one. Returns whether all that exist have one. */
    private boolean guard(@Nullable String owner) {
        List<String> projects = Stream.concat(lockfiles.stream().map(ProjectTree::directoryOf), Stream.of(ANY + "/"))
                .toList();
        List<String> policies = new ArrayList<>(List.of(ProjectFiles.POLICY, ANY + "/" + ProjectFiles.POLICY));
        projects.stream()
                .map(each -> each + ProjectFiles.POLICY)
                .filter(each -> !each.startsWith(ANY) && Files.exists(root.resolve(each)))
                .forEach(policies::add);
        List<String> workflows = Stream.concat(WORKFLOW_NAMES.stream(), Stream.of(ANY + ".yml"))
                .map(WORKFLOWS::concat)
                .toList();
        Map<String, List<String>> patterns = new LinkedHashMap<>();
        patterns.put(
                LockContent.FILE,
                projects.stream().map(each -> each + LockContent.FILE).toList());
        patterns.put(ProjectFiles.POLICY, policies);
        patterns.put("/" + WORKFLOWS, workflows);
        CodeOwners file = new CodeOwners(root);
        // A new file in an earlier location would replace this one.
        patterns.put("CODEOWNERS", CodeOwners.LOCATIONS.subList(0, CodeOwners.LOCATIONS.indexOf(file.location()) + 1));
        List<String> files =
                patterns.values().stream().flatMap(List::stream).distinct().toList();

        Function<String, List<String>> before = file.read();
        if (owner != null) {
            Path path = makeDirectoryOf(file.location());
            (file.give(owner, patterns) ? written : kept).add(path);
        }
        Function<String, List<String>> now = file.read();
        List<String> replaced = files.stream()
                .flatMap(each -> before.apply(each).stream()
                        .filter(earlier -> !now.apply(each).contains(earlier)))
                .distinct()
                .toList();
        if (!replaced.isEmpty()) {
            nextSteps.add("Read the new rules in " + file.location() + ": for their files they replace "
                    + String.join(", ", replaced) + ".");
        }
        List<String> unowned =
                files.stream().filter(each -> now.apply(each).isEmpty()).toList();
        if (!unowned.isEmpty()) {
            nextSteps.add(
                    "A pull request can edit " + String.join(", ", unowned)
                            + " without a code owner's review. Run `behaviorlock init --owner @ORGANIZATION/TEAM` to add the rules.");
        }
        return unowned.stream().allMatch(each -> each.contains(ANY) || CodeOwners.LOCATIONS.contains(each));
    }

    private Path makeDirectoryOf(String name) {
        Path file = root.resolve(name);
        FileException.attempt("create the directory of", file, () -> Files.createDirectories(file.getParent()));
        return file;
    }

    private boolean create(String name, String content) {
        Path file = makeDirectoryOf(name);
        boolean created = EditedFile.create(file, content);
        (created ? written : kept).add(file);
        return created;
    }

    private void advise(boolean guarded, boolean newPolicy, boolean placeholder) {
        if (guarded && !newPolicy) {
            nextSteps.add("For a pull request to accept its own findings, " + ProjectFiles.POLICY
                    + " needs \"lock\": \"head\".");
        } else if (!guarded) {
            nextSteps.add("Until those files have a code owner, " + ProjectFiles.POLICY
                    + (newPolicy ? " has" : " should have")
                    + " \"lock\": \"base\": an acceptance counts only once it is merged.");
        }
        if (placeholder) {
            nextSteps.add(
                    "In the workflows, replace OWNER and COMMIT with your copy of BehaviorLock on GitHub and a full commit id.");
        }
        List<String> testData =
                lockfiles.stream().filter(TEST_DATA.asMatchPredicate()).toList();
        if (!testData.isEmpty()) {
            nextSteps.add("If nobody installs from " + testData.get(0) + (testData.size() > 1 ? " and its like" : "")
                    + ", add a pattern for it to \"ignoredLockfiles\" in the policy.");
        }
        nextSteps.add(
                "Merge these files. Then make the status \"behaviorlock\" a required check, and require review from code owners.");
        nextSteps.add("Run `behaviorlock approve` to see what your dependencies' install scripts do.");
    }
}
