package dev.behaviorlock.rules;

import dev.behaviorlock.api.phase.ForcedArguments;
import dev.behaviorlock.api.profile.BehaviorType;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Where one side wrote, to recognize a write of the next version as the same one, made in another way. */
final class WrittenFiles {
    private final Set<List<String>> written = new HashSet<>();
    private final Set<List<String>> paths = new HashSet<>();
    private final Set<List<String>> movedAway = new HashSet<>();
    private final Set<List<String>> movedTo = new HashSet<>();
    private final Set<List<String>> homeDirectories = new HashSet<>();
    private final Set<String> askedFor = new HashSet<>();

    void add(JudgedAct act) {
        if (act.target().startsWith("$PACKAGE") || act.target().startsWith("$TMP")) {
            return;
        }
        if (act.step().runsWhatUserAsksFor()) {
            askedFor.add(act.target());
        }
        if (act.does("rename")) {
            (act.is(BehaviorType.FILESYSTEM_DELETE) ? movedAway : movedTo).add(List.of(act.owner(), act.target()));
        }
        if (act.is(BehaviorType.FILESYSTEM_WRITE)) {
            paths.add(List.of(act.owner(), act.behavior().target()));
        }
        if (isPlainWrite(act)) {
            written.add(key(act, act.behavior().target()));
        }
        if (act.is(BehaviorType.FILESYSTEM_WRITE) && act.target().startsWith("$HOME/")) {
            List<String> path = act.path().segments();
            if (path.size() > 2) {
                homeDirectories.add(List.of(act.owner(), "$HOME/" + path.get(1)));
            }
        }
    }

    /** Returns whether the act's owner wrote or made the path that the act is on. */
    boolean include(JudgedAct act) {
        return paths.contains(List.of(act.owner(), act.behavior().target()));
    }

    /** Does the same for a file alone. */
    boolean includeFile(JudgedAct act) {
        return written.contains(key(act, act.behavior().target()));
    }

    /** Returns whether what a user asks for writes the act's path too, or made the directory in which our argument names a file. */
    boolean includeAskedFor(JudgedAct act) {
        List<String> path = PathSpellings.split(act.target());
        int chosen = (int) path.stream()
                .takeWhile(name -> !ForcedArguments.isStartOf(name))
                .count();
        return askedFor.contains(String.join("/", path.subList(0, chosen)));
    }

    /** Returns whether the owner wrote below a directory that is directly in the home directory. */
    boolean reachHome(String owner, String directory) {
        return homeDirectories.contains(List.of(owner, directory));
    }

    /** Returns whether the act writes one of these files: under another version, by a rename, or as its draft. */
    boolean areRepeatedBy(JudgedAct act) {
        if (!isPlainWrite(act)) {
            return false;
        }
        if (written.contains(key(act, act.behavior().target()))) {
            return true;
        }
        WrittenFiles now = act.run().writes();
        String draft = act.target();
        if (!now.movedAway.contains(List.of(act.owner(), draft))) {
            return false;
        }
        for (int dot = draft.lastIndexOf('.'); dot > draft.lastIndexOf('/'); dot = draft.lastIndexOf('.', dot - 1)) {
            String file = draft.substring(0, dot);
            if (written.contains(key(act, file)) && now.movedTo.contains(List.of(act.owner(), file))) {
                return true;
            }
        }
        return false;
    }

    private static boolean isPlainWrite(JudgedAct act) {
        return act.is(BehaviorType.FILESYSTEM_WRITE) && (act.does("write") || act.does("rename") || act.does("mkdir"));
    }

    private static List<String> key(JudgedAct act, String path) {
        return List.of(act.owner(), act.does("mkdir") ? "directory" : "file", PathSpellings.withoutVersions(path));
    }
}
