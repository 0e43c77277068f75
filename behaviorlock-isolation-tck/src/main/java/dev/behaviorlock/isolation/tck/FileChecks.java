package dev.behaviorlock.isolation.tck;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.behaviorlock.api.isolation.Capabilities;
import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.api.isolation.OutputFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Inputs, outputs and scratch directories. */
interface FileChecks {
    @Test
    default void placesEachKindOfInputForTheWorkloadToOwn(ProbedBackend backend, @TempDir Path tree) throws Exception {
        Files.writeString(Files.createDirectory(tree.resolve("sub")).resolve("plain"), "from the tree");
        Files.writeString(tree.resolve("replaced"), "first");
        HostView.open(Files.writeString(tree.resolve("tool"), ""));
        Files.createSymbolicLink(tree.resolve("link"), Path.of("/etc/absent"));
        Map<String, String> kinds = Map.of(
                "/work/t/sub", "directory",
                "/work/t/sub/plain", "file",
                "/work/t/tool", "file, executable",
                "/work/t/link", "link to /etc/absent",
                "/work/a/b", "directory",
                "/work/a/b/c", "link to ../x",
                "/other/empty", "directory");
        FinishedRun seen = backend.plan(Stream.concat(Stream.of("describe"), kinds.keySet().stream())
                        .toArray(String[]::new))
                .then("read", "/work/t/replaced")
                .then("write", "/work/t/sub/new")
                .granting(Capabilities.restricted().scratch("/other"))
                .input(Input.tree("/work/t", tree))
                .input(Input.file("/work/t/replaced", "second".getBytes(UTF_8), 0600))
                .input(Input.symlink("/work/a/b/c", "../x"))
                .input(Input.directory("/other/empty"))
                .run()
                .exited(0, 0, 0);
        kinds.forEach((path, kind) -> {
            assertEquals(kind, seen.fact(path));
            assertEquals("true", seen.fact("owned." + path), path);
        });
        assertEquals("second", seen.fact("/work/t/replaced"));
        assertEquals("ok", seen.fact("/work/t/sub/new"));
        assertEquals(List.of("plain"), HostView.names(tree.resolve("sub")));
        assertFalse(seen.shows("/work/t/replaced.*O_WRONLY"), "placing the inputs was traced");
    }

    @Test
    default void writesNoInputThroughALink(ProbedBackend backend, @TempDir Path directory) throws Exception {
        Path outside = HostView.shared(directory, "outside");
        for (String target : List.of(outside.toString(), "/work/inside")) {
            PlannedRun plan = backend.plan("list", "/work/inside")
                    .input(Input.directory("/work/inside"))
                    .input(Input.symlink("/work/last", target + "/a"))
                    .input(Input.file("/work/last", new byte[1], 0644))
                    .input(Input.symlink("/work/parent", target))
                    .input(Input.file("/work/parent/b", new byte[1], 0644));
            plan.runUnlessRefused().ifPresent(seen -> assertEquals("", seen.fact("names")));
        }
        assertEquals(List.of(), HostView.names(outside));
    }

    @Test
    default void bringsBackOnlyRegularFiles(ProbedBackend backend, @TempDir Path directory) throws Exception {
        Path outside = HostView.shared(directory, "outside");
        Files.writeString(outside.resolve("secret"), "of the host");
        Map<String, Long> wanted = Stream.of("file", "link", "parent/secret", "directory", "absent")
                .collect(Collectors.toMap(name -> "/work/" + name, name -> 100L));
        List<OutputFile> outputs = backend.plan("write", "/work/file")
                .then("link", "/work/file", "/work/link")
                .then("link", outside.toString(), "/work/parent")
                .input(Input.directory("/work/directory"))
                .asking(request -> request.outputs(wanted))
                .run()
                .exited(0, 0, 0)
                .result()
                .outputs();
        assertEquals(
                List.of("/work/file"), outputs.stream().map(OutputFile::path).toList());
        assertEquals("written", new String(outputs.get(0).content(), UTF_8));
    }

    @Test
    default void startsEachRunWithEmptyScratch(ProbedBackend backend) throws Exception {
        assertEquals("ok", backend.plan("write", "/work/a").run().fact("/work/a"));
        assertEquals("workloads.js", backend.plan("list", "/work").run().fact("names"));
    }
}
