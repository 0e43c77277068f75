package dev.behaviorlock.rules;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The programs that one side ran. Names that fold alike are one program, but the files behind them are counted. */
final class ProgramRuns {
    /** One way in which a program was run, whatever its arguments. */
    record Manner(boolean launcher, boolean written) {}

    private final Map<List<String>, Set<Manner>> runs = new HashMap<>();
    private final Map<List<String>, List<JudgedAct>> starts = new HashMap<>();
    private final Set<List<String>> further = new HashSet<>();

    void add(JudgedAct act, boolean launcher) {
        runs.computeIfAbsent(program(act), key -> new HashSet<>()).add(new Manner(launcher, act.has("written")));
        starts.computeIfAbsent(program(act), key -> new ArrayList<>()).add(act);
    }

    /** Finds the files that the baseline's cannot account for. Those that look least like its own are taken to be new. */
    void compareWith(ObservedRun before) {
        starts.forEach((program, acts) -> {
            List<JudgedAct> earlier = before.programs().starts.getOrDefault(program, List.of());
            Set<List<String>> known = new HashSet<>();
            earlier.forEach(act -> known.add(file(act)));
            if (known.isEmpty() || earlier.stream().anyMatch(act -> act.has("overflow"))) {
                return;
            }
            acts.stream()
                    .sorted(Comparator.comparing((JudgedAct act) -> !known.contains(file(act)))
                            .thenComparing(act -> !before.has(act.id())))
                    .map(ProgramRuns::file)
                    .distinct()
                    .skip(known.size())
                    .forEach(further::add);
        });
    }

    Set<Manner> of(JudgedAct act) {
        return runs.getOrDefault(program(act), Set.of());
    }

    /** Returns whether this starts one file more than the baseline did under that name. */
    boolean isFurther(JudgedAct start) {
        return !further.isEmpty() && further.contains(file(start));
    }

    private static List<String> program(JudgedAct act) {
        return List.of(
                act.owner(), PathSpellings.withoutVersions(merged(act.behavior().target())));
    }

    private static List<String> file(JudgedAct act) {
        return List.of(act.owner(), merged(act.target()));
    }

    /** {@code /bin} is a link to {@code /usr/bin}, which a trace of an exec does not resolve. */
    private static String merged(String path) {
        return path.startsWith("/bin/") || path.startsWith("/sbin/") ? "/usr" + path : path;
    }
}
