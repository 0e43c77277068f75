package dev.behaviorlock.npm.approve;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.common.concurrent.Parallel;
import dev.behaviorlock.engine.Mode;
import dev.behaviorlock.npm.lockfile.LockEntry;
import dev.behaviorlock.npm.lockfile.LockNode;
import dev.behaviorlock.npm.lockfile.Lockfile;
import dev.behaviorlock.npm.lockfile.LockfileFormat;
import dev.behaviorlock.npm.observe.PackageSession;
import dev.behaviorlock.npm.project.Overrides;
import dev.behaviorlock.npm.project.PackageManager;
import dev.behaviorlock.npm.review.ProjectFiles;
import dev.behaviorlock.npm.review.ScriptSearch;
import dev.behaviorlock.npm.review.ScriptedPackage;
import dev.behaviorlock.npm.syntax.SettingsFile;
import dev.behaviorlock.npm.tree.PackagePaths;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One call that lists, decides or renews a project's approvals. */
public final class ApprovalTask implements AutoCloseable {
    /** What a call did. Each failure is a package that may have a script and could not be read. */
    public record Result(List<ScriptAccount> accounts, List<String> notes, List<String> failures) {}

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
        this.npmEntries = new NpmLockEntries(search.lockfile().format(), project);
    }

    /**
     * Observes every package with a script, and changes nothing.
     *
     * @param revision whose lockfile has the versions that approvals by name were given for, or null
     */
    public Result list(@Nullable String revision) {
        List<LockNode> earlier = revision == null ? List.of() : lockedAt(revision);
        List<ScriptedPackage> installed = search.find(name -> true, npmEntries.announced());
        List<ScriptAccount> accounts;
        List<String> caveats;
        try {
            Approvals approvals = approvals();
            accounts = accounts(approvals, installed, earlier);
            caveats = approvals.caveats();
        } catch (NoApprovalsException e) {
            accounts = installed.stream()
                    .map(scripted -> ScriptAccount.of(scripted, Decision.UNDECIDED, List.of()))
                    .toList();
            caveats = List.of(String.valueOf(e.getMessage()));
        }
        if (revision == null
                && accounts.stream().anyMatch(account -> account.decision() == Decision.APPROVED_BY_NAME)) {
            notes.add(
                    "An approval by name has no version to compare with. --since REVISION takes it from that commit's lockfile.");
        }
        accounts = observe(accounts, true);
        if (!search.external().isEmpty()) {
            notes.add("Not from the registry, so neither fetched nor listed: " + String.join(", ", search.external())
                    + ".");
        }
        notes.addAll(caveats);
        return result(accounts);
    }

    /** Records one decision for each {@code name} or {@code name@version}. If one is wrong, none is recorded. */
    public Result decide(List<String> packages, boolean approve) {
        approvals().table().file().requireEditable();
        Set<String> names = packages.stream()
                .map(given -> Overrides.Selector.of(given).name())
                .collect(Collectors.toSet());
        List<ScriptedPackage> installed = search.find(names::contains, npmEntries.announced());
        search.unread().forEach((id, cause) -> {
            throw new BehaviorLockException("nothing was recorded, because " + id + " could not be read: " + cause);
        });
        for (String given : packages) {
            if (installed.stream().noneMatch(each -> given.equals(each.name()) || given.equals(each.id()))) {
                throw new BehaviorLockException(project.label() + " has no registry package " + given
                                + " with an install script, so nothing was recorded.")
                        .onCommandLine("`behaviorlock approve` lists them.");
            }
        }
        List<ScriptedPackage> chosen = installed.stream()
                .filter(scripted -> packages.contains(scripted.name()) || packages.contains(scripted.id()))
                .toList();
        Approvals after = record(now -> chosen, installed, approve);
        return result(accounts(after, chosen, List.of()));
    }

    /** Moves each pin whose package's installed version does nothing more, from the level medium. */
    public Result renew() {
        Approvals before = approvals();
        before.table().file().requireEditable();
        List<ScriptedPackage> installed = search.find(name -> !before.pins(name).isEmpty(), npmEntries.announced());
        List<ScriptAccount> behind = accounts(before, installed, List.of()).stream()
                .filter(account -> account.approvedVersion().isPresent())
                .toList();
        List<ScriptAccount> due = observe(behind, false);
        if (due.isEmpty()) {
            notes.add("No pin is behind its package's installed version.");
        }
        Function<Approvals, List<ScriptedPackage>> renewable = now -> due.stream()
                .filter(account -> mayRenew(account, now))
                .map(ScriptAccount::scripted)
                .toList();
        Approvals after = record(renewable, installed, true);
        return result(due.stream().map(account -> account.under(after)).toList());
    }

    /** Observing takes a while, in which someone may have denied the package or taken its pin away. */
    private boolean mayRenew(ScriptAccount observed, Approvals now) {
        String id = observed.scripted().id();
        ScriptAccount present = account(now, observed.scripted(), List.of());
        Optional<String> obstacle = present.approvedVersion().equals(observed.approvedVersion())
                ? observed.obstacle()
                : Optional.of("its entry was changed while it was observed");
        if (!present.decision().approves()) {
            obstacle.ifPresent(reason -> notes.add(id + " was not renewed: " + reason
                    + ". To approve it all the same: behaviorlock approve --write " + id));
        }
        return obstacle.isEmpty();
    }

    private List<LockNode> lockedAt(String revision) {
        String name = PackagePaths.fileName(project.lockfile());
        ProjectFiles then = ProjectFiles.inGit(revision, Objects.requireNonNull(project.directory()), name);
        if (then.content() == null) {
            throw ProjectFiles.missing(revision, name);
        }
        return then.read(session::isRegistryAddress).published();
    }

    private Approvals approvals() {
        return new ApprovalsFinder(
                        search.lockfile(), project, session.settings().environment())
                .find(npmEntries);
    }

    private static List<ScriptAccount> accounts(
            Approvals approvals, List<ScriptedPackage> all, List<LockNode> earlier) {
        return all.stream().map(each -> account(approvals, each, earlier)).toList();
    }

    /** @param earlier the packages of an earlier lockfile, with which an approval by name is compared */
    private static ScriptAccount account(Approvals approvals, ScriptedPackage scripted, List<LockNode> earlier) {
        Decision decision = approvals.decision(scripted.name(), scripted.version());
        List<String> approved = switch (decision) {
            case UNDECIDED -> approvals.pins(scripted.name());
            case APPROVED_BY_NAME ->
                earlier.stream()
                        .map(LockNode::entry)
                        .filter(entry -> entry.name().equals(scripted.name()))
                        .map(LockEntry::version)
                        .toList();
            case APPROVED, DENIED -> List.of();
        };
        return ScriptAccount.of(scripted, decision, approved);
    }

    private List<ScriptAccount> observe(List<ScriptAccount> accounts, boolean tryWithout) {
        if (session.settings().policy().mode() == Mode.STATIC) {
            notes.add("The policy's mode is static, so no script was observed.");
            return accounts;
        }
        return Parallel.map(
                accounts,
                Math.min(MAX_RUNS, Runtime.getRuntime().availableProcessors()),
                account -> new ScriptTrial(session, account).run(tryWithout));
    }

    /**
     * Records a decision, and returns the approvals with it.
     *
     * @param choose picks the packages while the file is locked, given what it says then
     */
    private Approvals record(
            Function<Approvals, List<ScriptedPackage>> choose, List<ScriptedPackage> installed, boolean approve) {
        Approvals approvals = approvals();
        SettingsFile file = approvals.table().file();
        Map<String, List<String>> all = versionsByName(installed);
        List<ScriptedPackage> chosen = new ArrayList<>();
        boolean changed = file.edit(() -> {
            chosen.addAll(choose.apply(approvals));
            versionsByName(chosen)
                    .forEach((name, versions) ->
                            approvals.record(name, versions, Objects.requireNonNull(all.get(name)), approve));
        });
        Path shown = Objects.requireNonNull(project.directory()).relativize(file.path());
        if (changed) {
            notes.add(0, "Wrote " + shown + ".");
            Lockfile lockfile = search.lockfile();
            if (lockfile.format() == LockfileFormat.PNPM
                    ? lockfile.version() < 9
                    : lockfile.format().manager() != PackageManager.NPM) {
                notes.add("The lockfile repeats these decisions: install once, and commit both files.");
            }
        } else if (!chosen.isEmpty()) {
            notes.add(shown + " says so already.");
        }
        notes.addAll(approvals.caveats());
        return approvals;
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
        List<String> failures = new ArrayList<>();
        search.unread().forEach((id, cause) -> failures.add(id + " could not be read: " + cause));
        return new Result(accounts, List.copyOf(notes), List.copyOf(failures));
    }

    @Override
    public void close() {
        search.close();
    }
}
