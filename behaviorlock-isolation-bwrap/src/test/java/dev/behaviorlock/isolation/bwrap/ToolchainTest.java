package dev.behaviorlock.isolation.bwrap;

import static dev.behaviorlock.isolation.bwrap.Runs.command;
import static dev.behaviorlock.isolation.bwrap.Runs.mode;
import static dev.behaviorlock.isolation.bwrap.Runs.output;
import static dev.behaviorlock.isolation.bwrap.Runs.request;
import static dev.behaviorlock.isolation.bwrap.Runs.runner;
import static dev.behaviorlock.isolation.bwrap.Runs.shell;
import static dev.behaviorlock.isolation.bwrap.Runs.tool;
import static dev.behaviorlock.isolation.bwrap.Runs.workspace;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.api.isolation.IsolatedRunner;
import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.Step;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.isolation.support.Programs;
import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The host's Node and compilers, as a workload finds them. */
class ToolchainTest {
    @Test
    void nodeGypCompilesAnAddonUnderEveryGuard() throws Exception {
        String gyp = Path.of(tool("npm"), "../../node_modules/node-gyp/bin/node-gyp.js")
                .normalize()
                .toString();
        String path = String.join(":", runner().toolchain().orElseThrow().searchPath());
        Step build =
                command(
                                tool("node"),
                                gyp,
                                "rebuild",
                                "--nodedir=" + Path.of(tool("node"), "../..").normalize())
                        .toBuilder()
                        .environment(Map.of("PATH", path, "HOME", "/tmp"))
                        .build();
        String source = """
                #include <node_api.h>
                NAPI_MODULE_INIT() { napi_value answer; napi_create_int32(env, 42, &answer); return answer; }
                """;
        String targets = "{'targets': [{'target_name': 'addon', 'sources': ['addon.cc']}]}";
        Limits patient = Limits.builder().wallTime(Duration.ofMinutes(10)).build();
        RunResult result = runner().run(request(
                        workspace().variable("PATH").variable("HOME").limits(patient),
                        build,
                        Runs.node("console.log(require('./build/Release/addon.node'))"))
                .inputs(List.of(
                        Input.file("/work/addon.cc", source.getBytes(UTF_8), 0644),
                        Input.file("/work/binding.gyp", targets.getBytes(UTF_8), 0644)))
                .build());
        assertTrue(output(result).endsWith("\n42"), output(result));
    }

    @Test
    void nodeKnowsItsTimeZoneWithoutASearch() throws Exception {
        ByteArrayOutputStream trace = new ByteArrayOutputStream();
        Step asks = Runs.node("console.log(new Date(0).getHours())");
        assertEquals(
                "0",
                output(runner().run(request(workspace(), asks).traceSink(trace).build())));
        long touched = trace.toString(UTF_8)
                .lines()
                .filter(line -> line.contains("zoneinfo"))
                .count();
        assertTrue(touched < 50, touched + " calls");
    }

    @Test
    void aNodeInAHomeDirectoryIsMountedAloneThroughItsShim(@TempDir Path home) throws Exception {
        runner();
        Path prefix = Files.createDirectories(home.resolve(".local/bin")).getParent();
        Path node = Programs.nodeBehind(Programs.findNode().orElseThrow());
        Path copy = mode(Files.copy(node, prefix.resolve("bin/node")), "rwxr-xr-x");
        Files.writeString(prefix.resolve("bin/private-tool"), "");
        Files.writeString(Files.createDirectory(prefix.resolve("etc")).resolve("npmrc"), "");
        Path shim = mode(Files.writeString(home.resolve("shim"), "#!/bin/sh\nexec " + copy + " \"$@\"\n"), "rwx------");
        mode(home, "rwx------");

        IsolatedRunner runner = runner().configure(Map.of("node", shim.toString()));
        Toolchain toolchain = runner.probe().toolchain().orElseThrow();
        assertEquals("/opt/node/bin/node", toolchain.tools().get("node").path());
        Step look = shell("export PATH=" + String.join(":", toolchain.searchPath()) + "; ls /opt/node /opt/node/bin;"
                + " test -e " + home + " || node -p process.execPath; npm --version");
        assertEquals(
                "/opt/node: bin lib /opt/node/bin: node npm npx /opt/node/bin/node "
                        + toolchain.tools().get("npm").version(),
                output(runner.run(request(workspace(), look).build())).replaceAll("\\s+", " "));
    }
}
