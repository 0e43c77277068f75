package dev.behaviorlock.npm.approve;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.common.concurrent.Parallel;
import dev.behaviorlock.engine.Mode;
import dev.behaviorlock.npm.lockfile.Entry;
import dev.behaviorlock.npm.lockfile.Node;
import dev.behaviorlock.npm.observe.PackageSession;
import dev.behaviorlock.npm.review.ProjectFiles;
import dev.behaviorlock.npm.review.ScriptSearch;
import dev.behaviorlock.npm.review.ScriptedPackage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One call that lists, decides or renews a project's approvals. */
public final class ApprovalTask implements AutoCloseable {
    /** What a call did. Each failure is a package that may have a script and could not be read. */
    public record Result(List<ScriptAccount> accounts, List<String> notes, List<String> failures) {}

    private static final String YARN_1 = "Yarn 1 runs every install script, and has no place for approvals.";
    private static final int MAX_RUNS = 8;

    private final PackageSession session;
    private final ScriptSearch search;
    private final ProjectFiles project;
    private final NpmLockEntries npmEntries;
    private final List<String> notes = new ArrayList<>();

    public ApprovalTask(PackageSession session, ProjectFiles project) {
        this.session = session;
        this.project = project;
        this.search = new ScriptSearch(session, project);
        this.npmEntries = new NpmLockEntries(search.format(), project);
    }

    private List<ScriptedPackage> find(Predicate<String> names) {
        return search.find(names, npmEntries::announcesScript);
    }

    /**
     * Observes every package with a script, and changes nothing.
     *
     * @param revision whose lockfile has the versions that approvals by name were given for, or null
     */
    public Result list(@Nullable String revision) {
        List<Node> earlier = revision == null ? List.of() : lockedAt(revision);
        Optional<ApprovalStore> store = ApprovalStores.of(search.format(), project);
        List<ScriptAccount> accounts = find(name -> true).stream()
                .map(scripted -> store.map(known -> account(known, scripted))
                        .orElseGet(() -> new ScriptAccount(scripted, Decision.UNDECIDED)))
                .toList();
        accounts.stream()
                .filter(account -> account.decision() == Decision.APPROVED_BY_NAME)
                .forEach(account -> account.compareWithOneOf(earlier.stream()
                        .map(Node::entry)
                        .filter(entry -> entry.origin() == Entry.Origin.REGISTRY
                                && entry.name().equals(account.scripted().name()))
                        .map(Entry::version)
                        .toList()));
        if (revision == null
                && accounts.stream().anyMatch(account -> account.decision() == Decision.APPROVED_BY_NAME)) {
            notes.add(
                    "An approval by name has no version to compare with. --since REVISION takes it from that commit's lockfile.");
        }
        observe(accounts, true);
        if (!search.external().isEmpty()) {
            notes.add("Not from the registry, so neither fetched nor listed: " + String.join(", ", search.external())
                    + ".");
        }
        notes.addAll(store.map(ApprovalStore::caveats).orElse(List.of(YARN_1)));
        return result(accounts);
    }

    /** Records one decision for each {@code name} or {@code name@version}. If one is wrong, none is recorded. */
    public Result decide(List<String> packages, boolean approve) {
        ApprovalStore store = writable();
        Set<String> names = packages.stream().map(ApprovalTask::nameOf).collect(Collectors.toSet());
        List<ScriptedPackage> installed = find(names::contains);
        search.unread().forEach((id, cause) -> {
            throw new BehaviorLockException("nothing was recorded, because " + id + " could not be read: " + cause);
        });
        for (String given : packages) {
            if (installed.stream().noneMatch(scripted -> isNamed(scripted, given))) {
                throw new BehaviorLockException(project.label() + " has no registry package " + given
                        + " with an install script, so nothing was recorded. `behaviorlock approve` lists them.");
            }
        }
        List<ScriptedPackage> chosen = installed.stream()
                .filter(scripted -> packages.stream().anyMatch(given -> isNamed(scripted, given)))
                .toList();
        record(store, chosen, installed, approve);
        return result(chosen.stream().map(scripted -> account(store, scripted)).toList());
    }

