package dev.behaviorlock.isolation.docker;

import static dev.behaviorlock.isolation.docker.RunnerImages.Contents.MINIMAL;
import static dev.behaviorlock.isolation.docker.RunnerImages.Contents.TOOLS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.isolation.Availability;
import dev.behaviorlock.api.isolation.Capabilities;
import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.api.isolation.IsolatedRunner;
import dev.behaviorlock.api.isolation.IsolationUnavailableException;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.Step;
import dev.behaviorlock.api.isolation.Tool;
import dev.behaviorlock.api.isolation.Toolchain;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.StandardProtocolFamily;
import java.net.URI;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is particular to this backend: images, and what a script expects around it. */
class DockerRunnerTest {
    private static IsolatedRunner runner(String image) {
        return ServiceLoader.load(IsolatedRunner.class).stream()
                .map(ServiceLoader.Provider::get)
                .filter(runner -> runner.id().equals("docker"))
                .findFirst()
                .orElseThrow()
                .configure(Map.of("image", image));
    }

    private static RunRequest.Builder request(String... command) {
        Step step = Step.builder()
                .command(List.of(command))
                .directory("/tmp")
                .environment(Map.of("PATH", "/opt/node/bin:/usr/local/bin:/usr/bin:/bin"))
                .build();
        return RunRequest.builder()
                .steps(List.of(step))
                .capabilities(Capabilities.restricted()
                        .scratch("/tmp")
                        .scratch("/home/runner")
                        .variable("PATH")
                        .processCreation()
                        .build());
    }

    private static String printed(IsolatedRunner runner, RunRequest.Builder request) throws InterruptedException {
        RunResult result = runner.run(request.build());
        assertEquals(RunOutcome.COMPLETED, result.outcome(), result.detail());
        assertEquals("", new String(result.stderr(), UTF_8));
        return new String(result.stdout(), UTF_8);
    }

    private static Toolchain probed(IsolatedRunner runner) {
        Availability answer = runner.probe();
        assertTrue(answer.isUsable(), answer.cause());
        return answer.toolchain().orElseThrow();
    }

    private static Tool tool(Toolchain toolchain, String name) {
        return Objects.requireNonNull(toolchain.tools().get(name), name);
    }

    @Test
    @Tag("exhaustive")
    void theImageWithToolsRunsAnOrdinaryScriptAndNpm() throws Exception {
        IsolatedRunner runner = runner(TestEngine.image(TOOLS));
        Toolchain toolchain = runner.toolchain().orElseThrow();
        assertEquals(toolchain, probed(runner));
        String script = "id -un; getent passwd runner | cut -d: -f6; hostname; grep ^nameserver /etc/resolv.conf;"
                + " echo a > f; tar czf t f; tar xzOf t | sed s/a/b/ | awk 1 > /dev/stdout; touch /dev/shm/s; npm -v";
        assertEquals(
                "runner\n/home/runner\nrunner\nnameserver 127.0.0.1\nb\n"
                        + tool(toolchain, "npm").version() + "\n",
                printed(runner, request(tool(toolchain, "sh").path(), "-ec", script)));
    }

    @Test
    @Tag("exhaustive")
    void theDefaultImageCompilesAnAddonAndItsPythonWritesNoCache() throws Exception {
        IsolatedRunner runner = runner(TestEngine.image(RunnerImages.Contents.COMPILERS));
        Toolchain toolchain = probed(runner);
        String addon =
                "#include <node_api.h>\n#include <cstdio>\nNAPI_MODULE_INIT() { puts(\"loaded\"); return exports; }";
        String script =
                "python3 -c 'import json, subprocess'; CXXFLAGS=\"-fPIC -I${0%/bin/*}/include/node\" make -s a.o;"
                        + " g++ -shared -o a.node a.o; node -e 'require(\"./a.node\")'";
        ByteArrayOutputStream trace = new ByteArrayOutputStream();
        RunRequest.Builder request = request(
                        tool(toolchain, "sh").path(),
                        "-ec",
                        script,
                        tool(toolchain, "node").path())
                .inputs(List.of(Input.file("/tmp/a.cc", addon.getBytes(UTF_8), 0644)))
                .traceSink(trace);
        assertEquals("loaded\n", printed(runner, request));
        assertEquals(
                List.of(),
                trace.toString(UTF_8)
                        .lines()
                        .filter(line -> line.contains("EROFS"))
                        .toList());
    }

