package example.unshare;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.behaviorlock.api.isolation.Denial;
import dev.behaviorlock.api.isolation.Restriction;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.StepResult;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CountDownLatch;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Copies the trace to the sink, and learns from it what became of the steps. A workload chooses text in the middle of a
 * line, so a line is believed only at its ends, or where strace prints nothing but numbers and flags.
 */
final class Trace {
    private static final int LONGEST_LINE = 64 << 20;
    private static final Pattern START = Pattern.compile("(\\d+) +(?:<\\.\\.\\. )?(\\w*)");
    private static final Pattern END = Pattern.compile("\\+\\+\\+ (?:exited with (\\d+)|killed by (\\w+))");
    private static final Pattern CHILD = Pattern.compile("(\\d+) in strace's PID NS \\*/$");
    private static final Pattern TRAP = Pattern.compile("--- SIGSYS .*SYS_SECCOMP.*si_syscall=(?:__NR_)?(\\w+)");
    private static final Set<String> CREATING = Set.of("clone", "fork", "vfork");

    /** Opens when pid 1 waits for its release, or the trace ends. */
    final CountDownLatch ready = new CountDownLatch(1);

    /** Opens when no process of the workload is left, or the trace ends. */
    final CountDownLatch over = new CountDownLatch(1);

    private final RunRequest request;
    private final Ending ending;
    private final List<StepResult.Builder> steps = new ArrayList<>();
    private final List<Long> survivors = new ArrayList<>();
    private final Map<String, Long> refused = new TreeMap<>();
    private final Set<Long> threads = new HashSet<>();
    private final Set<Long> makingThread = new HashSet<>();
    private volatile long init;
    private long step;
    private boolean stepStarted;
    private boolean killing;
    private boolean keeping;
    private long lines;
    private long bytes;

    Trace(RunRequest request, Ending ending) {
        this.request = request;
        this.ending = ending;
        this.keeping = request.traceSink().isPresent();
    }

    /** Returns the host's number for the sandbox's pid 1, or 0 before it is ready. */
    long init() {
        return init;
    }

    /** Reads to the end even when the run must stop, since a tracer that cannot write lets nothing die. */
    void read(InputStream trace) throws IOException {
        try (trace) {
            ByteArrayOutputStream line = new ByteArrayOutputStream();
            for (int next; (next = trace.read()) >= 0; ) {
                line.write(next);
                if (next == '\n') {
                    keep(line);
                    follow(line.toString(ISO_8859_1).stripTrailing());
                    line.reset();
                } else if (line.size() > LONGEST_LINE) {
                    ending.exceed(Restriction.TRACE);
                    trace.transferTo(OutputStream.nullOutputStream());
                }
            }
        } finally {
            if (over.getCount() > 0 && init != 0) {
                ending.stop(RunOutcome.TRACE_INCOMPLETE, "the trace ended before the workload did");
            }
            ready.countDown();
            over.countDown();
        }
    }

    private void keep(ByteArrayOutputStream line) {
        bytes += line.size();
        if (keeping && bytes > request.capabilities().limits().traceBytes()) {
            keeping = false;
            ending.exceed(Restriction.TRACE);
        }
        if (keeping) {
            try {
                line.writeTo(request.traceSink().orElseThrow());
                lines++;
            } catch (IOException | RuntimeException e) {
                keeping = false;
                ending.stop(RunOutcome.TRACE_INCOMPLETE, "the trace could not be kept: " + e.getMessage());
            }
        }
    }

    private synchronized void follow(String line) {
        Matcher start = START.matcher(line);
        if (!start.lookingAt()) {
            ending.stop(RunOutcome.TRACE_INCOMPLETE, "the tracer wrote a line that is not a trace");
            return;
        }
        long pid = Long.parseLong(start.group(1));
        String call = start.group(2);
        String text = line.substring(start.start(2));
        Matcher end = END.matcher(text);
        Matcher trap = TRAP.matcher(text);
        if (init == 0) {
            if (text.startsWith("chdir(\"/.ready\"")) {
                init = pid;
                ready.countDown();
            }
        } else if (end.lookingAt()) {
            ended(pid, end);
        } else if (CREATING.contains(call)) {
            created(pid, text);
        } else if (pid == init && text.startsWith("chdir(\"/.killing\"")) {
            killing = true;
        } else if (pid == init && text.startsWith("chdir(\"/.done\"")) {
            killing = false;
            over.countDown();
        } else if (pid == step && !stepStarted && call.equals("execve")) {
            stepStarted = true;
            steps.get(steps.size() - 1).startLine(keeping ? lines : 0);
        } else if (text.endsWith(" (INJECTED)")) {
            refused.merge(call, 1L, Long::sum);
        } else if (trap.lookingAt()) {
            refused.merge(trap.group(1), 1L, Long::sum);
        }
    }

    /** A call can take two lines, with its flags on the first and its result on the second. */
    private void created(long pid, String text) {
        if (text.contains("CLONE_THREAD")) {
            makingThread.add(pid);
        }
        if (text.endsWith("<unfinished ...>")) {
            return;
        }
        Matcher result = CHILD.matcher(text);
        long child = result.find() ? Long.parseLong(result.group(1)) : 0;
        if (makingThread.remove(pid)) {
            threads.add(child);
        } else if (pid == init && child != 0) {
            step = child;
            stepStarted = false;
            steps.add(StepResult.builder().rootPid(keeping ? child : 0));
        } else if (pid == init && text.contains("EAGAIN")) {
            ending.exceed(Restriction.PROCESSES);
        }
    }

    private void ended(long pid, Matcher end) {
        String signal = end.group(2);
        if (!threads.remove(pid) && killing && "SIGKILL".equals(signal)) {
            survivors.add(pid);
        }
        if ("SIGXFSZ".equals(signal)) {
            ending.exceed(Restriction.FILE_SIZE);
        } else if ("SIGSYS".equals(signal)) {
            refused.merge(signal, 1L, Long::sum);
        }
        if (pid == step) {
            step = 0;
            steps.get(steps.size() - 1).signal(signal).exitCode(signal == null ? Integer.valueOf(end.group(1)) : null);
            if (signal != null && !stepStarted) {
                ending.stop(RunOutcome.BACKEND_FAILURE, "a step was killed before it started");
            }
        } else if (pid == init && over.getCount() > 0) {
            ending.stop(RunOutcome.BACKEND_FAILURE, "the sandbox's first process ended before the steps did");
        }
    }

    synchronized RunResult.Builder addTo(RunResult.Builder result) {
        List<Denial> denials = new ArrayList<>();
        refused.forEach((call, count) -> {
            boolean creation =
                    CREATING.contains(call) && !request.capabilities().processCreation();
            Restriction restriction = creation ? Restriction.PROCESS_CREATION : Restriction.GUARDS;
            denials.add(Denial.builder()
                    .restriction(restriction)
                    .operation(call)
                    .count(count)
                    .build());
        });
        return result.steps(steps.stream().map(StepResult.Builder::build).toList())
                .survivors(survivors)
                .denials(denials);
    }
}
