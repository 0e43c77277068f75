package dev.behaviorlock.npm.tree;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RangesTest {
    private static final List<String> VERSIONS = List.of(
            "0.0.0",
            "0.0.3",
            "0.0.4",
            "0.2.3",
            "0.3.0",
            "1.0.0",
            "1.2.0",
            "1.2.3-alpha",
            "1.2.3-beta.2",
            "1.2.3",
            "1.2.3+b",
            "1.2.4-rc.1",
            "1.2.9",
            "1.3.0",
            "2.0.0-0",
            "2.0.0",
            "2.3.4",
            "2.4.0",
            "10.0.0");

    /** Prints, for each range, which versions the semver of the npm on the path takes to be in it. */
    private static final String ORACLE = """
            const semver = require('module').createRequire(require('fs').realpathSync(process.argv[1]))('semver');
            for (const range of process.argv.slice(3)) {
              console.log(process.argv[2].split(' ').filter((v) => semver.satisfies(v, range, true)).join(' '));
            }
            """;

    @Test
    void aRangeIncludesWhatItDoesForNpm() throws Exception {
        List<String> ranges = new ArrayList<>(List.of(
                "1.2 - 2.3",
                "1.2.3 - 2",
                "1 - 2.3.4",
                ">=1.2.3 <2",
                ">1 || <0.1",
                "1.x || >=2.3.4 || 0.0.3",
                "^1 ^1.2",
                ">= 1.2.3 < 2.0.0-1",
                "2 ||",
                "1.2.3beta.2",
                "nothing"));
        for (String operator : List.of("", "=", "v", "^", "^ ", "~", "~>", ">", ">=", "<", "<=")) {
            Stream.of(
                            "*",
                            "0",
                            "0.0",
                            "0.x",
                            "0.0.3",
                            "0.2.3",
                            "1",
                            "1.x.x",
                            "1.2",
                            "1.2.*",
                            "1.2.3",
                            "1.2.3-beta.1",
                            "1.2.3+c")
                    .forEach(version -> ranges.add(operator + version));
        }
        List<String> command = new ArrayList<>(List.of(
                "sh", "-c", "exec node -e \"$0\" \"$(command -v npm)\" \"$@\"", ORACLE, String.join(" ", VERSIONS)));
        command.addAll(ranges);
        Process node = new ProcessBuilder(command).redirectErrorStream(true).start();
        List<String> expected = new String(node.getInputStream().readAllBytes(), StandardCharsets.UTF_8)
                .lines()
                .toList();
        assertEquals(0, node.waitFor(), expected::toString);
        for (int i = 0; i < ranges.size(); i++) {
            String range = ranges.get(i);
            assertEquals(
                    expected.get(i),
                    VERSIONS.stream()
                            .filter(version -> Ranges.includes(range, version))
                            .collect(Collectors.joining(" ")),
                    range);
        }
    }
}
