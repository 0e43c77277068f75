package dev.behaviorlock.trace;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.behaviorlock.api.isolation.Tool;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.profile.Evidence;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NpmStartTest {
    private static final String NPM = "/usr/lib/node_modules/npm";
    private static final String LOADS = opens(NPM + "/node_modules/@npmcli/config/lib/index.js");
    private static final String CONFIGURES = opens("/work/.npmrc") + opens("/home/runner/.npmrc");
    private static final List<String> BOTH = List.of("read $HOME/.npmrc", "read $WORK/.npmrc");

    @ParameterizedTest
    @ValueSource(strings = {"/usr/bin/npm ls --json", "/usr/bin/npm --silent run build", NPM + "/bin/npm-cli.js -v"})
    void aLocalCommandsStartIsNoBehavior(String command) {
        String log =
                "2 openat(AT_FDCWD, \"/home/runner/.npm/_logs/2026-01-01T00_00_00_000Z-debug-0.log\", O_WRONLY|O_CREAT) = 3\n";

        assertEquals(List.of(), acts(command, LOADS + marks("list") + marks("read/CI") + CONFIGURES + log));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/usr/bin/npm config list", "/usr/bin/npm c get x", "/usr/bin/npm token list", "/usr/bin/npm whoami",
                "/usr/bin/npm publish", "/usr/bin/npm install", "/usr/bin/npm --prefix ls whoami", "/usr/bin/npx ls"
            })
    void aCommandThatUsesOrPrintsTheCredentialStillReadsIt(String command) {
        assertEquals(BOTH, acts(command, LOADS + CONFIGURES));
    }

    @Test
    void nothingElseHidesUnderItsName() {
        String ls = "/usr/bin/npm ls";
        assertEquals(List.of("read $HOME/.netrc"), acts(ls, LOADS + opens("/home/runner/.netrc")));
        assertEquals(List.of("read NPM_TOKEN"), acts(ls, LOADS + marks("read/NPM_TOKEN")));
        assertEquals(BOTH, acts(ls, CONFIGURES + LOADS), "before npm could read it");
        assertEquals(BOTH, acts(ls, LOADS + CONFIGURES + CONFIGURES), "a second time");
        for (String other : List.of("/tmp/npm ls", "--import=data:,x " + ls)) {
            assertEquals(BOTH, acts(other, LOADS + CONFIGURES).subList(0, 2), other);
        }
    }

    private static String opens(String path) {
        return "2 openat(AT_FDCWD, \"" + path + "\", O_RDONLY) = 3\n";
    }

    private static String marks(String marker) {
        return "2 access(\"/.behaviorlock/env/" + marker + "\", F_OK) = -1 ENOENT (No such file or directory)\n";
    }

    private static List<String> acts(String command, String lines) {
        Toolchain toolchain = Toolchain.builder()
                .backend("bwrap")
                .architecture("x86_64")
                .searchPath(List.of("/usr/bin"))
                .tools(Map.of(
                        "npm", Tool.builder().path(NPM + "/bin/npm-cli.js").build()))
                .build();
        String exec = "2 execve(\"/usr/bin/node\", [\"node\", \"" + command.replace(" ", "\", \"")
                + "\"], 0x1 /* 9 vars */) = 0\n";
        Evidence evidence = Traces.evidence(exec + lines)
                .capture(Traces.capture().toolchain(toolchain).build())
                .build();
        return Traces.acts(Traces.NORMALIZER.normalize(evidence)).stream()
                .filter(act -> !act.startsWith("exec "))
                .toList();
    }
}
