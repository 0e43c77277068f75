package dev.behaviorlock.api.io;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class SearchPathTest {
    @Test
    void searchesNoDirectoryThatAProjectCanFill() {
        assertEquals(
                List.of("/opt/node/bin", "/usr/bin"),
                SearchPath.of(Map.of("PATH", "/p/node_modules/.bin:/p/node_modules:.::bin:/opt/node/bin:/usr/bin")));
    }
}
