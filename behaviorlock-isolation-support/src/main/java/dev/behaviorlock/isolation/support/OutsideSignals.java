package dev.behaviorlock.isolation.support;

import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Notices a signal that neither the workload nor the backend sent, such as the OOM killer's or a cancelled job's. */
final class OutsideSignals {
    /** A call that names one process, with the number that the trace has for it where the tracer sees another. */
    private static final Pattern ONE_TARGET =
            Pattern.compile("\\d+ +t?g?kill\\(([1-9]\\d{0,9})(?: /\\* (\\d{1,10}) in strace's PID NS \\*/)?,");

    /** Suspending a job and resuming it cuts nothing short. */
    private static final Set<String> HARMLESS = Set.of("SIGSTOP", "SIGTSTP", "SIGCONT", "SIGWINCH");

    private final Set<Long> killedByWorkload = new HashSet<>();
    private boolean workloadKilledGroup;

    /** The last such signal. */
    @Nullable
    String signal;

    /** Takes any line of the workload but a process's end. */
    void accept(TraceLine line, String call) {
        if (Tracer.SIGNALLING.contains(call) && line.text().contains("SIGKILL")) {
            Matcher target = ONE_TARGET.matcher(line.text());
            if (target.lookingAt()) {
                killedByWorkload.add(Long.valueOf(target.group(target.group(2) == null ? 1 : 2)));
            } else {
                workloadKilledGroup = true;
            }
        } else if (line.begins("--- SIG") && line.text().contains("si_code=SI_USER, si_pid=0,")) {
            // The kernel gives 0 for a sender outside the sandbox's namespace.
            String name = line.wordAfter("--- ");
            signal = HARMLESS.contains(name) ? signal : name;
        }
    }

    /** Takes a process that SIGKILL ended while the backend was killing nothing. That signal names no sender. */
    void killed(long pid) {
        if (!killedByWorkload.remove(pid) && !workloadKilledGroup) {
            signal = "SIGKILL";
        }
    }
}
