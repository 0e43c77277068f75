package example.unshare;

import dev.behaviorlock.api.isolation.IsolatedRunner;
import dev.behaviorlock.isolation.tck.IsolatedRunnerContract;

class UnshareContractTest extends IsolatedRunnerContract {
    @Override
    protected IsolatedRunner runner() {
        return new UnshareRunner();
    }
}
