package dev.behaviorlock.npm.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.behaviorlock.api.isolation.Capabilities;
import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.Step;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.phase.PhaseDefinition;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.engine.run.Engine;
import dev.behaviorlock.engine.run.PlannedStep;
import dev.behaviorlock.engine.run.Workload;
import dev.behaviorlock.npm.install.InstalledTree;
import dev.behaviorlock.npm.install.PackageSource;
import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.npm.testing.Requests;
import dev.behaviorlock.npm.testing.SourceOptions;
import dev.behaviorlock.npm.testing.TestRegistry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs one tree twice in the real sandbox, by our plan and by the real npm, and compares what its scripts saw. */
class ScriptPlanTest {
    private static final String LOG = "/tmp/seen.jsonl";
    private static final String PROBE = """
            const fs = require('fs');
            const links = {};
            for (const directory of process.env.PATH.split(':').filter((d) => d.startsWith('/work') && fs.existsSync(d))) {
              for (const name of fs.readdirSync(directory)) {
                const link = directory + '/' + name;
                links[link] = [fs.readlinkSync(link), fs.statSync(link).mode & 0o111];
              }
            }
            fs.appendFileSync('/tmp/seen.jsonl', JSON.stringify({cwd: process.cwd(), links, env: process.env}) + '\\n');
            """;
    /** What says how npm itself was started, where the lockfile of an install would be needed, and our one addition. */
    private static final Set<String> OWN = Set.of(
            "npm_command",
            "npm_config_foreground_scripts",
            "npm_config_allow_scripts",
            "npm_config_dangerously_allow_all_scripts",
            "npm_config_cafile",
            "npm_package_integrity",
            "npm_config_nodedir",
            "NODE_OPTIONS");

    @TempDir
    Path home;

    private static FixturePackage probing(String name, String version, String... events) {
        FixturePackage fixture = FixturePackage.named(name, version).file("probe.js", PROBE);
        Arrays.stream(events).forEach(event -> fixture.script(event, "node probe.js " + event));
        return fixture;
    }

    @ParameterizedTest
    @CsvSource({"true, false", "false, false", "false, true"})
    void scriptsSeeWhatTheySeeUnderNpmRebuild(boolean preinstall, boolean shipsLink) throws IOException {
        String first = preinstall ? "preinstall" : "prepare";
        FixturePackage subject = probing("subject", "1.0.0", first, "install", "postinstall")
                .field(
                        "config",
                        Map.of(
                                "port",
                                80,
                                "on",
                                true,
                                "off",
                                false,
                                "none",
                                Collections.singletonMap("a", null),
                                "whole",
                                2.0,
                                "part",
                                0.5,
                                "list",
                                List.of("a", Map.of("b", "c\nd"))))
                .field("engines", Map.of("node", ">=1"))
                .dependency("a-b", "1")
                .dependency("a_b", "1")
                .dependency("ab", "1")
                .dependency("a.b", "1")
                .dependency("Ab2", "1")
                .dependency("@scope/tool", "1")
                .dependency("alias", "npm:shared@2")
                .dependency("shared", "1")
                .dependency("native", "1")
                .dependency("not-native", "1")
                .bundle(probing("inner", "1.0.0", "install").entry("bin", "inner", "probe.js"));
        if (shipsLink) {
            subject.file("node_modules/.bin/inner", "npm replaces this");
        }
        try (TestRegistry registry = TestRegistry.start()
                .publish(
                        subject,
                        probing("a-b", "1.0.0", "postinstall").dependency("shared", "2"),
                        probing("a_b", "1.0.0", "postinstall", first),
                        probing("ab", "1.0.0", "postinstall")
                                .entry("bin", "missing", "missing.js")
                                .entry("bin", "taken", "missing.js"),
                        probing("a.b", "1.0.0", "postinstall")
                                .field("directories", Map.of("bin", "cmds"))
                                .file("cmds/one", "#!/bin/sh\n"),
                        probing("Ab2", "1.0.0", "postinstall"),
                        probing("@scope/tool", "1.0.0", "install").field("bin", "./probe.js"),
                        probing("shared", "1.0.0", "install")
                                .entry("bin", "shared", "probe.js")
                                .entry("bin", "taken", "probe.js"),
                        probing("shared", "2.0.0", "install")
                                .entry("bin", "shared-two", "probe.js")
                                .entry("bin", "node-gyp", "gyp.js")
                                .file("gyp.js", "#!/usr/bin/env node\r\n" + PROBE),
                        probing("native", "1.0.0").file("binding.gyp", "{}"),
                        probing("not-native", "1.0.0").file("other.gyp", "{}"))) {
            Engine engine =
                    new Engine(Policy.builder().phases(List.of(Phase.LIFECYCLE)).build());
            try (PackageSource source =
                    new SourceOptions().sandbox(engine).open(home.resolve("cache"), registry.config(home))) {
                InstalledTree tree = source.install(Requests.registry("subject", "1.0.0"));
                Toolchain toolchain = engine.toolchain();
                TreeWorkload workload = new TreeWorkload(tree, PhaseDefinition.LIFECYCLE);
                List<Input> inputs = workload.inputs(toolchain);

                List<Map<String, String>> ours = seen(
                        engine,
                        inputs,
                        workload.steps(toolchain).stream()
                                .map(PlannedStep::step)
                                .toList());
                List<Map<String, String>> npms = seen(
                        engine,
                        inputs.stream()
                                .filter(input -> input.kind() != Input.Kind.SYMLINK)
                                .toList(),
                        List.of(rebuild(toolchain)));

                assertEquals(
                        preinstall ? 15 : 13,
                        npms.size(),
                        npms.stream().map(seen -> seen.get("cwd")).toList().toString());
                assertEquals(npms.size(), ours.size());
                for (int i = 0; i < npms.size(); i++) {
                    assertEquals(npms.get(i), ours.get(i), "script " + i);
                }
            }
        }
    }

