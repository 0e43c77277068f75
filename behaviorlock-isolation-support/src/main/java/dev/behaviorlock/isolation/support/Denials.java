package dev.behaviorlock.isolation.support;

import dev.behaviorlock.api.isolation.Denial;
import dev.behaviorlock.api.isolation.Restriction;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Counts the refused operations that the trace shows. Operations are names of calls, so the list is bounded. */
final class Denials {
    static final Set<String> CREATING = Set.of("clone", "clone3", "fork", "vfork");

    private static final Map<String, Restriction> BY_ERROR = Map.of(
            "EROFS", Restriction.FILESYSTEM,
            "ENETUNREACH", Restriction.NETWORK,
            "EMFILE", Restriction.DESCRIPTORS,
            "EFBIG", Restriction.FILE_SIZE,
            "ENOSPC", Restriction.DISK);

    private final Map<Map.Entry<Restriction, String>, Long> counts = new LinkedHashMap<>();
    private final boolean processCreation;

    Denials(boolean processCreation) {
        this.processCreation = processCreation;
    }

    void accept(TraceLine line, String call) {
        if (call.isEmpty()) {
            acceptSignal(line);
            return;
        }
        String error = line.error();
        if (error == null) {
            return;
        }
        Restriction restriction = BY_ERROR.get(error);
        if (line.text().endsWith("(INJECTED)")) {
            count(Tracer.UNCOUNTED_MEMORY.contains(call) ? Restriction.MEMORY : Restriction.GUARDS, call);
        } else if (error.equals("EAGAIN") && CREATING.contains(call)) {
            count(Restriction.PROCESSES, call);
        } else if (restriction != null) {
            count(restriction, call);
        }
    }

    private void acceptSignal(TraceLine line) {
        if (line.begins("--- SIGSYS ") && line.text().contains("si_code=SYS_SECCOMP")) {
            String call = line.wordAfter("si_syscall=__NR_");
            boolean creation = !processCreation && CREATING.contains(call);
            count(creation ? Restriction.PROCESS_CREATION : Restriction.GUARDS, call.isEmpty() ? "unknown" : call);
        } else if (line.begins("+++ killed by SIGSYS")) {
            count(Restriction.GUARDS, "SIGSYS");
        } else if (line.begins("--- SIGXFSZ ")) {
            count(Restriction.FILE_SIZE, "write");
        }
    }

    private void count(Restriction restriction, String operation) {
        counts.merge(Map.entry(restriction, operation), 1L, Long::sum);
    }

    List<Denial> list() {
        List<Denial> list = new ArrayList<>();
        counts.forEach((denied, count) -> list.add(new Denial(denied.getKey(), denied.getValue(), count)));
        return list;
    }
}
