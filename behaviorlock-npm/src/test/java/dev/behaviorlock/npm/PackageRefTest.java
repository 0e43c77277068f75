package dev.behaviorlock.npm;

import static dev.behaviorlock.npm.testing.Failures.assertRefused;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.behaviorlock.npm.testing.FixturePackage;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PackageRefTest {
    @ParameterizedTest
    @CsvSource({
        "ms@2.1.3, ms, 2.1.3",
        "@scarf/scarf@1.4.0, @scarf/scarf, 1.4.0",
        "JSONStream@1.3.5, JSONStream, 1.3.5",
        "big.js@7.0.0-rc.1, big.js, 7.0.0-rc.1",
        "a@1.0.0+build.5, a, 1.0.0",
    })
    void readsExactVersions(String text, String name, String version) {
        PackageRef ref = PackageRef.parse(text);
        assertEquals(Optional.of(name), ref.name());
        assertEquals(Optional.of(version), ref.version());
        assertEquals(PackageRef.registry(name, version), ref);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "^1.0.0",
                "~1.0.0",
                "1.x",
                "1.2",
                "*",
                "latest",
                "v1.0.0",
                "=1.0.0",
                "01.0.0",
                "1.0.0 ",
                "",
                "1.0.0-01",
                "1.0.0||2.0.0"
            })
    void refusesRangesAndTags(String version) {
        assertRefused(() -> PackageRef.parse("ms@" + version), "not exact");
    }

    @ParameterizedTest
    @CsvSource({
        "https://host.invalid/a.tgz, URLs",
        "git+ssh://git@host.invalid/a.git, URLs",
        "a@npm:b@1.0.0, aliases",
        "user/repository, no version",
        "ms, no version",
        "@scope/name, no version",
        "--registry=x@1.0.0, dash",
        "-a@1.0.0, dash",
        "l\u043edash@4.17.21, U+043E",
        "ms@\uff12.1.3, U+FF12",
        "a b@1.0.0, not a package name",
        "@scope/../a@1.0.0, not a package name",
        "a%2fb@1.0.0, not a package name",
        "missing.tgz, no such file",
        "./missing, no such file",
        "'', empty",
    })
    void refusesEverythingElse(String text, String reason) {
        assertRefused(() -> PackageRef.parse(text), reason);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, '\n', 0x1b, 0x9b, 0x200b, 0x202e})
    void refusesInvisibleCharactersWithoutEchoingThem(int character) {
        String invisible = Character.toString(character);
        assertFalse(assertRefused(() -> PackageRef.parse("m" + invisible + "s@2.1.3"), "invisible")
                .contains(invisible));
    }

    @Test
    void readsPaths(@TempDir Path temp) {
        FixturePackage fixture = FixturePackage.named("a", "1.0.0");
        Path tarball = fixture.writeTarball(temp);
        Path directory = fixture.writeDirectory(temp.resolve("a@1.0.0"));
        assertEquals(Optional.of(tarball), PackageRef.parse(tarball.toString()).path());
        assertEquals(PackageRef.of(directory), PackageRef.parse(directory + "/"));
        assertRefused(() -> PackageRef.of(temp), "no package.json");
    }
}
