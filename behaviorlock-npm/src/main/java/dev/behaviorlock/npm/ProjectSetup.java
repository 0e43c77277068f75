package dev.behaviorlock.npm;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.text.Resources;
import dev.behaviorlock.common.files.EditedFile;
import dev.behaviorlock.common.files.FileException;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.git.GitRepository;
import dev.behaviorlock.npm.acceptance.LockContent;
import dev.behaviorlock.npm.review.ProjectFiles;
import dev.behaviorlock.npm.tree.PackagePaths;
import dev.behaviorlock.npm.update.ProjectTree;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files that make BehaviorLock review a repository's pull requests: a policy, the jobs for GitHub or GitLab, and code owners.
 *
 * @param root the root of the repository
 * @param lockfiles the lockfiles that were found, by their paths from the root
 * @param kept the files that existed, and were left as they are
 * @param nextSteps sentences about what only the project's owner can do
 */
public record ProjectSetup(
        Path root, List<String> lockfiles, List<Path> written, List<Path> kept, List<String> nextSteps) {
    private static final Pattern TEST_DATA = Pattern.compile("(?:.*/)?_{0,2}(?:tests?|fixtures?|testdata)_{0,2}/.*");
    private static final String WORKFLOWS = ".github/workflows/";
    private static final List<String> WORKFLOW_NAMES = List.of("behaviorlock-observe.yml", "behaviorlock-comment.yml");
    private static final String PIPELINE = ".gitlab-ci.yml";
    private static final String JOBS = ".gitlab/behaviorlock.yml";

    /** Stands for a directory or a workflow that a pull request adds. */
    private static final String ANY = "*";

    /**
     * Writes the files at the root of the repository around a directory. A file that exists is never changed, except
     * that rules are added to CODEOWNERS.
     *
     * @param service with null, the one that the host of the remote {@code origin} is named after, or else GitLab if
     *     there is a {@code .gitlab-ci.yml}, or else GitHub
     * @param owner the team or user who must approve changes to the lock, the policy and the workflows, or null
     * @throws BehaviorLockException if the directory is in no git repository, or that has no lockfile
     */
    public static ProjectSetup write(
            Path directory, @Nullable CiService service, CiSource source, @Nullable String owner) {
        Path root;
        boolean gitLab;
        try (GitRepository repository = GitRepository.discover(directory)) {
            root = repository
                    .workTree()
                    .orElseThrow(() ->
                            new BehaviorLockException(directory + " is a bare repository. Run this in a checkout."));
            String host = repository.originHost().orElse("");
            gitLab = service != null
                    ? service == CiService.GITLAB
                    : host.contains("gitlab") || (!host.contains("github") && Files.exists(root.resolve(PIPELINE)));
        }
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
        boolean guarded =
                gitLab ? setup.guardOnGitLab(owner) : setup.guard(owner == null ? null : CodeOwners.owner(owner));
        // With "head" a pull request accepts its own findings, which only a code owner's review makes safe.
        byte[] policy = Json.write(Json.object("version", 1, "threshold", "high", "lock", guarded ? "head" : "base"));
        boolean newPolicy = setup.create(ProjectFiles.POLICY, new String(policy, StandardCharsets.UTF_8));
        setup.advise(guarded, newPolicy);
        if (gitLab) {
            setup.writeGitLabJobs(source);
        } else {
            setup.writeWorkflows(source);
        }
        setup.nextSteps.add("Run `behaviorlock approve` to see what your dependencies' install scripts do.");
        return new ProjectSetup(
                root,
                setup.lockfiles,
                List.copyOf(setup.written),
                List.copyOf(setup.kept),
                List.copyOf(setup.nextSteps));
    }

    private void writeWorkflows(CiSource source) {
        boolean created = false;
        for (String name : WORKFLOW_NAMES) {
            created |= create(WORKFLOWS + name, source.fillIn(template(name)));
        }
        if (created && source.action() == null) {
            nextSteps.add(
                    "In the workflows, replace OWNER and COMMIT with your copy of BehaviorLock on GitHub and a full commit id.");
        }
        nextSteps.add("Merge these files. Then require the check \"behaviorlock-review\" and review from code owners."
                + " Unless you use a merge queue, which never gets it, require the status \"behaviorlock\" too.");
    }

    private void writeGitLabJobs(CiSource source) {
        if (create(JOBS, source.fillIn(template("gitlab-jobs.yml"))) && source.archive() == null) {
            nextSteps.add("In " + JOBS + ", fill in the address of a release's archive and its sha256.");
        }
        if (!create(PIPELINE, template("gitlab-ci.yml"))) {
            nextSteps.add("Include " + JOBS + " in " + PIPELINE + ", if it is not yet. The review runs in merge request"
                    + " pipelines: let your other jobs run there too, since only that pipeline then decides a merge.");
        }
        nextSteps.add(
                "Merge these files. Then turn on \"Pipelines must succeed\", and require approval from code owners.");
    }

    private static String template(String name) {
        return Resources.text(ProjectSetup.class.getResourceAsStream("setup/" + name));
    }

    /** GitLab enforces each section of its CODEOWNERS by itself, so one of our own holds whatever the others say. */
    private boolean guardOnGitLab(@Nullable String owner) {
        if (owner == null) {
            nextSteps.add(
                    "Run `behaviorlock init --owner @GROUP` to give the lock, the policy and the pipeline a code owner.");
            return false;
        }
        String section = template("gitlab-owners.txt").replace("@OWNER", CodeOwners.gitLabOwner(owner));
        Path file = makeDirectoryOf(CodeOwners.gitLabLocation(root));
        boolean added = CodeOwners.append(file, text -> text.replace("\r", "").contains(section) ? "" : section);
        (added ? written : kept).add(file);
        return true;
    }

    /** Gives the files that decide a review to an owner, if there is one. Returns whether all that exist have one. */
    private boolean guard(@Nullable String owner) {
        List<String> projects = Stream.concat(lockfiles.stream().map(PackagePaths::directoryOf), Stream.of(ANY + "/"))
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

    private void advise(boolean guarded, boolean newPolicy) {
        if (guarded && !newPolicy) {
            nextSteps.add("For a pull request to accept its own findings, " + ProjectFiles.POLICY
                    + " needs \"lock\": \"head\".");
        } else if (!guarded) {
            nextSteps.add("Until those files have a code owner, " + ProjectFiles.POLICY
                    + (newPolicy ? " has" : " should have")
                    + " \"lock\": \"base\": an acceptance counts only once it is merged.");
        }
        List<String> testData =
                lockfiles.stream().filter(TEST_DATA.asMatchPredicate()).toList();
        if (!testData.isEmpty()) {
            nextSteps.add("If nobody installs from " + testData.get(0) + (testData.size() > 1 ? " and its like" : "")
                    + ", add a pattern for it to \"ignoredLockfiles\" in the policy.");
        }
    }
}
