package dev.behaviorlock.isolation.bwrap;

import dev.behaviorlock.api.isolation.OutputFile;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.isolation.support.Diagnostics;
import dev.behaviorlock.isolation.support.PathBytes;
import dev.behaviorlock.isolation.support.PerlMessage;
import dev.behaviorlock.isolation.support.PerlScripts;
import dev.behaviorlock.isolation.support.Programs;
import dev.behaviorlock.isolation.support.RunMonitor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The host's hold on a sandbox's scratch directories. They outlive the sandbox while they are held, so outputs are read
 * when no process is left that could swap them.
 */
final class ScratchDirectories implements AutoCloseable {
    private static final long LARGEST_ARRAY = Integer.MAX_VALUE - 16;

    /** The open scratch directories, by their paths in the sandbox. */
    final Map<String, Libc.Descriptor> descriptors = new LinkedHashMap<>();

    private final MountArguments layout;

    ScratchDirectories(MountArguments layout) {
        this.layout = layout;
    }

    /** Sizes the directories from the host, for a bubblewrap that could not. */
    void resize(HostSetup host, long supervisor, long bytes) throws IOException {
        String program =
                PerlScripts.program(host.architecture(), ScratchDirectories.class.getResourceAsStream("resize.pl"));
        Process helper = Programs.startPerl(host.perl(), List.of("-e", program));
        Diagnostics diagnostics = new Diagnostics(helper);
        PerlMessage order =
                new PerlMessage().add(supervisor).add(host.droppedUser()).add(bytes);
        layout.scratch.forEach(order::add);
        helper.getOutputStream().write(order.toBytes());
        if (!Programs.output(helper).equals("resized")) {
            throw new RequestRefusedException("the scratch directories cannot be given their size: "
                    + diagnostics.text() + "; install bubblewrap 0.7 or later");
        }
    }

    void hold(long supervisor) throws IOException {
        for (String directory : layout.scratch) {
            descriptors.put(directory, Libc.open("/proc/" + supervisor + "/root" + directory, Libc.O_PATH));
        }
    }

    /** Returns the host's name for the scratch directory that holds a path of the sandbox. */
    String base(String path) {
        return Objects.requireNonNull(descriptors.get(layout.scratchHolding(path)))
                .path();
    }

    /** Returns the host's name for a path of the sandbox. */
    String locate(String path) {
        return base(path) + path.substring(layout.scratchHolding(path).length());
    }

    List<OutputFile> collect(Map<String, Long> wanted, RunMonitor monitor) throws IOException {
        List<OutputFile> outputs = new ArrayList<>();
        for (Map.Entry<String, Long> output : wanted.entrySet()) {
            String path = output.getKey();
            Path file = PathBytes.path(locate(path));
            if (!isPlainFile(Path.of(base(path)), file)) {
                continue;
            }
            if (Files.size(file) > Math.min(output.getValue(), LARGEST_ARRAY)) {
                monitor.exceedOutput(path);
            } else {
                byte[] content = Files.readAllBytes(file);
                outputs.add(OutputFile.builder().path(path).content(content).build());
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
        descriptors.values().forEach(Libc.Descriptor::close);
    }
}
