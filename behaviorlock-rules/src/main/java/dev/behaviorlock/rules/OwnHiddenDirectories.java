package dev.behaviorlock.rules;

import java.util.List;
import java.util.Set;

/** Recognizes the hidden directory that bears a package's name or scope, where it keeps caches and generated files. */
record OwnHiddenDirectories(LocationList credentials, LocationList persistence) {
    /** What package managers keep in {@code node_modules}. */
    private static final Set<String> MANAGED = Set.of(".bin", ".hooks", ".pnpm", ".store", ".bun", ".deno");

    /** Anyone can choose a name, so a directory that holds a listed location is no one's own. */
    boolean isOwn(JudgedAct act) {
        List<String> path = act.path().segments();
        boolean inProject = path.get(0).equals("$WORK");
        int depth = inProject && path.size() > 1 && path.get(1).equals("node_modules") ? 3 : 2;
        if (path.size() < (act.does("mkdir") ? depth : depth + 1)) {
            return false;
        }
        String name = path.get(depth - 1);
        if (!name.equals(hiddenName(act.owner())) || MANAGED.contains(name)) {
            return false;
        }
        String directory = String.join("/", path.subList(0, depth));
        PathSpellings place = PathSpellings.of(directory, act.run().capture());
        return (inProject || (path.get(0).equals("$HOME") && addsToEarlierUse(act, directory)))
                && !persistence.lieBelow(place)
                && !credentials.lieBelow(place)
                && !credentials.contain(place);
    }

    private static String hiddenName(String owner) {
        int slash = owner.indexOf('/');
        return "." + (owner.startsWith("@") && slash > 0 ? owner.substring(1, slash) : owner);
    }

    /** A home directory outlives the project, so beginning to keep files there still needs a review. */
    private static boolean addsToEarlierUse(JudgedAct act, String directory) {
        return act.isNewAndOldVersion(before -> before.writes().reachHome(act.owner(), directory));
    }
}