    @Test
    void aUsersOwnImageGetsTheAccountAndPassesOnNothingOfItsSettings(@TempDir Path files) throws Exception {
        Files.writeString(Files.createDirectory(files.resolve("etc")).resolve("passwd"), "root:x:0:0::/root:\n");
        String id = TestEngine.ownImage(
                files,
                "ENV SECRET=1 LANG=xx_XX.UTF-8 PERL5OPT=-Mabsent",
                "ENTRYPOINT [\"/absent\"]",
                "WORKDIR /absent",
                "USER 0");
        try {
            IsolatedRunner runner = runner(id);
            assertEquals(Optional.empty(), runner.toolchain(), "a derived image's label was believed");
            // Two first uses race to add the account.
            Callable<Toolchain> firstUse = () -> probed(runner(id));
            List<Toolchain> raced = TestEngine.atOnce(List.of(firstUse, firstUse));
            Toolchain toolchain = probed(runner);
            assertEquals(List.of(toolchain, toolchain), raced);
            Toolchain recorded = runner(TestEngine.image(MINIMAL)).toolchain().orElseThrow();
            assertEquals(recorded.toBuilder().image(id).build(), toolchain);
            String who = "[os.userInfo().username, os.userInfo().homedir, Object.keys(process.env)].join()";
            assertEquals(
                    "runner,/home/runner,PATH\n",
                    printed(runner, request(tool(toolchain, "node").path(), "-p", who)));
        } finally {
            TestEngine.remove(id);
        }
    }

    @Test
    void anUnfitImageIsExplainedAndLeavesNoContainer(@TempDir Path files) throws Exception {
        Map<String, String> causes = Map.of("VOLUME /data", "declares the volumes [/data]", "ENV PATH=/absent", "perl");
        for (Map.Entry<String, String> cause : causes.entrySet()) {
            assertUnfit(TestEngine.ownImage(files, cause.getKey()), cause.getValue());
        }
        Files.writeString(Files.createDirectories(files.resolve("usr/bin")).resolve("strace"), "");
        assertUnfit(TestEngine.ownImage(files), "strace is not on the image's PATH");
        assertEquals(List.of(), TestEngine.ownContainers());
    }

    @Test
    void anImageWithAnOldStraceIsUnfit(@TempDir Path files) throws Exception {
        Path strace = Files.createDirectories(files.resolve("usr/local/bin")).resolve("strace");
        Files.writeString(strace, """
                #!/usr/bin/perl
                print 'strace -- version 5.10' and exit if $ARGV[0] eq '-V';
                exec '/usr/bin/strace', @ARGV;
                """);
        Files.setPosixFilePermissions(strace, PosixFilePermissions.fromString("rwxr-xr-x"));
        String id = TestEngine.ownImage(files);
        try {
            assertEquals(
                    "the image's strace 5.10 is too old", runner(id).probe().cause());
        } finally {
            TestEngine.remove(id);
        }
    }

    @Test
    void aRootThatHoldsASocketIsRefused(@TempDir Path root) throws Exception {
        IsolatedRunner runner = runner(TestEngine.image(MINIMAL));
        try (ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            server.bind(UnixDomainSocketAddress.of(root.resolve("s")));
            RunRequest request = request("/x")
                    .capabilities(Capabilities.restricted()
                            .variable("PATH")
                            .readOnlyRoot(root, "/data")
                            .build())
                    .build();
            String message = assertThrows(RequestRefusedException.class, () -> runner.run(request))
                    .getMessage();
            assertTrue(message.contains("is a socket"), message);
        }
    }

    @Test
    void aContainerWaitsUntilTheHostHasTakenAll() throws Exception {
        IsolatedRunner runner = runner(TestEngine.image(MINIMAL));
        List<String> running = new CopyOnWriteArrayList<>();
        // The first process blocks in a read of its input only once it has said all. Had it ended, this would fail.
        String untilItWaits =
                "select undef, undef, undef, 0.01 until do { open my $f, '/proc/1/syscall' or die $!; <$f> } =~ /^(0|63) 0x0 /";
        OutputStream slow = new ByteArrayOutputStream() {
            @Override
            public void flush() throws IOException {
                try {
                    TestEngine.docker("exec", TestEngine.ownContainers().get(0), "perl", "-e", untilItWaits);
                    running.add(TestEngine.docker(
                            "inspect",
                            "--format={{.State.Running}}",
                            TestEngine.ownContainers().get(0)));
                } catch (Exception e) {
                    throw new IOException(e);
                }
            }
        };
        assertEquals(
                RunOutcome.COMPLETED,
                runner.run(request("/absent").traceSink(slow).build()).outcome());
        assertEquals(List.of("true"), running);
    }

