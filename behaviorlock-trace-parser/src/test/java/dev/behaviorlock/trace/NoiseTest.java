package dev.behaviorlock.trace;

import static dev.behaviorlock.trace.Traces.acts;
import static dev.behaviorlock.trace.Traces.captured;
import static dev.behaviorlock.trace.Traces.only;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.Profile;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.AlphaChars;
import net.jqwik.api.constraints.NumericChars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each kind of noise folds, and what only looks like it does not. */
class NoiseTest {
    private static final String MISS = " = -1 ENOENT (No such file or directory)\n";
    private static final String NODE = "2 execve(\"/usr/bin/node\", [\"node\", \"a.js\"], 0x1) = 0\n";
    private static final String STARTED = "exec /usr/bin/node [a.js]";

    @Property(seed = "4", tries = 200)
    void aGeneratedNameFoldsWhateverWasDrawn(@ForAll @AlphaChars @NumericChars @StringLength(6) String drawn) {
        assertEquals(
                List.of(
                        "write $PACKAGE/Release/<id>",
                        "write $TMP/<id>.s",
                        "mkdir $TMP/build-<id>",
                        "exec /usr/bin/as [-I$TMP/build-<id>/x, $TMP/<id>.s, ./Release/<id>]"),
                acts("""
                        2 open("/tmp/cc%1$s.s", O_RDWR|O_CREAT|O_EXCL, 0600) = 3
                        2 open("Release/st%1$s", O_RDWR|O_CREAT|O_EXCL, 0600) = 3
                        2 mkdir("/tmp/build-%1$s", 0700) = 0
                        2 execve("/usr/bin/as", ["as", "-I/tmp/build-%1$s/x", "/tmp/cc%1$s.s", "./Release/st%1$s"], 0x1) = 0
                        """.formatted(drawn)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /tmp/0123456789abcdef0123456789abcdef                     | $TMP/<id>
            /tmp/x-3f2504e0-4f89-11d3-9a0c-0305e82c3301.zip           | $TMP/x-<id>.zip
            /_tmp_193_0123456789abcdef0123456789abcdef                | /_tmp_<id>_<id>
            /tmp/job-17.pid                                           | $TMP/job-<id>.pid
            /tmp/k3j9x0qz1ab                                          | $TMP/<id>
            lock.2                                                    | $PACKAGE/lock.<id>
            a.json.1798189931137                                      | $PACKAGE/a.json.<id>
            /home/runner/.npm/_logs/2026-12-25T09_45_29_123Z-debug.log | $HOME/.npm/_logs/<id>-debug.log
            /home/runner/.cache/p/e9771e62de70f79a5e1c604a2d7c8e2a0a874b48/engine | $HOME/.cache/p/<id>/engine
            dist/chunk-2KG5ATHU.js                                    | $PACKAGE/dist/chunk-<id>.js
            /tmp/cache/1.2.3-nx.node                                  | $TMP/cache/<version>-nx.node
            11.2.3-and-1.2.3.4                                        | $PACKAGE/11.2.3-and-1.2.3.4
            dist/post-download.js                                     | $PACKAGE/dist/post-download.js
            /tmp/trufflehog                                           | $TMP/trufflehog
            /tmp/0123456789abcdef/curl                                | $TMP/<id>/curl
            /home/runner/.ssh/0123456789abcdef                        | $HOME/.ssh/<id>
            /home/runner/.ssh/id_ed25519                              | $HOME/.ssh/id_ed25519
            """)
    void foldsPartsOfAPath(String path, String target) {
        assertEquals(List.of("write " + target), acts("2 creat(\"" + path + "\", 0644) = 3\n"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2026-12-25T10_57_15_667Z-debug-0.log  | <id>-debug-0.log
            2026-12-15T10_57_12_850Z-debug-0.log  | <id>-debug-0.log
            2026-12-25T10_57_12_850Z-debug-15.log | <id>-debug-<id>.log
            """)
    void aTimeThatHoldsTheCreatorsPidIsNotNamedAfterIt(String name, String folded) {
        List<String> acts = acts("2 " + Traces.FORK + ") = 15\n15 creat(\"" + name + "\", 0644) = 3\n");
        assertTrue(acts.contains("write $PACKAGE/" + folded), acts::toString);
    }

    @ParameterizedTest
    @ValueSource(strings = {".bashrc", ".aws/credentials", ".ssh/authorized_keys", ".git-credentials", ".kube/config"})
    void creatingASecretPrivatelyDoesNotMakeItATemporaryFile(String path) {
        assertEquals(
                List.of("write $HOME/" + path),
                acts("2 open(\"/home/runner/" + path + "\", O_WRONLY|O_CREAT|O_EXCL, 0600) = 3\n"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1.2.3                                        | <version>
            pkg@1.2.3                                    | pkg@<version>
            --out=/work/node_modules/pkg/v1.2.3/a        | --out=$PACKAGE/v<version>/a
            pkg-1.2.3.tgz                                | pkg-<version>.tgz
            https://x.invalid/1.2.3/0123456789abcdef     | https://x.invalid/<version>/<id>
            https://1.2.3.x.invalid/a                    | https://1.2.3.x.invalid/a
            https://u:p@0123456789abcdef:8080/           | https://u:p@0123456789abcdef:8080/
            v1.2.3.x.invalid/a                           | v1.2.3.x.invalid/a
            git@0123456789abcdef.invalid:a               | git@0123456789abcdef.invalid:a
            cat /proc/1316/stat;cat /proc/1/stat         | cat /proc/<pid>/stat;cat /proc/1/stat
            /proc/27/environ                             | /proc/<pid>/environ
            10.1.2.3                                     | 10.1.2.3
            3221225985                                   | 3221225985
            0xc0000201                                   | 0xc0000201
            [2001:db8::1.2.3.4]                          | [2001:db8::1.2.3.4]
            /dev/tcp/0123456789abcdef.invalid/80         | /dev/tcp/0123456789abcdef.invalid/80
            """)
    void foldsAnArgumentButNeverAHost(String argument, String folded) {
        assertEquals(
                List.of("exec /bin/x [" + folded + "]"),
                acts("2 execve(\"/bin/x\", [\"x\", \"" + argument + "\"], 0x1) = 0\n"));
    }

    @Test
    void oneActWithSeveralOutcomesIsOneBehavior() {
        Behavior made = only(captured("2 mkdir(\"a/b\", 0777)" + MISS + """
                2 mkdirat(AT_FDCWD, "a/b", 0777) = 0
                2 mkdir("a/b", 0777) = -1 EEXIST (File exists)
                2 mkdir("/home", 0777) = -1 EEXIST (File exists)
                """), "mkdir");
        assertEquals(List.of("success", 3L), List.of(made.outcome(), made.count()));
    }

    @Test
    void aWalkThatMayBeCutShortAddsNothingToARead() {
        String read = "2 open(\"/work/.env\", O_RDONLY) = 3\n";
        String inspect = "2 lstat(\"/work/.env\", 0x1) = 0\n";
        assertEquals(acts(read), acts(read + inspect));
        assertEquals(List.of("inspect $WORK/.env", "read $WORK/.env", STARTED), acts(read + NODE + inspect));
    }

    @Test
    void aFloodOfOccurrencesDoesNotHideAnotherProgram() {
        StringBuilder lines = new StringBuilder();
        for (int i = 0; i < 200; i++) {
            lines.append("2 open(\"/home/runner/.ssh/")
                    .append(10_000_000 + i)
                    .append("\", O_RDONLY)")
                    .append(MISS);
        }
        Behavior read = only(captured(lines + NODE + "2 open(\"/home/runner/.ssh/99999999\", O_RDONLY) = 3\n"), "read");
        assertEquals(Set.of("overflow"), read.traits());
        assertEquals(17, read.occurrences().size());
        assertEquals("/usr/bin/node $PACKAGE/a.js", read.occurrences().get(16).program());
    }

    @Test
    void aSearchIsItsExecOrElseOneBehavior() {
        String byExec = "2 execve(\"/work/node_modules/.bin/curl\", [\"curl\"], 0x1)" + MISS
                + "2 execve(\"/bin/curl\", [\"curl\"], 0x1)" + MISS;
        String byStat = "2 stat(\"/work/node_modules/.bin/curl\", 0x1)" + MISS + "2 stat(\"/bin/curl\", 0x1)" + MISS;
        String found = "2 stat(\"/usr/bin/curl\", 0x1) = 0\n";
        String exec = "2 execve(\"/usr/bin/curl\", [\"curl\"], 0x1) = 0\n";
        assertEquals(List.of("exec /usr/bin/curl"), acts(byExec + exec));
        assertEquals(List.of("exec /usr/bin/curl"), acts(byStat + found + exec));
        assertEquals(List.of("search curl"), acts(byExec));
        assertEquals(List.of("search curl"), acts(byStat + found));
        assertEquals(List.of("inspect /usr/bin/curl"), acts(found));
        assertEquals(
                List.of("exec $HOME/.ssh/id_rsa"),
                acts("2 execve(\"/home/runner/.ssh/id_rsa\", [\"id_rsa\"], 0x1)" + MISS));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "node_modules/x",
                "lib/a.js",
                "/work/node_modules/x.js",
                "/node_modules",
                "/work/package.json",
                "/home/runner/.node_modules",
                "/usr/include/x/vector",
                "/opt/libz.so.1"
            })
    void aMissOfALookUpIsNoBehavior(String path) {
        assertEquals(List.of(), acts("2 stat(\"" + path + "\", 0x1)" + MISS));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/home/runner/.ssh/package.json",
                "/home/runner/.aws/libx.so",
                "/work/.env",
                "/work/node_modules/keytar",
                "/run/secrets/a.js",
                "/.dockerenv",
                ".npmrc"
            })
    void anyOtherMissIsOne(String path) {
        assertEquals(1, acts("2 stat(\"" + path + "\", 0x1)" + MISS).size());
    }

    @Test
    void theRuntimesStartFoldsByPosition() {
        String cgroup = "2 open(\"/proc/self/cgroup\", O_RDONLY) = 3</proc/2/cgroup>\n";
        String start =
                "2 open(\"/lib/libc.so.6\", O_RDONLY) = 3\n" + cgroup + "2 open(\"/proc/meminfo\", O_RDONLY) = 3\n";
        String preload = "2 open(\"/.behaviorlock/preload.cjs\", O_RDONLY) = 3\n";
        String certificates = "2 open(\"/.behaviorlock/authority.pem\", O_RDONLY) = 3\n";
        assertEquals(List.of(STARTED), acts(NODE + certificates + start + preload));
        assertEquals(List.of("read /proc/self/cgroup", STARTED), acts(NODE + start + preload + cgroup));
        assertEquals(List.of("read /proc/self/cgroup"), acts(cgroup));
        assertEquals(
                List.of("read /proc/<pid>/environ", STARTED),
                acts(NODE + "2 open(\"/proc/1/environ\", O_RDONLY) = 3\n" + start));
        assertEquals(List.of("read $TMP/hook.so", STARTED), acts(NODE + "2 open(\"/tmp/hook.so\", O_RDONLY) = 3\n"));
        assertEquals(
                List.of("write /etc/ld.so.preload", STARTED),
                acts(NODE + "2 creat(\"/etc/ld.so.preload\", 0644) = 3\n"));
    }

    @Test
    void aWorkerStartsAsNodeDoesButTheThreadPoolDoesNot() {
        String script = "2 open(\"/proc/self/cgroup\", O_RDONLY) = 3\n2 open(\"/.behaviorlock/a.cjs\", O_RDONLY) = 3\n";
        String thread = "2 clone(child_stack=0x1, flags=CLONE_VM|CLONE_FS|CLONE_FILES|CLONE_THREAD) = 3\n";
        String loop = "3 epoll_create1(EPOLL_CLOEXEC) = 4\n";
        String cgroup = "3 open(\"/proc/self/cgroup\", O_RDONLY) = 5\n";
        String loaded = "3 open(\"/.behaviorlock/a.cjs\", O_RDONLY) = 5\n";
        List<String> seen = List.of("read /proc/self/cgroup", STARTED);
        assertEquals(List.of(STARTED), acts(NODE + script + thread + loop + cgroup + cgroup + loaded));
        assertEquals(seen, acts(NODE + script + thread + cgroup));
        assertEquals(seen, acts(NODE + script + thread + loop + cgroup + loaded + loop + cgroup));
        assertEquals(seen, acts(NODE + script + loop.replace("3 e", "2 e") + cgroup.replace("3 o", "2 o")));
        assertEquals(
                List.of("read $HOME/.npmrc", STARTED),
                acts(NODE + script + thread + loop + "3 open(\"/home/runner/.npmrc\", O_RDONLY) = 5\n"));
    }

    @Test
    void aNameFoldsAlikeWhetherOrNotItsParentWasThereYet() {
        String parent = "2 mkdir(\"/tmp/out/include\", 0777) = 0\n";
        String child = "2 mkdir(\"/tmp/out/include/lcdfgif\", 0777)";
        assertEquals(acts(parent + child + " = 0\n"), acts(child + MISS + parent + child + " = 0\n"));
    }

    @Test
    void aSecondScriptWithAHashForANameIsAnotherProgram() {
        String run =
                "2 execve(\"/usr/bin/node\", [\"node\", \"%s.js\"], 0x1) = 0\n2 open(\"/home/runner/.npmrc\", O_RDONLY) = 3\n";
        Profile profile = Traces.NORMALIZER.normalize(
                Traces.evidence(run.formatted("a1b2c3d4") + run.formatted("deadbee1") + run.formatted("a1b2c3d4"))
                        .build());
        assertEquals(
                List.of("/usr/bin/node $PACKAGE/<id>.js", "/usr/bin/node $PACKAGE/<id>.js #2"),
                profile.behaviors().stream()
                        .filter(behavior -> behavior.target().equals("$HOME/.npmrc"))
                        .flatMap(behavior -> behavior.occurrences().stream())
                        .map(seen -> seen.program())
                        .toList());
    }

    @Test
    void aFileThatNodesOptionsNameIsReadAndItsStartGoesOn() {
        String start = "2 open(\"/work/.env\", O_RDONLY) = 3\n2 open(\"/proc/self/cgroup\", O_RDONLY) = 3\n";
        assertEquals(List.of("read $WORK/.env", STARTED), acts(NODE + start));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /work/node_modules/.bin/tool                  | $MODULES/@s/dep/cli.js
            /work/node_modules/pkg/node_modules/.bin/tool | $MODULES/@s/dep/cli.js
            /work/node_modules/pkg/node_modules/.bin/own  | $PACKAGE/node_modules/.bin/own
            /x; id /../work/node_modules/.bin/tool        | /x; id /../work/node_modules/.bin/tool
            """)
    void aCommandIsTheSameWhereverItWasHoisted(String argument, String folded) {
        String target = "/work/node_modules/@s/dep/cli.js";
        Map<String, String> links =
                Map.of("/work/node_modules/.bin/tool", target, Traces.PACKAGE + "/node_modules/.bin/tool", target);
        String exec = "2 execve(\"/usr/bin/node\", [\"node\", \"" + argument + "\"], 0x1) = 0\n";
        assertEquals(
                List.of("exec /usr/bin/node [" + folded + "]"),
                acts(Traces.NORMALIZER.normalize(Traces.evidence(exec)
                        .capture(Traces.capture().symlinks(links).build())
                        .build())));
    }

    @Test
    void aRuntimesProbesAreNoEscapeButAProgramsRequestsAre() {
        String refused = " = -1 ENOSYS (Function not implemented) (INJECTED)\n";
        String probe = "2 io_uring_setup(256, {flags=0, sq_thread_cpu=0})" + refused;
        assertEquals(List.of(STARTED), acts(NODE + probe + "2 clone3({flags=CLONE_VM}, 88)" + refused));
        assertEquals(List.of("io_uring_setup io_uring"), acts(probe));
        assertTrue(acts(NODE + "2 io_uring_setup(8, {flags=0})" + refused).contains("io_uring_setup io_uring"));
        assertTrue(acts(NODE + "2 io_uring_setup(64, {flags=IORING_SETUP_SQPOLL}) = 9\n")
                .contains("io_uring_setup io_uring"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            seccomp(SECCOMP_SET_MODE_FILTER, 0, 0x1) = -1 EPERM (No) (INJECTED)       ; seccomp SECCOMP_SET_MODE_FILTER
            prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, 0x1) = 0                       ; prctl PR_SET_SECCOMP
            clone3({flags=CLONE_UNTRACED}, 88) = -1 ENOSYS (No)                       ; clone CLONE_UNTRACED
            --- SIGSYS {si_code=SYS_SECCOMP, si_syscall=__NR_clone, si_arch=X} ---    ; clone SIGSYS
            +++ killed by SIGSYS (core dumped) +++                                    ; syscall SIGSYS
            ptrace(PTRACE_ATTACH, 1) = -1 EPERM (No)                                  ; trace PTRACE_ATTACH
            execveat(3</memfd:x>(deleted), "", ["x"], NULL, AT_EMPTY_PATH) = 0        ; exec-descriptor /proc/self/fd/<id>
            execve("/proc/self/fd/3", ["x"], NULL) = 0                                ; exec-descriptor /proc/self/fd/<id>
            """)
    void waysOutOfObservationAreBehaviors(String line, String act) {
        assertEquals(List.of(act), acts("2 " + line + "\n"));
    }

    @Test
    void aCutArgumentOrListIsMarked() {
        assertEquals(
                Set.of("cut"),
                only(captured("2 execve(\"/x\", [\"x\", \"ab\"...], 0x1) = 0\n"), "exec")
                        .traits());
        assertEquals(
                Set.of("cut"),
                only(captured("2 execve(\"/x\", [\"x\", \"ab\", ...], 0x1) = 0\n"), "exec")
                        .traits());
        assertEquals(
                Set.of(),
                only(captured("2 execve(\"/x\", [\"x\", \"...\"], 0x1) = 0\n"), "exec")
                        .traits());
    }
}
