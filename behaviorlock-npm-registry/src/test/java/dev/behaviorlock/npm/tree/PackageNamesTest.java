package dev.behaviorlock.npm.tree;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PackageNamesTest {
    @ParameterizedTest
    @CsvSource({
        "node_modules/a, '', a",
        "node_modules/@s/a, '', @s/a",
        "node_modules/@s/a/node_modules/b, node_modules/@s/a, b",
        "node_modules/a/node_modules/@s/node_modules, node_modules/a, @s/node_modules",
    })
    void splitsLocations(String location, String parent, String name) {
        assertTrue(PackageNames.isLocation(location));
        assertEquals(parent, PackageNames.parent(location));
        assertEquals(name, PackageNames.folderName(location));
        assertEquals(location, PackageNames.child(parent, name));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "a",
                "/node_modules/a",
                "node_modules/",
                "node_modules/..",
                "node_modules/@s/..",
                "node_modules/@s",
                "node_modules/.bin",
                "node_modules/a/",
                "node_modules/a/lib",
                "node_modules/a\\..\\b"
            })
    void refusesOtherPaths(String location) {
        assertFalse(PackageNames.isLocation(location));
    }
}