    private static void assertUnfit(String id, String cause) throws Exception {
        try {
            Availability answer = runner(id).probe();
            assertTrue(answer.cause().contains(cause), answer.cause());
            assertTrue(answer.remedy().contains("image"), answer.remedy());
            assertThrows(
                    IsolationUnavailableException.class,
                    () -> runner(id).run(request("/x").build()));
        } finally {
            TestEngine.remove(id);
        }
    }

    @Test
    void aMissingImageIsNotPulled() {
        TestEngine.engine();
        assertEquals(
                "the Docker engine has no image images.invalid/absent:1",
                runner("images.invalid/absent:1").probe().cause());
    }

    @Test
    void latestIsRefusedBeforeTheEngineIsAsked() {
        assertThrows(RequestRefusedException.class, () -> runner("node:latest"));
    }

    @Test
    void nothingOfTheWorkloadsMayCoverWhatRootRuns() {
        IsolatedRunner runner = runner(TestEngine.image(MINIMAL));
        for (String path : List.of("/", "/usr/lib/x", "/etc", "/proc/1", "/sys/fs/cgroup")) {
            RunRequest request = request("/x")
                    .capabilities(Capabilities.restricted()
                            .variable("PATH")
                            .scratch(path)
                            .build())
                    .build();
            assertThrows(RequestRefusedException.class, () -> runner.run(request), path);
        }
    }

    @Test
    void carriesLargeAndOddlyNamedFilesInAndOut(@TempDir Path tree) throws Exception {
        byte[] content = new byte[3_000_001];
        new Random(1).nextBytes(content);
        Files.write(Path.of(URI.create(tree.toUri() + "%C3%A9%20+%25%0A")), content);
        IsolatedRunner runner = runner(TestEngine.image(MINIMAL));
        RunResult result = runner.run(request("/absent")
                .inputs(List.of(Input.tree("/tmp/t", tree), Input.file("/tmp/empty", new byte[0], 0600)))
                .outputs(Map.of("/tmp/t/é +%\n", (long) content.length, "/tmp/empty", 1L))
                .build());
        assertEquals(0, result.outputs().get(0).content().length);
        assertArrayEquals(content, result.outputs().get(1).content());
    }

    @Test
    void aContainerThatIsKilledFromOutsideIsNeverACompletedRun() throws Exception {
        IsolatedRunner runner = runner(TestEngine.image(MINIMAL));
        String node = tool(probed(runner), "node").path();
        CountDownLatch started = new CountDownLatch(1);
        OutputStream trace = new ByteArrayOutputStream() {
            @Override
            public synchronized void write(byte[] bytes, int offset, int length) {
                started.countDown();
            }
        };
        String busy = "setInterval(() => fs.existsSync('/x'.repeat(999)), 1); setTimeout(process.exit, 90000)";
        FutureTask<RunResult> run = new FutureTask<>(
                () -> runner.run(request(node, "-e", busy).traceSink(trace).build()));
        new Thread(run).start();
        assertTrue(started.await(2, TimeUnit.MINUTES));
        TestEngine.docker("kill", TestEngine.ownContainers().get(0));
        assertEquals(RunOutcome.BACKEND_FAILURE, run.get().outcome());
        assertEquals(List.of(), TestEngine.ownContainers());
    }

    /** Set {@code behaviorlock.test.runs} for a longer one. */
    @Test
    void manyRunsEightAtATimeLeaveNoContainer() throws Exception {
        IsolatedRunner runner = runner(TestEngine.image(MINIMAL));
        String node = tool(probed(runner), "node").path();
        List<Callable<Boolean>> runs = IntStream.range(0, Integer.getInteger("behaviorlock.test.runs", 8))
                .<Callable<Boolean>>mapToObj(i -> () ->
                        printed(runner, request(node, "-p", "'" + i + "'")).equals(i + "\n"))
                .toList();
        assertEquals(Set.of(true), Set.copyOf(TestEngine.atOnce(runs)), "a run printed another's number");
        assertEquals(List.of(), TestEngine.ownContainers());
    }
}
