package dev.behaviorlock.isolation.docker.engine;

import dev.behaviorlock.isolation.support.SetupException;

/** The engine could not be reached, or cannot do what is needed. */
public final class EngineException extends SetupException {
    private static final long serialVersionUID = 1L;

    public EngineException(String problem, String remedy) {
        super(problem, remedy);
    }
}
