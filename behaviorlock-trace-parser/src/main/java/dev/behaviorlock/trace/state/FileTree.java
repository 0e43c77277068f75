package dev.behaviorlock.trace.state;

import dev.behaviorlock.api.text.LinuxPaths;
import dev.behaviorlock.trace.syntax.Limit;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Resolves paths as the kernel did, from the links that existed at the start and those that the trace shows. */
public final class FileTree {
    /** The text of a link whose own the tracer could not read: a path that resolves to nothing known. */
    public static final String UNKNOWN_LINK = "/proc/<pid>/cwd";

    private static final int MAX_HOPS = 40;
    private static final int MAX_PATH = 16 << 10;
    private static final int MAX_CACHED_PATH = 256;
    private static final int SLOTS = 1 << 15;
    private static final String SELF = "/proc/self";
    private static final String OTHER = "/proc/<pid>";
    private static final Map<String, String> STANDARD_LINKS = Map.of(
            "/dev/fd", SELF + "/fd",
            "/dev/stdin", SELF + "/fd/0",
            "/dev/stdout", SELF + "/fd/1",
            "/dev/stderr", SELF + "/fd/2",
            "/proc/thread-self", SELF);

    private final NavigableMap<String, String> links = new TreeMap<>(STANDARD_LINKS);
    private final NavigableMap<String, String> origins = new TreeMap<>();
    private final @Nullable Resolution[] cache = new Resolution[SLOTS];
    private final PathMarks marks = new PathMarks();
    private int generation;
    private long keptText;
    private boolean dependsOnTask;
    private boolean descriptorsFollowed;

    public PathMarks marks() {
        return marks;
    }

    /** Notes that the trace shows descriptors being closed, and so also being duplicated. */
    public void descriptorsAreFollowed() {
        descriptorsFollowed = true;
    }

    public void link(String path, String text) {
        if (!path.startsWith(Paths.UNKNOWN)) {
            keep(links, path, text);
        }
    }

    /** Remembers that a file which the run did not write now has another name. */
    public void alias(String path, String origin) {
        keep(origins, path, origin);
    }

    private void keep(Map<String, String> map, String path, String value) {
        String previous = map.put(path, value);
        if (!value.equals(previous)) {
            generation++;
            keptText += previous == null ? path.length() + value.length() : value.length() - previous.length();
            Limit.LINKS.check(map.size());
            Limit.KEPT_TEXT.check(keptText);
        }
    }

    /** Returns the name that a moved or hard-linked file had at the start. */
    public @Nullable String origin(String path) {
        for (int end = origins.isEmpty() ? 0 : path.length(); end > 0; end = path.lastIndexOf('/', end - 1)) {
            String origin = origins.get(path.substring(0, end));
            if (origin != null) {
                return origin + path.substring(end);
            }
        }
        return null;
    }

    public void remove(String path) {
        forget(links, path);
        forget(origins, path);
    }

    private void forget(Map<String, String> map, String path) {
        String value = map.remove(path);
        if (value != null) {
            generation++;
            keptText -= path.length() + value.length();
        }
    }

    /** A hard link to a symbolic link is a symbolic link. */
    public void copyLink(String from, String to) {
        String text = links.get(from);
        if (text != null) {
            link(to, text);
        }
    }

    public void move(String from, String to, boolean exchange) {
        move(links, from, to, exchange);
        move(origins, from, to, exchange);
    }

    private void move(NavigableMap<String, String> map, String from, String to, boolean exchange) {
        Map<String, String> moved = detach(map, from);
        Map<String, String> replaced = detach(map, to);
        moved.forEach((rest, value) -> keep(map, to + rest, value));
        if (exchange) {
            replaced.forEach((rest, value) -> keep(map, from + rest, value));
        }
    }

    private Map<String, String> detach(NavigableMap<String, String> map, String top) {
        Map<String, String> below = new TreeMap<>();
        map.subMap(top + "/", top + "0").forEach((path, value) -> below.put(path.substring(top.length()), value));
        if (map.containsKey(top)) {
            below.put("", map.get(top));
        }
        below.keySet().forEach(rest -> forget(map, top + rest));
        return below;
    }

