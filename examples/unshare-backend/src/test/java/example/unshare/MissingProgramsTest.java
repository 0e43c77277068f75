package example.unshare;

import dev.behaviorlock.api.isolation.IsolatedRunner;
import dev.behaviorlock.isolation.tck.FailClosedContract;
import java.nio.file.Path;

class MissingProgramsTest extends FailClosedContract {
    @Override
    protected IsolatedRunner runner() {
        return new UnshareRunner(Path.of("/absent"));
    }
}
