package dev.behaviorlock.rules;

import dev.behaviorlock.api.phase.ForcedArguments;
import dev.behaviorlock.api.profile.BehaviorType;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.InstalledPackage;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** What the rules ask about files. */
record FileQuestions(LocationList credentials, LocationList persistence) {
    private static final LocationList SCRATCH = new LocationList(StandardLists.SCRATCH_LOCATIONS);
    private static final LocationList STREAMS = new LocationList(StandardLists.STREAMS);
    private static final LocationList TELLS = new LocationList(StandardLists.SANDBOX_TELLS);
    private static final LocationList USERS_FILES = new LocationList(StandardLists.USERS_FILES);
    private static final LocationList BUILD_OUTPUT = new LocationList(StandardLists.BUILD_OUTPUT);
    private static final LocationList SETTINGS = new LocationList(StandardLists.PROJECT_SETTINGS);
    private static final Pattern SOURCE =
            Pattern.compile("(?<!\\.d)\\.(?:[cm]?[jt]sx?|vue|svelte|py|rb|go|rs|java|sh)$");
    private static final String UNIX = "unix:";

    /** Whose file a write or a deletion concerns. */
    enum Area {
        /** No content changed, or no one can tell where. */
        NONE,
        OWN,
        PROJECT,
        PERSISTENCE,
        OUTSIDE
    }

    boolean touchesCredential(JudgedAct act) {
        if (act.isOnNetwork() && act.target().startsWith(UNIX)) {
            return credentials.contain(place(act, act.target().substring(UNIX.length())));
        }
        if (!act.isOnPath()) {
            return false;
        }
        return credentials.contain(act.path())
                || ((act.does("link") || act.does("symlink")) && leadsTo(act, credentials))
                || (act.is(BehaviorType.FILESYSTEM_DELETE) && act.does("rename") && credentials.lieBelow(act.path()));
    }

    boolean probesSandbox(JudgedAct act) {
        return (act.is(BehaviorType.FILESYSTEM_READ) || act.is(BehaviorType.FILESYSTEM_ENUMERATE))
                && TELLS.contain(act.path());
    }

    /** Returns where the act writes or truncates a file. */
    Area changes(JudgedAct act) {
        return act.is(BehaviorType.FILESYSTEM_WRITE) || act.is(BehaviorType.FILESYSTEM_TRUNCATE)
                ? area(act)
                : Area.NONE;
    }

    /** Returns whether it deletes or moves away what is the user's, the project's or another package's. */
    boolean deletesOthersFile(JudgedAct act) {
        if (!act.is(BehaviorType.FILESYSTEM_DELETE)) {
            return false;
        }
        return switch (area(act)) {
            case NONE, OWN -> false;
            case PERSISTENCE -> true;
            case PROJECT, OUTSIDE -> !isNamedByCaller(act) && !BUILD_OUTPUT.contain(act.path()) && !wasMadeByOwner(act);
        };
    }

    /** Returns whether it writes, truncates or renames over such a file, as opposed to making a new one. */
    boolean overwritesOthersFile(JudgedAct act) {
        Area area = changes(act);
        if (area == Area.NONE || area == Area.OWN || act.does("mkdir") || ForcedArguments.isPartOf(act.target())) {
            return false;
        }
        return USERS_FILES.contain(act.path()) || (act.is(BehaviorType.FILESYSTEM_TRUNCATE) && !wasMadeByOwner(act));
    }

    /**
     * Returns whether it does what a tool's set-up does: it changes the project's hooks, workflows or editor settings, or makes a
     * file in the project. A command may also edit the files that hold the project's settings. Nothing of the user's is deleted.
     */
    boolean setsUpProject(JudgedAct act) {
        boolean isDeletion = act.is(BehaviorType.FILESYSTEM_DELETE);
        if (!act.path().root().equals("$WORK")
                || (isDeletion ? !act.run().writes().includeFile(act) : changes(act) == Area.NONE)) {
            return false;
        }
        return persistence.contain(act.path())
                || (!isDeletion && !overwritesOthersFile(act))
                || (!isDeletion && act.step().callsNewPackage() && SETTINGS.contain(act.path()));
    }

