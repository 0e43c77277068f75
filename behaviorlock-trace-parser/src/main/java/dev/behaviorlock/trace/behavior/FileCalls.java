package dev.behaviorlock.trace.behavior;

import dev.behaviorlock.api.profile.Signal;
import dev.behaviorlock.trace.code.Note;
import dev.behaviorlock.trace.fold.Folder;
import dev.behaviorlock.trace.fold.Folder.Target;
import dev.behaviorlock.trace.fold.NodeConventions;
import dev.behaviorlock.trace.fold.Roots;
import dev.behaviorlock.trace.state.FileTree;
import dev.behaviorlock.trace.state.PathMarks;
import dev.behaviorlock.trace.state.Paths;
import dev.behaviorlock.trace.state.Task;
import dev.behaviorlock.trace.state.Tasks;
import dev.behaviorlock.trace.syntax.Bytes;
import dev.behaviorlock.trace.syntax.Call;
import dev.behaviorlock.trace.syntax.Syscall;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The calls that act on files. */
record FileCalls(
        Run run, Tasks tasks, Processes processes, Locator locator, Accesses accesses, OpenFlags.Reader openFlags) {
    private static final String READ_MARKER = Accesses.OURS + "/env/read/";
    private static final String LIST_MARKER = Accesses.OURS + "/env/list";

    void open(Task task, Call call) {
        Syscall syscall = call.syscall();
        int flags = syscall.flags();
        OpenFlags how = openFlags.of(call);
        String path = locator.file(task, call, syscall.directory(), syscall.path(), how.follows());
        String shown = call.succeeded() ? call.resultAnnotation() : null;
        if (shown != null) {
            String real = locator.described(task, shown);
            boolean ownProc = path != null
                    && real != null
                    && path.startsWith("/proc/")
                    && real.startsWith("/proc/")
                    && !path.contains("/fd/");
            // In /proc the kernel's name has a pid for "self", which may not be known yet to be the caller's.
            path = ownProc || (how.anonymous() && path != null) ? path : real;
        }
        if (call.succeeded()) {
            task.descriptors.set((int) call.result(), Locator.orNoFile(path), how.closesOnExec());
        }
        if (path == null) {
            return;
        }
        if (how.anonymous()) {
            path += "/<id>";
        }
        if (how.writes()) {
            created(task, call, path, how.exclusive() && call.number(flags + 1, -1) == 0600);
            access(task, Act.WRITE, path, call);
        }
        if (how.reads()) {
            access(task, Act.READ, path, call);
        } else if (!how.writes()) {
            access(task, how.lists() ? Act.LIST : Act.INSPECT, path, call);
        }
        asNamed(task, how.writes() ? Act.WRITE : Act.READ, path, call);
    }

    private void created(Task task, Call call, String path, boolean privately) {
        // A recursive mkdir first fails for want of the parent. That name is as new, and must fold alike.
        if ((call.succeeded() || call.failedWith("ENOENT")) && run.tree.marks().of(path, path.length()) == 0) {
            boolean numbered = Folder.isNamedAfter(Paths.name(path), task.process.ownPid);
            int marks = (privately ? PathMarks.GENERATED : 0) | (numbered ? PathMarks.NUMBERED : 0);
            run.tree.marks().mark(path, PathMarks.WRITTEN | marks);
        }
    }

    private @Nullable PendingBehavior access(Task task, Act act, String path, Call call) {
        PendingBehavior entry = accesses.record(task, act, path, call);
        if (entry != null && call.isCut(call.syscall().path())) {
            entry.trait("cut", true);
        }
        String origin = run.tree.origin(path);
        if (origin != null && (act.looks() || act.is(Act.WRITE) || act.is(Act.TRUNCATE))) {
            accesses.record(task, act, origin, call);
        }
        return entry;
    }

    /** A dotfile is often a link into a repository of them. It is still the secret that its name says. */
    private void asNamed(Task task, Act act, String path, Call call) {
        String given = run.supplied ? call.string(call.syscall().path()) : null;
        if (given == null || path.endsWith(given) || !Paths.isHidden(given) || NodeConventions.isInstalled(given)) {
            return;
        }
        String base = locator.directory(task, call, call.syscall().directory());
        String named = run.tree.named(task, base == null ? Paths.UNKNOWN : base, given);
        if (!named.equals(path) && Paths.isHidden(named) && !given.contains("..")) {
            accesses.record(task, act, named, call);
        }
    }

    void inspect(Task task, Call call) {
        Syscall syscall = call.syscall();
        if (Locator.isOnDescriptor(call, syscall.directory(), syscall.path())) {
            return;
        }
        String given = call.string(syscall.path());
        if (given != null
                && given.startsWith(Accesses.OURS)
                && syscall.name().contains("access")
                && marker(task, given, call)) {
            return;
        }
        simple(task, Act.INSPECT, call);
    }

    private boolean marker(Task task, String given, Call call) {
        if (given.startsWith(Note.DIRECTORY) && !given.contains("/../") && !call.succeeded()) {
            run.noted.read(task.process, given, call);
            return true;
        }
        boolean read = given.startsWith(READ_MARKER) && given.indexOf('/', READ_MARKER.length()) < 0;
        if (!read && !given.equals(LIST_MARKER)) {
            return false;
        }
        if (task.process.step.observed()) {
            Target name = run.folder.exact(read ? Bytes.percentDecoded(given.substring(READ_MARKER.length())) : "*");
            NpmStart npm = processes.activity(task.process).npm;
            if (npm != null && name.decoys().isEmpty() && npm.absorbsVariable(name.unfolded())) {
                return true;
            }
            Act act = read ? Act.READ_VARIABLE : Act.LIST_VARIABLES;
            PendingBehavior entry =
                    run.ledger.reported(Actor.of(task.process), act, name, List.of(), call, Signal.COOPERATIVE);
            processes.activity(task.process).lineage.read(entry);
        }
        return true;
    }

    void readLink(Task task, Call call) {
        String path = simple(task, Act.INSPECT, call);
        int index = call.syscall().path() + 1;
        // Our own captures list their links, and learning more would make names depend on which thread came first.
        String text = run.supplied && call.succeeded() && !call.isCut(index) ? call.string(index) : null;
        boolean whole = text != null && call.result() < call.number(index + 1, 0);
        if (whole
                && path != null
                && text != null
                && !Paths.isWithinAny(path, "/proc", "/usr", "/etc", "/bin", "/lib")
                && !(run.roots.isUnderHome(path) && Paths.name(path).startsWith("."))) {
            run.tree.link(path, text);
        }
    }

    @Nullable
    String simple(Task task, Act act, Call call) {
        String path = locator.file(task, call);
        if (path != null) {
            access(task, act, path, call);
        }
        return path;
    }

    void make(Task task, Act act, Call call) {
        String path = locator.file(task, call);
        if (path != null) {
            int mode = call.syscall().path() + 1;
            created(task, call, path, act.is(Act.MKDIR) && call.number(mode, -1) == 0700);
            access(task, act, path, call);
        }
    }

    void delete(Task task, Call call) {
        String path = simple(task, Act.DELETE, call);
        if (path != null && call.succeeded()) {
            run.tree.remove(path);
        }
    }

    void map(Task task, Call call) {
        if (call.has(2, "PROT_WRITE", 2)
                && !call.has(3, "MAP_ANONYMOUS", 0x20)
                && (call.has(3, "MAP_SHARED", 1) || call.has(3, "MAP_SHARED_VALIDATE", 3))) {
            String path = locator.directory(task, call, call.syscall().directory());
            if (path != null && !path.equals("/dev/zero") && !call.failedWith("EBADF")) {
                access(task, Act.MAP, path, call);
            }
        }
    }

    void changeDirectory(Task task, Call call) {
        String path = locator.file(task, call);
        PendingBehavior entry =
                path == null || call.syscall().path() < 0 ? null : access(task, Act.INSPECT, path, call);
        if (call.succeeded()) {
            task.directory.path = path == null ? Paths.UNKNOWN : path;
            if (entry != null) {
                entry.entered++;
            }
        }
    }

    void rename(Task task, Call call) {
        Syscall syscall = call.syscall();
        String from = locator.file(task, call, syscall.directory(), syscall.path(), false);
        String to = locator.file(task, call, syscall.newDirectory(), syscall.newPath(), false);
        if (from == null || to == null) {
            return;
        }
        boolean exchange = call.has(syscall.flags(), "RENAME_EXCHANGE", 2);
        accesses.record(task, Act.RENAME_FROM, from, call);
        accesses.record(task, Act.RENAME_TO, to, call);
        if (exchange) {
            accesses.record(task, Act.RENAME_FROM, to, call);
            accesses.record(task, Act.RENAME_TO, from, call);
        }
        if (call.succeeded() && !from.equals(to)) {
            String fromOrigin = origin(task, from);
            String toOrigin = exchange ? origin(task, to) : null;
            run.tree.move(from, to, exchange);
            tasks.moved(from, to, !locator.isAnnotated());
            arrived(to, fromOrigin, PathMarks.MOVED);
            if (exchange) {
                arrived(from, toOrigin, PathMarks.MOVED);
            }
        }
    }

    /** Returns the first name of a file that is not the owner's own, which rules must go on seeing under a new one. */
    private @Nullable String origin(Task task, String path) {
        String earlier = run.tree.origin(path);
        String named = run.roots.name(path, task.process.step);
        boolean own = run.tree.marks().of(path, path.length()) != 0
                || Paths.isWithinAny(named, Roots.PACKAGE, Roots.TMP)
                || NodeConventions.isInstalled(path);
        return earlier != null ? earlier : own ? null : path;
    }

    private void arrived(String path, @Nullable String origin, int mark) {
        run.tree.marks().mark(path, PathMarks.WRITTEN | mark);
        if (origin != null && !origin.equals(path)) {
            run.tree.alias(path, origin);
        }
    }

    void link(Task task, Call call) {
        Syscall syscall = call.syscall();
        boolean follow = call.has(syscall.flags(), "AT_SYMLINK_FOLLOW", 0x400);
        String from = locator.file(task, call, syscall.directory(), syscall.path(), follow);
        String to = locator.file(task, call, syscall.newDirectory(), syscall.newPath(), false);
        if (from == null || to == null) {
            return;
        }
        accesses.record(task, Act.INSPECT, from, call);
        linked(task, Act.LINK, to, from, call);
        if (call.succeeded()) {
            run.tree.copyLink(from, to);
            arrived(to, origin(task, from), 0);
        }
    }

    void symlink(Task task, Call call) {
        String path = locator.file(task, call);
        String text = call.string(0);
        if (path == null || (text == null && !call.succeeded())) {
            return;
        }
        String parent = Paths.parent(path);
        String destination = text == null ? Paths.UNKNOWN : run.tree.named(task, parent.isEmpty() ? "/" : parent, text);
        linked(task, Act.SYMLINK, path, destination, call);
        if (call.succeeded()) {
            run.tree.link(path, text == null ? FileTree.UNKNOWN_LINK : text);
        }
    }

    private void linked(Task task, Act act, String path, String destination, Call call) {
        accesses.guardHelpers(task.process.step, act, path, call);
        if (task.process.step.observed()) {
            Target leadsTo = run.folder.path(destination, task.process.step);
            run.ledger
                    .add(
                            Actor.of(task.process),
                            act,
                            run.folder.path(path, task.process.step),
                            List.of(leadsTo.folded()),
                            call)
                    .happened(call.outcome(), call.errno())
                    .carried(leadsTo.decoys())
                    .trait("unresolved", destination.equals(Paths.UNKNOWN));
        }
    }
}
