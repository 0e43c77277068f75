package dev.behaviorlock.trace.behavior;

import dev.behaviorlock.api.profile.Signal;
import dev.behaviorlock.trace.code.Note;
import dev.behaviorlock.trace.fold.NodeConventions;
import dev.behaviorlock.trace.fold.Roots;
import dev.behaviorlock.trace.fold.TargetFolding;
import dev.behaviorlock.trace.fold.TargetFolding.Target;
import dev.behaviorlock.trace.state.Descriptors;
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
        RunState run,
        Tasks tasks,
        Processes processes,
        FileLocator locator,
        FileAccesses accesses,
        OpenFlags.Reader openFlags) {
    private static final String READ_MARKER = FileAccesses.OURS + "/env/read/";
    private static final String LIST_MARKER = FileAccesses.OURS + "/env/list";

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
            task.descriptors.set((int) call.result(), path == null ? Descriptors.NO_FILE : path, how.closesOnExec());
        }
        if (path == null) {
            return;
        }
        if (how.anonymous()) {
            path += "/<id>";
        }
        if (how.writes()) {
            created(task, call, path, how.exclusive() && call.number(flags + 1, -1) == 0600);
            access(task, ActKind.WRITE, path, call);
        }
        if (how.reads()) {
            access(task, ActKind.READ, path, call);
        } else if (!how.writes()) {
            access(task, how.lists() ? ActKind.LIST : ActKind.INSPECT, path, call);
        }
        asNamed(task, how.writes() ? ActKind.WRITE : ActKind.READ, path, call);
    }

    private void created(Task task, Call call, String path, boolean privately) {
        // A recursive mkdir first fails for want of the parent. That name is as new, and must fold alike.
        if ((call.succeeded() || call.failedWith("ENOENT")) && run.tree.marks().of(path, path.length()) == 0) {
            boolean numbered = TargetFolding.isNamedAfter(Paths.name(path), task.process.ownPid);
            int marks = (privately ? PathMarks.GENERATED : 0) | (numbered ? PathMarks.NUMBERED : 0);
            run.tree.marks().mark(path, PathMarks.WRITTEN | marks);
        }
    }

    private @Nullable PendingBehavior access(Task task, ActKind act, String path, Call call) {
        PendingBehavior entry = accesses.record(task, act, path, call);
        if (entry != null && call.isCut(call.syscall().path())) {
            entry.trait("cut", true);
        }
        String origin = run.tree.origin(path);
        if (origin != null && (act.looks() || act.is(ActKind.WRITE) || act.is(ActKind.TRUNCATE))) {
            accesses.record(task, act, origin, call);
        }
        return entry;
    }

    /** A dotfile is often a link into a repository of them. It is still the secret that its name says. */
    private void asNamed(Task task, ActKind act, String path, Call call) {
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
        if (FileLocator.isOnDescriptor(call, syscall.directory(), syscall.path())) {
            return;
        }
        String given = call.string(syscall.path());
        if (given != null
                && given.startsWith(FileAccesses.OURS)
                && syscall.name().contains("access")
                && marker(task, given, call)) {
            return;
        }
        simple(task, ActKind.INSPECT, call);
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
            Target name = run.targets.exact(read ? Bytes.percentDecoded(given.substring(READ_MARKER.length())) : "*");
            NpmStart npm = processes.activity(task.process).npm;
            if (npm != null && name.decoys().isEmpty() && npm.absorbsVariable(name.unfolded())) {
                return true;
            }
            ActKind act = read ? ActKind.READ_VARIABLE : ActKind.LIST_VARIABLES;
            PendingBehavior entry =
                    run.ledger.reported(Actor.of(task.process), act, name, List.of(), call, Signal.COOPERATIVE);
            processes.activity(task.process).lineage.read(entry);
        }
        return true;
    }

    void readLink(Task task, Call call) {
        String path = simple(task, ActKind.INSPECT, call);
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
    String simple(Task task, ActKind act, Call call) {
        String path = locator.file(task, call);
        if (path != null) {
            access(task, act, path, call);
        }
        return path;
    }

    void make(Task task, ActKind act, Call call) {
        String path = locator.file(task, call);
        if (path != null) {
            int mode = call.syscall().path() + 1;
            created(task, call, path, act.is(ActKind.MKDIR) && call.number(mode, -1) == 0700);
            access(task, act, path, call);
        }
    }

    void delete(Task task, Call call) {
        String path = simple(task, ActKind.DELETE, call);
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
                access(task, ActKind.MAP, path, call);
            }
        }
    }

    void changeDirectory(Task task, Call call) {
        String path = locator.file(task, call);
        PendingBehavior entry =
                path == null || call.syscall().path() < 0 ? null : access(task, ActKind.INSPECT, path, call);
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
        accesses.record(task, ActKind.RENAME_FROM, from, call);
        accesses.record(task, ActKind.RENAME_TO, to, call);
        if (exchange) {
            accesses.record(task, ActKind.RENAME_FROM, to, call);
            accesses.record(task, ActKind.RENAME_TO, from, call);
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
        accesses.record(task, ActKind.INSPECT, from, call);
        linked(task, ActKind.LINK, to, from, call);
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
        linked(task, ActKind.SYMLINK, path, destination, call);
        if (call.succeeded()) {
            run.tree.link(path, text == null ? FileTree.UNKNOWN_LINK : text);
        }
    }

    private void linked(Task task, ActKind act, String path, String destination, Call call) {
        accesses.guardHelpers(task.process.step, act, path, call);
        if (task.process.step.observed()) {
            Target leadsTo = run.targets.path(destination, task.process.step);
            run.ledger
                    .traced(
                            task.process,
                            act,
                            run.targets.path(path, task.process.step),
                            List.of(leadsTo.folded()),
                            call)
                    .carried(leadsTo.decoys())
                    .trait("unresolved", destination.equals(Paths.UNKNOWN));
        }
    }
}
