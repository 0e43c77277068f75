package dev.behaviorlock.isolation.docker.engine;

import dev.behaviorlock.api.isolation.IsolationException;

/** The engine could not be reached, or cannot do what is needed. */
public final class EngineException extends IsolationException {
    private static final long serialVersionUID = 1L;

    private final String problem;
    private final String remedy;

    public EngineException(String problem, String remedy) {
        super(problem + "; " + remedy);
        this.problem = problem;
        this.remedy = remedy;
    }

    public String problem() {
        return problem;
    }

    public String remedy() {
        return remedy;
    }
}
