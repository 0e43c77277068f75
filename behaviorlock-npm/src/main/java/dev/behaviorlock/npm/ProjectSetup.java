package dev.behaviorlock.npm;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.common.files.AtomicFile;
import dev.behaviorlock.common.files.FileException;
import dev.behaviorlock.common.files.Resources;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.git.GitRepository;
import dev.behaviorlock.npm.review.ProjectFiles;
import dev.behaviorlock.npm.update.ProjectTree;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The files that make BehaviorLock review a repository's pull requests: a policy, and two workflows for GitHub. */
public final class ProjectSetup {

    private static final Pattern ACTION = Pattern.compile("([\\w.-]+/[\\w.-]+)@([\\w./-]+)");
    private static final Pattern TEST_DATA = Pattern.compile("(?:.*/)?_{0,2}(?:tests?|fixtures?|testdata)_{0,2}/.*");
    private static final String WORKFLOWS = ".github/workflows/";

    private final Path root;
    private final List<String> lockfiles;
    private final List<Path> written = new ArrayList<>();
    private final List<Path> kept = new ArrayList<>();
    private final List<String> nextSteps = new ArrayList<>();

    private ProjectSetup(Path root, List<String> lockfiles) {
        this.root = root;
        this.lockfiles = lockfiles;
    }

    /**
     * Writes the files at the root of the repository around a directory. A file that exists is never changed.
     *
     * @param action the copy of BehaviorLock on GitHub whose actions the workflows use, as {@code OWNER/REPOSITORY@COMMIT};
     *     with null they have a placeholder
     * @throws BehaviorLockException if the directory is in no git repository, or that has no lockfile
     */
    public static ProjectSetup write(Path directory, @Nullable String action) {
        Matcher source = ACTION.matcher(Objects.requireNonNullElse(action, "OWNER/behaviorlock@COMMIT"));
        if (!source.matches()) {
            throw new BehaviorLockException("'" + action + "' names no action. Write OWNER/REPOSITORY@COMMIT.");
        }
        Path root = workTree(directory);
        ProjectSetup setup =
                new ProjectSetup(root, ProjectTree.onDisk(root, root).lockfiles());
        if (setup.lockfiles.isEmpty()) {
            throw new BehaviorLockException(
                    root + " has no lockfile of npm, pnpm, Yarn or bun. Let the package manager write one first.");
        }
        boolean newPolicy = setup.create(ProjectFiles.POLICY, policy());
        boolean newWorkflow = false;
        for (String kind : List.of("observe", "comment")) {
            String name = "behaviorlock-" + kind + ".yml";
            String text = Resources.text(ProjectSetup.class.getResourceAsStream("setup/" + name))
                    .replace("OWNER/behaviorlock/", source.group(1) + "/")
                    .replace("@COMMIT", "@" + source.group(2));
            newWorkflow |= setup.create(WORKFLOWS + name, text.getBytes(StandardCharsets.UTF_8));
        }
        setup.advise(newPolicy, newWorkflow && action == null);
        return setup;
    }

    private static Path workTree(Path directory) {
        try (GitRepository repository = GitRepository.discover(directory)) {
            return repository
                    .workTree()
                    .orElseThrow(() ->
                            new BehaviorLockException(directory + " is a bare repository. Run this in a checkout."));
        }
    }

    private static byte[] policy() {
        return Json.write(Json.object("version", 1, "threshold", "high", "lock", "head"));
    }

    private boolean create(String name, byte[] content) {
        Path file = root.resolve(name);
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            kept.add(file);
            return false;
        }
        try {
            Files.createDirectories(file.getParent());
        } catch (IOException e) {
            throw FileException.of("create the directory of", file, e);
        }
        AtomicFile.writeShared(file, content);
        return written.add(file);
    }

    private void advise(boolean newPolicy, boolean placeholder) {
        if (placeholder) {
            nextSteps.add(
                    "In the workflows, replace OWNER and COMMIT with your copy of BehaviorLock on GitHub and a full commit id.");
        }
        if (!newPolicy) {
            nextSteps.add("For a pull request to accept its own findings, " + ProjectFiles.POLICY
                    + " needs \"lock\": \"head\".");
        }
        List<String> testData =
                lockfiles.stream().filter(TEST_DATA.asMatchPredicate()).toList();
        if (!testData.isEmpty()) {
            nextSteps.add("If nobody installs from " + testData.get(0) + (testData.size() > 1 ? " and its like" : "")
                    + ", add a pattern for it to \"ignoredLockfiles\" in the policy.");
        }
        nextSteps.add("Give behaviorlock.lock, " + ProjectFiles.POLICY + " and /" + WORKFLOWS
                + " a code owner, since a pull request can edit them.");
        nextSteps.add("Merge these files, then make the status \"behaviorlock\" a required check.");
        nextSteps.add("Run `behaviorlock approve` to see what your dependencies' install scripts do.");
    }

    /** Returns the root of the repository. */
    public Path root() {
        return root;
    }

    /** Returns the lockfiles that were found, by their paths from the root. */
    public List<String> lockfiles() {
        return lockfiles;
    }

    /** Returns the files that were written. */
    public List<Path> written() {
        return List.copyOf(written);
    }

    /** Returns the files that existed, and were left as they are. */
    public List<Path> kept() {
        return List.copyOf(kept);
    }

    /** Returns sentences about what only the project's owner can do. */
    public List<String> nextSteps() {
        return List.copyOf(nextSteps);
    }
}