    /** Moves each pin whose package's installed version does nothing more, from the level medium. */
    public Result renew() {
        ApprovalStore store = writable();
        List<ScriptedPackage> installed = find(name -> !store.pins(name).isEmpty());
        List<ScriptAccount> due = installed.stream()
                .map(scripted -> account(store, scripted))
                .filter(account -> account.approvedVersion != null)
                .toList();
        observe(due, false);
        List<ScriptedPackage> renewed = new ArrayList<>();
        for (ScriptAccount account : due) {
            String id = account.scripted().id();
            account.obstacle()
                    .ifPresentOrElse(
                            reason -> notes.add(id + " was not renewed: " + reason
                                    + ". To approve it all the same: behaviorlock approve --write " + id),
                            () -> renewed.add(account.scripted()));
        }
        if (due.isEmpty()) {
            notes.add("No pin is behind its package's installed version.");
        }
        record(store, renewed, installed, true);
        return result(due.stream()
                .map(account -> account.with(store.decision(
                        account.scripted().name(), account.scripted().version())))
                .toList());
    }

    private List<Node> lockedAt(String revision) {
        String name = project.lockfile().substring(project.lockfile().lastIndexOf('/') + 1);
        ProjectFiles then = ProjectFiles.inGit(revision, Objects.requireNonNull(project.directory()), name);
        if (then.content() == null) {
            throw ProjectFiles.missing(revision, name);
        }
        return then.read(session::isRegistryAddress).nodes();
    }

    private ApprovalStore writable() {
        return ApprovalStores.of(search.format(), project)
                .orElseThrow(() -> new BehaviorLockException(YARN_1 + " Nothing was recorded; a later Yarn has one."));
    }

    private static String nameOf(String given) {
        return given.indexOf('@', 1) < 0 ? given : given.substring(0, given.indexOf('@', 1));
    }

    private static boolean isNamed(ScriptedPackage scripted, String given) {
        return given.equals(scripted.name()) || given.equals(scripted.id());
    }

    private static ScriptAccount account(ApprovalStore store, ScriptedPackage scripted) {
        ScriptAccount account = new ScriptAccount(scripted, store.decision(scripted.name(), scripted.version()));
        if (account.decision() == Decision.UNDECIDED) {
            account.compareWithOneOf(store.pins(scripted.name()));
        }
        return account;
    }

    private void observe(List<ScriptAccount> accounts, boolean tryWithout) {
        if (session.settings().policy().mode() == Mode.STATIC) {
            notes.add("The policy's mode is static, so no script was observed.");
            return;
        }
        Parallel.map(accounts, Math.min(MAX_RUNS, Runtime.getRuntime().availableProcessors()), account -> {
            new ScriptTrial(session, account).run(tryWithout);
            return account;
        });
    }

    private void record(
            ApprovalStore store, List<ScriptedPackage> chosen, List<ScriptedPackage> installed, boolean approve) {
        Map<String, List<String>> all = versionsByName(installed);
        versionsByName(chosen)
                .forEach((name, versions) ->
                        store.record(name, versions, Objects.requireNonNull(all.get(name)), approve));
        if (store.file().save()) {
            notes.add(0, "Wrote " + store.file().name() + ".");
            if (store.isRepeatedInLockfile()) {
                notes.add("The lockfile repeats these decisions: install once, and commit both files.");
            }
        } else if (!chosen.isEmpty()) {
            notes.add(store.file().name() + " says so already.");
        }
        notes.addAll(store.caveats());
    }

    private static Map<String, List<String>> versionsByName(List<ScriptedPackage> packages) {
        return packages.stream()
                .collect(Collectors.groupingBy(
                        ScriptedPackage::name,
                        TreeMap::new,
                        Collectors.mapping(ScriptedPackage::version, Collectors.toList())));
    }

    private Result result(List<ScriptAccount> accounts) {
        search.knownUnobservable()
                .forEach(id -> notes.add(id + " is known to be unobservable, and may have a script."));
        List<String> unmatched = accounts.stream()
                .filter(account -> account.decision() == Decision.APPROVED)
                .map(account -> account.scripted().id())
                .filter(npmEntries::lacksAddress)
                .toList();
        if (!unmatched.isEmpty()) {
            notes.add(
                    "npm will not heed the pin of " + String.join(", ", unmatched)
                            + ": it takes a version from the entry's \"resolved\", which the lockfile lacks. Turn omit-lockfile-registry-resolved off, and write the lockfile again.");
        }
        List<String> failures = new ArrayList<>();
        search.unread().forEach((id, cause) -> failures.add(id + " could not be read: " + cause));
        return new Result(accounts, List.copyOf(notes), failures);
    }

    @Override
    public void close() {
        search.close();
    }
}
