package dev.behaviorlock.examples;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/** The last release's example programs pass the tests of today's. */
@Tag("exhaustive")
class ReleasedExamplesTest extends ExamplesTest {
    @TempDir
    static Path released;

    @BeforeAll
    static void unpack() throws Exception {
        ReleasedProgramsTest.unpackInto(released);
    }

    @Override
    Path project() {
        return released.resolve("examples/programs");
    }

    /** The last release has no CompareJars, so this is no test here. */
    @Override
    void aHarmlessUpdateOfARealJarIsQuiet() {}

    @Override
    void aJarThatSendsADecoyOverHttpsIsCritical() {}
}
