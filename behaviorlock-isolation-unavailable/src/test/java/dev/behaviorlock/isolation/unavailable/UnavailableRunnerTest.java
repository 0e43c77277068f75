package dev.behaviorlock.isolation.unavailable;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.isolation.IsolatedRunner;
import dev.behaviorlock.isolation.tck.FailClosedContract;
import java.util.ServiceLoader;
import org.junit.jupiter.api.Test;

class UnavailableRunnerTest extends FailClosedContract {
    @Override
    protected IsolatedRunner runner() {
        return ServiceLoader.load(IsolatedRunner.class).findFirst().orElseThrow();
    }

    @Test
    void comesLast() {
        assertEquals("unavailable", runner().id());
        assertEquals(Integer.MIN_VALUE, runner().priority());
    }

    @Test
    void theRemedyFitsTheSystem() {
        assertTrue(UnavailableRunner.remedy("Linux").contains("install bubblewrap"));
        assertTrue(UnavailableRunner.remedy("Windows 11").contains("WSL 2"));
        assertTrue(UnavailableRunner.remedy("Mac OS X").startsWith("start a Docker engine"));
    }
}