    private static Step rebuild(Toolchain toolchain) {
        return Step.builder()
                .command(List.of(
                        toolchain.tools().get("node").path(),
                        toolchain.tools().get("npm").path(),
                        "rebuild",
                        "--foreground-scripts",
                        "--dangerously-allow-all-scripts"))
                .directory(Workload.WORK)
                .environment(Map.of("PATH", String.join(":", toolchain.searchPath())))
                .build();
    }

    private static List<Map<String, String>> seen(Engine engine, List<Input> inputs, List<Step> steps) {
        Capabilities.Builder granted = Capabilities.restricted()
                .processCreation()
                .scratch("/tmp")
                .scratch(Workload.WORK)
                .scratch(Workload.SUPPORT)
                .scratch(Workload.HOME);
        List<Step> complete = new ArrayList<>();
        for (Step step : steps) {
            Map<String, String> environment = new HashMap<>(step.environment());
            environment.putAll(Map.of("HOME", Workload.HOME, "CI", "true", "GITHUB_ACTIONS", "true"));
            environment.keySet().forEach(granted::variable);
            complete.add(step.toBuilder().environment(environment).build());
        }
        RunResult result = engine.run(RunRequest.builder()
                .steps(complete)
                .inputs(inputs)
                .capabilities(granted.build())
                .outputs(Map.of(LOG, 1L << 20))
                .build());
        result.steps()
                .forEach(step -> assertEquals(Optional.of(0), step.exitCode(), new String(result.stderr(), UTF_8)));
        return new String(result.outputs().get(0).content(), UTF_8)
                .lines()
                .map(ScriptPlanTest::facts)
                .toList();
    }

    private static Map<String, String> facts(String line) {
        JsonValue json = Json.read(line.getBytes(UTF_8), LOG);
        Map<String, String> facts = new TreeMap<>(json.get("env").asStringMap());
        facts.keySet().removeAll(OWN);
        facts.put("cwd", json.get("cwd").asString());
        facts.put("links", new String(Json.canonical(json.get("links")), UTF_8));
        return facts;
    }
}
