package dev.behaviorlock.isolation.bwrap;

import dev.behaviorlock.api.isolation.IsolatedRunner;
import dev.behaviorlock.isolation.tck.FailClosedContract;
import java.util.Map;

/** Without its program the backend fails closed. */
class MissingBubblewrapTest extends FailClosedContract {
    @Override
    protected IsolatedRunner runner() {
        return new BubblewrapRunner().configure(Map.of("bwrap", "/nonexistent/bwrap"));
    }
}
