package dev.behaviorlock.trace.syntax;

import java.util.HashSet;
import java.util.Set;

/**
 * On standard error, strace leaves out the pid while it traces a single task. This gives such lines their task. The
 * first task keeps the id that it was given, even after the trace has revealed its pid.
 */
final class TerminalPids {
    private final int first;
    private final IntMap<Boolean> live = new IntMap<>();
    private final Set<Integer> children = new HashSet<>();
    private int firstPid = LineHead.NO_PID;
    private boolean firstSeen;
    private int only;
    private int lastCreated;

    TerminalPids(int first) {
        this.first = first;
        this.only = first;
        this.lastCreated = first;
    }

    int tid(LineHead head, boolean creating) {
        if (head.pid == LineHead.NO_PID) {
            if (only == LineHead.NO_PID) {
                only = live.size() == 1 ? live.keys().get(0) : lastCreated;
            }
            firstSeen |= only == first;
            return only;
        }
        if (firstSeen && firstPid == LineHead.NO_PID && !children.contains(head.pid)) {
            if (creating && head.shape != LineHead.Shape.RESUMED) {
                created(head.pid);
            } else {
                firstPid = head.pid;
            }
        }
        int tid = known(head.pid);
        live.put(tid, true);
        Limit.TASKS.check(live.size());
        return tid;
    }

    int known(int pid) {
        return pid == firstPid ? first : pid;
    }

    void created(int pid) {
        lastCreated = pid;
        if (firstPid == LineHead.NO_PID && children.size() < Limit.TASKS.maximum()) {
            children.add(pid);
        }
    }

    void ended(int tid) {
        live.remove(tid);
        only = tid == only ? LineHead.NO_PID : only;
    }
}
