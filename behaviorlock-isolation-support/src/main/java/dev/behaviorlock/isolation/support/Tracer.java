package dev.behaviorlock.isolation.support;

import dev.behaviorlock.api.text.WordLists;
import java.util.ArrayList;
import java.util.List;

/** The options that make strace write the trace's dialect and refuse the ways out of observation. */
public final class Tracer {
    /** The dialect that these options give. */
    public static final int DIALECT = 1;

    /** An earlier strace takes the same options, but leaves out the working directory of a relative path. */
    public static final String OLDEST = "5.16";

    private static final WordLists CALLS = new WordLists(Tracer.class.getResourceAsStream("traced-calls.properties"));

    static final List<String> SIGNALLING = CALLS.get("signalling");
    static final List<String> UNCOUNTED_MEMORY = CALLS.get("uncounted-memory");

    /**
     * Returns strace's options, without {@code -o} and the command.
     *
     * @param observe whether the trace is kept; otherwise only what gives outcomes and denials is traced
     * @param memoryWatchdog whether memory is bounded by looking at processes, not by a cgroup
     */
    public static List<String> arguments(boolean observe, boolean memoryWatchdog) {
        String unimplemented = memoryWatchdog ? calls("unimplemented", "uncounted-memory") : calls("unimplemented");
        String always = calls("life-cycle", "signalling") + "," + unimplemented + "," + calls("forbidden");
        List<String> options =
                new ArrayList<>(List.of("-f", "-q", "--seccomp-bpf", "--pidns-translation", "-y", "-s", "4096"));
        options.add("--signal=!SIGCHLD");
        options.add("--verbose=!" + calls("file-status"));
        options.add("--trace=" + always + (observe ? "," + calls("observed", "plumbing") : ""));
        options.add("--inject=" + unimplemented + ":error=ENOSYS");
        options.add("--inject=" + calls("forbidden") + ":error=EPERM");
        return options;
    }

    /** A question mark lets strace pass over a call that the architecture lacks. */
    private static String calls(String... lists) {
        return "?" + String.join(",?", CALLS.get(lists));
    }
}
