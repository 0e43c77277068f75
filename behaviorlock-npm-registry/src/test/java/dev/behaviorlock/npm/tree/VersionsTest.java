package dev.behaviorlock.npm.tree;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class VersionsTest {
    private static final List<String> ASCENDING = List.of(
            "0.9.9",
            "1.0.0-2",
            "1.0.0-10",
            "1.0.0-alpha",
            "1.0.0-alpha.1",
            "1.0.0-alpha.beta",
            "1.0.0-beta.2",
            "1.0.0-beta.11",
            "1.0.0-rc-1",
            "1.0.0",
            "1.2.0",
            "1.10.0",
            "99999999999999999999.0.0");

    @Property(seed = "1", tries = 100)
    void sortsByPrecedence(@ForAll long seed) {
        List<String> shuffled = new ArrayList<>(ASCENDING);
        Collections.shuffle(shuffled, new Random(seed));
        shuffled.sort(Versions::compare);
        assertEquals(ASCENDING, shuffled);
    }
}
