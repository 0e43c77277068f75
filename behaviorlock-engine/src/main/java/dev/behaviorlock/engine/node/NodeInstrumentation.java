package dev.behaviorlock.engine.node;

import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.api.isolation.Tool;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.text.Resources;
import dev.behaviorlock.engine.run.Instrumentation;
import dev.behaviorlock.engine.run.Workload;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Preloads for every Node process: they report reads of variables and the source of each act, and take the tracer's slowness out of two races. */
public final class NodeInstrumentation implements Instrumentation {
    private static final List<String> PRELOADS = List.of("timing.cjs", "sources.cjs", "lookups.cjs", "environment.cjs");
    private static final List<Input> FILES = Stream.concat(Stream.of("notes.cjs", "copies.cjs"), PRELOADS.stream())
            .map(name -> Input.file(
                    path(name),
                    Resources.text(NodeInstrumentation.class.getResourceAsStream(name))
                            .getBytes(StandardCharsets.UTF_8),
                    0444))
            .toList();

    /** The value of {@code NODE_OPTIONS}. */
    public static final String OPTIONS =
            PRELOADS.stream().map(name -> "--require " + path(name)).collect(Collectors.joining(" "));

    private static final Pattern VERSION = Pattern.compile("v?(\\d{1,4})\\.(\\d{1,4})");

    @Override
    public List<Input> inputs() {
        return FILES;
    }

    @Override
    public Map<String, String> environment() {
        return Map.of("NODE_OPTIONS", OPTIONS);
    }

    private static String path(String name) {
        return Workload.SUPPORT + "/" + name;
    }

    /** In an older Node the helpers would fail alike on both sides, which reads as no change. */
    @Override
    public void requireSupported(Toolchain toolchain) {
        Tool node = toolchain.tools().get("node");
        Matcher version = VERSION.matcher(node == null ? "" : node.version());
        if (version.lookingAt()
                && !isSupported(Integer.parseInt(version.group(1)), Integer.parseInt(version.group(2)))) {
            throw new RequestRefusedException(
                    "the backend %s has Node %s, which is too old to observe in, so nothing was run. Use Node 18.19, or 20.6 or later."
                            .formatted(toolchain.backend(), version.group()));
        }
    }

    /** These are the releases that have {@code import.meta.resolve}, the newest thing that a helper uses. */
    private static boolean isSupported(int major, int minor) {
        return major > 20 || (major == 20 && minor >= 6) || (major == 18 && minor >= 19);
    }
}