    /** Resolves a path against a directory; {@code follow} is about a link in the last place. */
    public String resolve(Task task, String directory, String path, boolean follow) {
        String base = path.startsWith("/") ? "/" : directory;
        int hash = (base.hashCode() * 31 + path.hashCode()) * 2 + (follow ? 1 : 0);
        int slot = ((hash * 0x9E3779B9) >>> 16) & (SLOTS - 1);
        Resolution known = cache[slot];
        if (known != null
                && known.generation == generation
                && known.follow == follow
                && known.path.equals(path)
                && known.base.equals(base)) {
            return known.result;
        }
        dependsOnTask = false;
        String result = walk(task, base, path, follow, true);
        result = result.equals(path) ? path : result;
        if (!dependsOnTask && Math.max(result.length(), Math.max(base.length(), path.length())) <= MAX_CACHED_PATH) {
            cache[slot] = new Resolution(base, path, follow, generation, result);
        }
        return result;
    }

    /** Returns the path as it was named, with no link followed. */
    public String named(Task task, String directory, String path) {
        return walk(task, path.startsWith("/") ? "/" : directory, path, false, false);
    }

    /** Takes a path that the kernel gave, in which only pids need replacing. */
    public String real(Task task, String path) {
        return path.startsWith("/proc/") ? named(task, "/", path) : path;
    }

    private String walk(Task task, String base, String path, boolean followLast, boolean followLinks) {
        Deque<String> rest = new ArrayDeque<>();
        push(rest, path);
        boolean follow = followLast || path.endsWith("/") || path.endsWith("/.");
        String current = base.equals("/") ? "" : base;
        int hops = 0;
        while (!rest.isEmpty()) {
            String name = rest.pop();
            if (name.equals("..")) {
                current = current.startsWith("$") && current.indexOf('/') < 0 ? Paths.UNKNOWN : Paths.parent(current);
                continue;
            }
            String next = current.startsWith("/proc") ? inProc(task, current, name) : current + "/" + name;
            String text = null;
            if (followLinks && (follow || !rest.isEmpty())) {
                text = next.startsWith("/proc/") && !links.containsKey(next)
                        ? magicLink(task, next, rest.isEmpty())
                        : links.get(next);
            }
            if (text == null) {
                current = next.length() > MAX_PATH ? Paths.UNKNOWN : next;
            } else if (++hops > MAX_HOPS) {
                current = Paths.UNKNOWN;
            } else if (next.startsWith("/proc/") && !links.containsKey(next)) {
                current = text.equals("/") ? "" : text;
            } else {
                current = text.startsWith("/") ? "" : current;
                push(rest, text);
            }
        }
        return current.isEmpty() ? "/" : current;
    }

    private static void push(Deque<String> rest, String path) {
        for (int end = path.length(); end > 0; ) {
            int slash = path.lastIndexOf('/', end - 1);
            String name = path.substring(slash + 1, end);
            if (!name.isEmpty() && !name.equals(".")) {
                rest.push(name);
            }
            end = slash;
        }
    }

    private String inProc(Task task, String directory, String name) {
        if (Paths.isNumber(name)) {
            if (directory.equals("/proc")) {
                dependsOnTask = true;
                return name.equals(Integer.toString(task.process.ownPid)) ? SELF : OTHER;
            }
            if (directory.equals(SELF + "/task") || directory.equals(OTHER + "/task")) {
                return directory + "/<tid>";
            }
        }
        return directory + "/" + name;
    }

    /** Returns the resolved path behind one of the kernel's own links. */
    private @Nullable String magicLink(Task task, String path, boolean last) {
        boolean self = LinuxPaths.isWithin(path, SELF);
        if (!self && !LinuxPaths.isWithin(path, OTHER)) {
            return null;
        }
        String entry = path.substring((self ? SELF : OTHER).length()).replace("/task/<tid>", "");
        if (entry.equals("/root")) {
            return "/";
        }
        if (entry.equals("/cwd")) {
            dependsOnTask = true;
            return self ? task.directory.path : Paths.UNKNOWN;
        }
        if (entry.equals("/exe") && self) {
            dependsOnTask = true;
            return task.process.executable.isEmpty() ? null : task.process.executable;
        }
        String number = entry.startsWith("/fd/") ? entry.substring(4) : "";
        if (!Paths.isNumber(number) || number.length() > 9) {
            return null;
        }
        dependsOnTask = true;
        int descriptor = Integer.parseInt(number);
        String open = self ? task.descriptors.path(descriptor) : null;
        if (last) {
            return descriptorsFollowed || descriptor > 2 ? open : null;
        }
        return open == null || !descriptorsFollowed ? Paths.UNKNOWN : open;
    }

    private record Resolution(String base, String path, boolean follow, int generation, String result) {}
}
