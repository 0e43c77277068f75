package dev.behaviorlock.isolation.bwrap;

import dev.behaviorlock.api.isolation.IsolatedRunner;
import dev.behaviorlock.isolation.tck.IsolatedRunnerContract;

/** The test kit, with cgroups where the caller can have them. */
class BubblewrapContractTest extends IsolatedRunnerContract {
    @Override
    protected IsolatedRunner runner() {
        return Runs.configured();
    }
}