    /** The sandbox cannot hold every file that a project may have, so source code is the user's whatever its name. */
    static boolean mayBeUsersSource(JudgedAct act) {
        return SOURCE.matcher(act.target()).find()
                && !ForcedArguments.isPartOf(act.target())
                && !BUILD_OUTPUT.contain(act.path());
    }

    /** Code that takes our text for a list finds one letter of it where it expects a path. */
    private static boolean isNamedByCaller(JudgedAct act) {
        return act.run().isExercised()
                && (ForcedArguments.isPartOf(act.target()) || act.target().matches("\\$WORK/\\w"));
    }

    /**
     * A trace does not say whether a write made its file. So deleting what is listed as the user's is excused only by a new
     * write of that file, which is a finding by itself: not by a directory made in its place, nor by a formatter's usual write.
     */
    private static boolean wasMadeByOwner(JudgedAct act) {
        boolean byOldVersion = act.run()
                .before()
                .filter(before -> before.writes().include(act))
                .isPresent();
        WrittenFiles writes = act.run().writes();
        return USERS_FILES.contain(act.path())
                ? writes.includeFile(act) && !byOldVersion
                : writes.include(act) || byOldVersion;
    }

    private Area area(JudgedAct act) {
        PathSpellings place = act.path();
        // A directory that is moved or linked into place brings its content with it.
        boolean bringsContent = act.does("rename") || act.does("symlink");
        if (persistence.contain(place)
                || (bringsContent && persistence.lieBelow(place))
                || (act.does("link") && leadsTo(act, persistence))) {
            return Area.PERSISTENCE;
        }
        if (act.isUnresolved() || isStream(act) || movesOwnFile(act) || (act.does("mkdir") && existsAlready(act))) {
            return Area.NONE;
        }
        if (SCRATCH.contain(place)
                || new OwnHiddenDirectories(credentials, persistence).isOwn(act)
                || act.isNewAndOldVersion(before -> before.writes().areRepeatedBy(act))) {
            return Area.OWN;
        }
        return switch (place.root()) {
            case "$WORK" -> act.run().isSupplied() ? Area.OWN : Area.PROJECT;
            case "$MODULES" -> Area.PROJECT;
            default -> Area.OUTSIDE;
        };
    }

    /** A rename shows as two behaviors, so one that enters or leaves the package is still judged by its other end. */
    static boolean movesOwnFile(JudgedAct act) {
        return act.does("rename") && act.path().root().equals("$PACKAGE");
    }

    /** A path that goes on past a descriptor names a file in the directory that the descriptor holds. */
    private static boolean isStream(JudgedAct act) {
        List<String> path = act.path().segments();
        int descriptors = path.indexOf("fd");
        return STREAMS.contain(act.path()) && (descriptors < 0 || path.size() == descriptors + 2);
    }

    /** {@code mkdir -p} tries every directory from the root down, those that the run was given included. */
    private static boolean existsAlready(JudgedAct act) {
        Capture capture = act.run().capture();
        List<String> path = act.path().segments();
        if (path.size() == 1 || path.equals(List.of("", "var")) || path.equals(List.of("", "dev"))) {
            return true;
        }
        List<String> given = new ArrayList<>();
        capture.home().ifPresent(given::add);
        capture.work().ifPresent(given::add);
        for (InstalledPackage installed : capture.packages()) {
            given.add(installed.directory());
            String root = "$MODULES/" + installed.name();
            if (act.target().equals(root) || act.target().equals(root + "/node_modules")) {
                return true;
            }
        }
        return given.stream()
                .map(PathSpellings::split)
                .anyMatch(directory -> act.path().spellings().stream()
                        .anyMatch(spelling -> PathSpellings.startsWith(directory, spelling)));
    }

    private static boolean leadsTo(JudgedAct act, LocationList locations) {
        return act.behavior().arguments().stream().anyMatch(end -> locations.contain(place(act, end)));
    }

    private static PathSpellings place(JudgedAct act, String path) {
        return PathSpellings.of(path, act.run().capture());
    }
}
