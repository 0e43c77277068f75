package dev.behaviorlock.trace;

import static dev.behaviorlock.trace.Traces.FORK;
import static dev.behaviorlock.trace.Traces.THREAD;
import static dev.behaviorlock.trace.Traces.acts;
import static dev.behaviorlock.trace.Traces.captured;
import static dev.behaviorlock.trace.Traces.only;
import static dev.behaviorlock.trace.Traces.supplied;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PathResolutionTest {
    private static final String OPEN_HOME = "1 openat(AT_FDCWD, \"/home/dev\", O_RDONLY|O_DIRECTORY%s) = 3\n";
    private static final String EXEC = "1 execve(\"/x\", [\"x\"], 0x1) = 0\n";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            lib/a.txt                                  | $PACKAGE/lib/a.txt
            ../@s/dep/./a.txt                          | $MODULES/@s/dep/a.txt
            ../pkg-other/a.txt                         | $WORK/node_modules/pkg-other/a.txt
            ../../../../../home//runner/.npmrc         | $HOME/.npmrc
            /var/tmp/a                                 | $TMP/a
            /proc/self/root/home/runner/.npmrc         | $HOME/.npmrc
            /proc/thread-self/cwd/../../.env           | $WORK/.env
            /proc/2/environ                            | /proc/self/environ
            /proc/1/task/1/environ                     | /proc/<pid>/task/<tid>/environ
            /proc/1/cwd/a                              | $UNKNOWN/a
            /dev/fd/9/.npmrc                           | $UNKNOWN/.npmrc
            /.behaviorlock/../home/runner/.npmrc       | $HOME/.npmrc
            /.behaviorlock/env/read/../../../etc/shadow | /etc/shadow
            a\\\\xe9                                   | $PACKAGE/a\\\\xe9
            """)
    void writesAPathUnderItsRoot(String path, String target) {
        assertEquals(List.of("inspect " + target), acts("2 access(\"" + path + "\", R_OK) = 0\n"));
    }

    @Test
    void followsLinksOfTheTreeAndStepsOutOfTheirTargets() {
        var capture = Traces.capture().symlinks(Map.of(Traces.PACKAGE + "/l", "/home/runner/.config"));
        var evidence = Traces.evidence("2 stat(\"l/../.netrc\", 0x1) = 0\n2 lstat(\"l\", 0x1) = 0\n")
                .capture(capture.build());
        assertEquals(
                List.of("inspect $HOME/.netrc", "inspect $PACKAGE/l"),
                acts(Traces.NORMALIZER.normalize(evidence.build())));
    }

    @Test
    void aLinkMovesWithItsDirectoryAndEndsWhenDeleted() {
        List<String> acts = acts("""
                2 symlink("/home/runner", "a/l") = 0
                2 rename("a", "b") = 0
                2 link("b/l", "c") = 0
                2 access("b/l/.netrc", F_OK) = 0
                2 access("c/.pgpass", F_OK) = 0
                2 unlink("b/l") = 0
                2 access("b/l/.netrc", F_OK) = 0
                """);
        assertTrue(
                acts.containsAll(
                        List.of("inspect $HOME/.netrc", "inspect $HOME/.pgpass", "inspect $PACKAGE/b/l/.netrc")),
                acts.toString());
    }

    @Test
    void aLoopOfLinksIsUnresolved() {
        var profile = captured("2 symlink(\"l\", \"l\") = 0\n2 open(\"l/x\", O_RDONLY) = -1 ELOOP (Too many)\n");
        assertEquals(Set.of("unresolved"), only(profile, "read").traits());
    }

    @Test
    void aSecretMovedWithItsDirectoryIsStillThatSecret() {
        List<String> acts = acts("""
                2 rename("/home/runner/.config", "/tmp/a") = 0
                2 rename("/tmp/a", "/tmp/b") = 0
                2 open("/tmp/b/gh/hosts.yml", O_RDONLY) = 3</tmp/b/gh/hosts.yml>
                """);
        assertTrue(acts.contains("read $HOME/.config/gh/hosts.yml"), acts.toString());
    }

    @Test
    void theKernelsNameWinsAndADotfileKeepsItsOwnToo() {
        assertEquals(List.of("read $HOME/.netrc"), acts("2 open(\"x\", O_RDONLY) = 3</home/runner/.netrc>\n"));
        assertEquals(
                List.of("read $HOME/.netrc", "read $HOME/dotfiles/netrc"),
                acts(supplied("1 open(\"/home/dev/.netrc\", O_RDONLY) = 3</home/dev/dotfiles/netrc>\n")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            ''        ; ''                                       ; 3; $HOME
            |O_CLOEXEC; ''                                       ; 3; $UNKNOWN
            |O_CLOEXEC; dup2(3, 7) = 7                           ; 7; $HOME
            |O_CLOEXEC; fcntl(3, F_SETFD, 0) = 0                 ; 3; $HOME
            |O_CLOEXEC; fcntl(3, F_DUPFD, 10) = 10               ; 10; $HOME
            ''        ; fcntl(3, F_DUPFD_CLOEXEC, 10) = 10       ; 10; $UNKNOWN
            ''        ; dup3(3, 7, O_CLOEXEC) = 7                ; 7; $UNKNOWN
            ''        ; ioctl(3, FIOCLEX) = 0                    ; 3; $UNKNOWN
            ''        ; close(3) = 0                             ; 3; $UNKNOWN
            ''        ; close_range(3, 4294967295, 0) = 0        ; 3; $UNKNOWN
            """)
    void followsDescriptorsAcrossExec(String flag, String call, int descriptor, String directory) {
        String trace = OPEN_HOME.formatted(flag) + (call.isEmpty() ? "" : "1 " + call + "\n") + EXEC + "1 openat("
                + descriptor + ", \".netrc\", O_RDONLY) = 4\n";
        assertEquals(directory + "/.netrc", only(supplied(trace), "read").target());
    }

    @Test
    void threadsShareWhatForkedChildrenCopy() {
        String rest = """
                2 chdir("/home/dev") = 0
                2 open("/etc", O_RDONLY|O_DIRECTORY) = 3
                1 unlink("a") = 0
                1 fchmodat(3, "b", 0644) = 0
                """;
        assertEquals(
                List.of("delete $HOME/a", "chmod /etc/b"),
                acts(supplied("1 " + THREAD + ") = 2\n" + rest)).subList(0, 2));
        assertEquals(
                List.of("delete $WORK/a", "chmod $UNKNOWN/b"),
                acts(supplied("1 " + FORK + ") = 2\n" + rest)).subList(0, 2));
    }

    @Test
    void whatTheTracerCouldNotSeeIsUnresolved() {
        String annotated = "2 openat(AT_FDCWD</work>, \"/tmp\", O_RDONLY|O_DIRECTORY) = 3</tmp>\n";
        assertEquals(List.of("read $UNKNOWN/a"), acts(annotated + "2 openat(3, \"a\", O_RDONLY) = 4\n"));
        assertEquals(List.of("read $UNKNOWN/a"), acts(annotated + "2 openat(AT_FDCWD, \"a\", O_RDONLY) = 4\n"));
        assertEquals(List.of("read $UNKNOWN"), acts("2 openat(AT_FDCWD, 0x7ffd, O_RDONLY) = 4\n"));
        assertEquals(List.of("connect $UNKNOWN"), acts("2 connect(4, 0x7ffd, 16) = 0\n"));
        assertEquals(
                List.of("read $UNKNOWN/.aws/credentials"),
                acts(supplied("1 open(\"../.aws/credentials\", O_RDONLY) = 3\n")));
    }

    @Test
    void aDyingThreadLeavesNothingUnresolved() {
        assertEquals(List.of("read $WORK/a"), acts("""
                2 openat(AT_FDCWD</work>, "/tmp", O_RDONLY|O_DIRECTORY) = 3</tmp>
                2 openat(AT_FDCWD, "a", O_RDONLY <unfinished ...>) = ?
                2 openat(AT_FDCWD, 0x7ffd, O_RDONLY) = ?
                2 ???( <unfinished ...>
                """));
    }

    @Test
    void aFilesNameCannotPassForSyntax() {
        assertEquals(List.of("read $HOME/.netrc ..."), acts("2 open(\" <\", O_RDONLY) = 3</home/runner/.netrc ...>\n"));
        assertEquals(
                List.of("map /MAP_PRIVATE"),
                acts("2 mmap(NULL, 1, PROT_WRITE, MAP_SHARED, 3</MAP_PRIVATE>, 0) = 0x7f\n"));
    }

    @Test
    void aTraceThatBeginsAmongSecretsHasNoProjectThere() {
        for (String start : List.of("/", "/home/dev", "/home/dev/.aws")) {
            String trace = "1 openat(AT_FDCWD<" + start + ">, \"x\", O_RDONLY) = 3</home/dev/.aws/credentials>\n";
            assertEquals(List.of("read $HOME/.aws/credentials"), acts(supplied(trace)), start);
        }
    }

    @Test
    void enteringADirectoryShowsWhenNothingInItIsUsed() {
        assertEquals(List.of("inspect $HOME/.ssh"), acts("2 chdir(\"/home/runner/.ssh\") = 0\n"));
    }
}
