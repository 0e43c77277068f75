package dev.behaviorlock.trace.behavior;

import dev.behaviorlock.api.text.Printable;
import dev.behaviorlock.trace.fold.NodeConventions;
import dev.behaviorlock.trace.fold.ProgramStartup;
import dev.behaviorlock.trace.fold.SearchMisses;
import dev.behaviorlock.trace.fold.TargetFolding.Target;
import dev.behaviorlock.trace.state.Paths;
import dev.behaviorlock.trace.state.Task;
import dev.behaviorlock.trace.state.Tasks;
import dev.behaviorlock.trace.state.TracedProcess;
import dev.behaviorlock.trace.syntax.Bytes;
import dev.behaviorlock.trace.syntax.Call;
import dev.behaviorlock.trace.syntax.CallOutcome;
import dev.behaviorlock.trace.syntax.RawValue;
import dev.behaviorlock.trace.syntax.Syscall;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** The calls that start a program. */
record ExecCalls(RunState run, Tasks tasks, Processes processes, FileLocator locator, FileAccesses accesses) {
    private static final int MAX_COMMAND_ARGUMENTS = 32;
    private static final int MAX_COMMAND_ARGUMENT = 256;

    void exec(Task task, Call call) {
        processes.beginStep(task, call);
        TracedProcess process = task.process;
        ProcessActivity activity = processes.activity(process);
        Syscall syscall = call.syscall();
        process.triedExec = true;

        String given = Objects.requireNonNullElse(call.string(syscall.path()), "");
        String path = locator.file(task, call);
        boolean descriptor = FileLocator.isOnDescriptor(call, syscall.directory(), syscall.path())
                || isDescriptor(given)
                || (path != null && isDescriptor(path));
        if (path == null && !descriptor) {
            return;
        }
        path = path == null ? "/proc/self/fd/" + call.leadingDescriptor() : path;

        RawValue vector = call.value(syscall.path() + 1);
        List<String> arguments = new ArrayList<>();
        boolean cut = vector.isCut() || call.isCut(syscall.path());
        cut |= !vector.isArray() && !vector.text().equals("NULL") && call.succeeded();
        for (RawValue argument : vector.children()) {
            String text = argument.string();
            cut |= argument.isCut() || text == null;
            arguments.add(text == null ? "" : text);
        }
        Set<String> decoys = new TreeSet<>();
        List<String> redacted = process.step.observed() ? run.targets.redact(arguments, decoys) : List.of();
        boolean written = run.tree.marks().wasWritten(path);

        if (process.step.observed() && !activity.awaitsCommand) {
            if (!descriptor && decoys.isEmpty() && isSearchMiss(call, given, arguments) && !run.carriesDecoy(given)) {
                accesses.searched(process, Paths.name(given), call).happened(call.outcome(), call.errno());
                return;
            }
            // A miss that carries a decoy is kept, but under the bare name, so that each place tried is not one more.
            boolean missed =
                    !descriptor && isSearchMiss(call, given, arguments) && !run.carriesDecoy(Paths.parent(given));
            Target target =
                    missed ? run.targets.name(Paths.name(given), process.step) : run.targets.path(path, process.step);
            List<String> folded =
                    run.targets.arguments(withoutCommandLinks(task, redacted), process.step, task.directory.path);
            ActKind act = descriptor ? ActKind.EXEC_DESCRIPTOR : missed ? ActKind.SEARCH : ActKind.EXEC;
            PendingBehavior entry = run.ledger
                    .traced(process, act, target, folded, call)
                    .carried(decoys)
                    .trait("cut", cut)
                    .trait("written", written);
            if (written) {
                run.sequences.ranWrittenFile(activity.lineage, entry);
            }
        }
        if (call.outcome() != CallOutcome.FAILED) {
            started(task, activity, path, given, redacted, written);
            readsVariables(process, ShellVariables.namedBy(Paths.name(path), arguments), call);
        }
    }

    private void readsVariables(TracedProcess process, Set<String> names, Call call) {
        for (String name : process.step.observed() ? names : Set.<String>of()) {
            PendingBehavior entry =
                    run.ledger.add(Actor.of(process), ActKind.READ_VARIABLE, run.targets.exact(name), List.of(), call);
            processes.activity(process).lineage.read(entry.happened(CallOutcome.SUCCESS, null));
        }
    }

    /** Returns the arguments after the program's name. Which {@code .bin} holds a command depends on hoisting alone. */
    private List<String> withoutCommandLinks(Task task, List<String> command) {
        List<String> arguments = new ArrayList<>(command.subList(Math.min(1, command.size()), command.size()));
        arguments.replaceAll(argument -> NodeConventions.isCommandLink(argument)
                ? run.tree.resolve(task, task.directory.path, argument, true)
                : argument);
        return arguments;
    }

    private static boolean isDescriptor(String path) {
        return path.contains("/fd/") && path.matches("/(?:dev|proc/[^/]+)/fd/\\d+");
    }

    private static boolean isSearchMiss(Call call, String given, List<String> arguments) {
        boolean missed = call.failedWith("ENOENT") || call.failedWith("ENOTDIR") || call.failedWith("EACCES");
        boolean bare = !arguments.isEmpty() && arguments.get(0).equals(Paths.name(given));
        return missed
                && bare
                && given.startsWith("/")
                && (SearchMisses.holdsPrograms(Paths.parent(given))
                        || (SearchMisses.isOrdinaryPlace(given) && !call.failedWith("EACCES")));
    }

    private void started(
            Task task, ProcessActivity activity, String path, String given, List<String> arguments, boolean written) {
        TracedProcess process = task.process;
        tasks.replaced(task);
        process.executable = path;
        activity.awaitsCommand = false;
        activity.npm = null;
        activity.probes.clear();
        activity.resolves = false;
        activity.plumbing.clear();
        if (!process.step.observed()) {
            return;
        }
        run.startedNames.add(List.of(
                process.step.owner(),
                run.targets.name(Paths.name(given), process.step).folded()));
        InterpreterCommand interpreter = InterpreterCommand.of(Paths.name(path), arguments);
        activity.startup = new ProgramStartup(path, interpreter.node() && !written, interpreter.inline());
        Target executable = run.targets.path(path, process.step);
        String program = executable.folded();
        String files = executable.unfolded();
        if (interpreter.inline()) {
            program += " " + Bytes.show(interpreter.entry());
            files += " " + Bytes.show(interpreter.entry());
        } else if (!interpreter.entry().isEmpty()) {
            String script = run.tree.resolve(task, task.directory.path, interpreter.entry(), true);
            // An option before the script could preload other code.
            if (interpreter.node() && SearchMisses.isSystem(path) && arguments.indexOf(interpreter.entry()) == 1) {
                activity.npm = NpmStart.of(run.capture, script, arguments.subList(2, arguments.size()));
            }
            Target entry = run.targets.path(script, process.step);
            program += " " + entry.folded();
            files += " " + entry.unfolded();
        }
        process.program = run.program(process.step.owner(), program, files);
        List<String> command = new ArrayList<>();
        for (String argument : arguments.subList(0, Math.min(arguments.size(), MAX_COMMAND_ARGUMENTS))) {
            command.add(Bytes.show(Printable.cut(argument, MAX_COMMAND_ARGUMENT)));
        }
        if (arguments.size() > MAX_COMMAND_ARGUMENTS) {
            command.add("...");
        }
        process.command = command;
    }
}
