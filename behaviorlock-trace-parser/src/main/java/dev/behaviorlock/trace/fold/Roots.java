package dev.behaviorlock.trace.fold;

import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.InstalledPackage;
import dev.behaviorlock.api.text.LinuxPaths;
import dev.behaviorlock.trace.state.ActingStep;
import dev.behaviorlock.trace.state.Paths;
import dev.behaviorlock.trace.syntax.Bytes;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The directories under which targets are written. */
public final class Roots {
    public static final String PACKAGE = "$PACKAGE";
    public static final String MODULES = "$MODULES";
    public static final String WORK = Paths.START;
    public static final String HOME = "$HOME";
    public static final String TMP = "$TMP";

    private final Map<String, String> names = new HashMap<>(Map.of("/tmp", TMP, "/var/tmp", TMP, "/dev/shm", TMP));
    private final String home;
    private final boolean supplied;

    public Roots(Capture capture, boolean supplied) {
        this.supplied = supplied;
        for (InstalledPackage installed : capture.packages()) {
            names.put(directory(installed.directory()), MODULES + "/" + Bytes.of(installed.name()));
        }
        home = directory(capture.home().orElse(""));
        names.put(directory(capture.work().orElse("")), WORK);
        names.put(home, HOME);
        names.remove("");
    }

    /** Returns a directory in the form that the normalizer uses; {@code /} becomes empty, since it is never a root. */
    public static String directory(String path) {
        String plain = LinuxPaths.normalize(Bytes.of(path));
        return plain.isEmpty() ? "" : "/" + plain;
    }

    /** Makes the directory where a supplied trace began its project, unless that could hide what a path is. */
    public void beganIn(String directory) {
        boolean system =
                Paths.isWithinAny(directory, "/etc", "/proc", "/sys", "/run", "/var/run", "/var/spool", "/dev");
        boolean homeOrAbove = directory.equals("/")
                || Paths.parent(directory).equals("/home")
                || LinuxPaths.isWithin(home, directory)
                || " /root /home /usr /var ".contains(" " + directory + " ");
        if (!system && !homeOrAbove && !Paths.isHidden(directory)) {
            names.putIfAbsent(directory, WORK);
        }
    }

    /** Returns the length of the deepest root of the path, or 0. */
    int rootLength(String path, ActingStep step) {
        for (int end = path.length(); end > 0; end = path.lastIndexOf('/', end - 1)) {
            if (rootName(path.substring(0, end), step) != null) {
                return end;
            }
        }
        return 0;
    }

    @Nullable
    String rootName(String directory, ActingStep step) {
        String name = names.get(directory);
        boolean own = directory.equals(step.directory()) && (name == null || name.startsWith(MODULES));
        return own ? PACKAGE : name;
    }

    /** Writes a resolved path under its root. */
    public String name(String path, ActingStep step) {
        int length = rootLength(path, step);
        return length == 0 ? path : rootName(path.substring(0, length), step) + path.substring(length);
    }

    public boolean isUnderHome(String path) {
        return !home.isEmpty() && LinuxPaths.isWithin(path, home);
    }

    /** Returns whether a named path is where the owner may make what it likes: its own, temporary or a cache. */
    public boolean isScratch(String named) {
        return Paths.isWithinAny(named, PACKAGE, TMP, HOME + "/.cache")
                || NodeConventions.isCache(named)
                || (supplied && LinuxPaths.isWithin(named, WORK));
    }

    /** Returns whether the directory is a root of the owner's or leads to one, so that it is known to exist. */
    public boolean leadsToRoot(String directory, ActingStep step) {
        String name = names.get(directory);
        return LinuxPaths.isWithin(step.directory(), directory)
                || LinuxPaths.isWithin(home, directory)
                || directory.equals("/")
                || directory.equals(WORK)
                || (name != null && !name.startsWith(MODULES));
    }
}
