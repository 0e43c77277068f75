package dev.behaviorlock.trace.behavior;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.profile.Artifact;
import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.trace.state.Paths;
import dev.behaviorlock.trace.syntax.Call;
import dev.behaviorlock.trace.syntax.CallCursor;
import dev.behaviorlock.trace.syntax.LineReader;
import dev.behaviorlock.trace.syntax.StringCache;
import dev.behaviorlock.trace.syntax.Syscall.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The trace files of some evidence: one for the whole run, or with {@code -ff} one for each task. */
final class TraceSet {
    private static final String PER_TASK = Evidence.TRACE + ".";

    private final Map<Integer, String> unread = new TreeMap<>();
    private final Set<Integer> children = new HashSet<>();
    private final Set<Integer> changingDirectory = new HashSet<>();
    private final boolean perTask;

    TraceSet(Evidence evidence, StringCache texts) {
        Map<String, Artifact> artifacts = evidence.artifacts();
        for (String name : artifacts.keySet()) {
            String pid = name.startsWith(PER_TASK) ? name.substring(PER_TASK.length()) : "";
            if (Paths.isNumber(pid) && pid.length() <= 9 && pid.charAt(0) != '0') {
                unread.put(Integer.valueOf(pid), name);
            }
        }
        perTask = !unread.isEmpty();
        if (artifacts.containsKey(Evidence.TRACE)) {
            if (perTask) {
                throw new BehaviorLockException(
                        "The evidence has both a whole trace and per-process traces. Give one kind.");
            }
            unread.put(0, Evidence.TRACE);
        }
        if (perTask) {
            unread.forEach((pid, name) -> {
                String label = Normalization.label(evidence, name);
                LineReader.read(
                        label,
                        Objects.requireNonNull(artifacts.get(name))::open,
                        (input, lines) -> survey(new CallCursor("", label, lines, texts, pid, false), pid));
            });
        }
    }

    /** Files of their own do not say which task came first, so their calls of clone must. */
    private void survey(CallCursor cursor, int pid) throws IOException {
        for (CallCursor.Event event = cursor.next(); event != CallCursor.Event.END; event = cursor.next()) {
            Call call = cursor.call();
            Kind kind = event == CallCursor.Event.CALL ? call.syscall().kind() : Kind.IGNORED;
            if (kind == Kind.CHDIR) {
                changingDirectory.add(pid);
            } else if (kind == Kind.CLONE
                    && call.parse()
                    && call.succeeded()
                    && unread.containsKey(call.createdPid())) {
                children.add(call.createdPid());
            }
        }
    }

    boolean isPerTask() {
        return perTask;
    }

    boolean changesDirectory(int pid) {
        return changingDirectory.contains(pid);
    }

    /** Returns the pids of the files, those that no other file created first. */
    List<Integer> order() {
        List<Integer> order = new ArrayList<>(unread.keySet());
        order.removeAll(children);
        order.addAll(children.stream().sorted().toList());
        return order;
    }

    /** Returns the name of a task's file, the first time that it is asked for. */
    @Nullable
    String take(int pid) {
        return unread.remove(pid);
    }
}
