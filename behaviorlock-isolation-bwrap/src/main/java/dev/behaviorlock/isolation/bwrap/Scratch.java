package dev.behaviorlock.isolation.bwrap;

import dev.behaviorlock.api.isolation.OutputFile;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.isolation.support.Diagnostics;
import dev.behaviorlock.isolation.support.Message;
import dev.behaviorlock.isolation.support.Programs;
import dev.behaviorlock.isolation.support.RunMonitor;
import dev.behaviorlock.isolation.support.Scripts;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The host's hold on a sandbox's scratch directories. They outlive the sandbox while they are held, so outputs are read
 * when no process is left that could swap them.
 */
final class Scratch implements AutoCloseable {
    private static final long LARGEST_ARRAY = Integer.MAX_VALUE - 16;

    private final Map<String, Integer> descriptors = new LinkedHashMap<>();
    private final MountArguments layout;

    Scratch(MountArguments layout) {
        this.layout = layout;
    }

    /** Sizes the directories from the host, for a bubblewrap that could not. */
    void resize(HostSetup host, long supervisor, long bytes) throws IOException {
        String program = Scripts.program(host.architecture(), Scratch.class.getResourceAsStream("resize.pl"));
        Process helper = Programs.startPerl(host.perl(), List.of("-e", program));
        Diagnostics diagnostics = new Diagnostics(helper);
        Message order = new Message().add(supervisor).add(host.droppedUser()).add(bytes);
        layout.scratch().forEach(order::add);
        helper.getOutputStream().write(order.toBytes());
        if (!Programs.output(helper).equals("resized")) {
            throw new RequestRefusedException("the scratch directories cannot be given their size: "
                    + diagnostics.text() + "; install bubblewrap 0.7 or later");
        }
    }

    void hold(long supervisor) throws IOException {
        for (String directory : layout.scratch()) {
            descriptors.put(directory, Libc.open("/proc/" + supervisor + "/root" + directory, Libc.O_PATH));
        }
    }

    Map<String, Integer> descriptors() {
        return descriptors;
    }

    /** Returns the host's name for the scratch directory that holds a path of the sandbox. */
    String base(String path) {
        return "/proc/self/fd/" + descriptors.get(layout.scratchHolding(path));
    }

    /** Returns the host's name for a path of the sandbox. */
    String locate(String path) {
        return base(path) + path.substring(layout.scratchHolding(path).length());
    }

    /** Returns an absolute path with the name's UTF-8 bytes, whatever the JVM's locale. */
    static Path exactPath(String name) {
        if (StandardCharsets.US_ASCII.newEncoder().canEncode(name)) {
            return Path.of(name);
        }
        String encoded = HexFormat.of().withPrefix("%").formatHex(name.getBytes(StandardCharsets.UTF_8));
        return Path.of(URI.create("file://" + encoded.replace("%2f", "/")));
    }

    List<OutputFile> collect(Map<String, Long> wanted, RunMonitor monitor) throws IOException {
        List<OutputFile> outputs = new ArrayList<>();
        for (Map.Entry<String, Long> output : wanted.entrySet()) {
            String path = output.getKey();
            Path file = exactPath(locate(path));
            if (!isPlainFile(Path.of(base(path)), file)) {
                continue;
            }
            if (Files.size(file) > Math.min(output.getValue(), LARGEST_ARRAY)) {
                monitor.exceedOutput(path);
            } else {
                outputs.add(OutputFile.builder()
                        .path(path)
                        .content(Files.readAllBytes(file))
                        .build());
            }
        }
        return outputs;
    }

    /** A link would be followed in the host's file system, so there may be none on the way. */
    private static boolean isPlainFile(Path base, Path file) {
        Path walked = base;
        for (int depth = base.getNameCount(); depth < file.getNameCount() - 1; depth++) {
            walked = walked.resolve(file.getName(depth));
            if (!Files.isDirectory(walked, LinkOption.NOFOLLOW_LINKS)) {
                return false;
            }
        }
        return Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) && Files.isReadable(file);
    }

    @Override
    public void close() {
        for (int descriptor : descriptors.values()) {
            Libc.close(descriptor);
        }
    }
}
