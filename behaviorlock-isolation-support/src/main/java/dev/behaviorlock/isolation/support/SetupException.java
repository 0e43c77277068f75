package dev.behaviorlock.isolation.support;

import dev.behaviorlock.api.isolation.IsolationException;

/** Something that a backend needs is missing or does not work, and what would mend that. */
public final class SetupException extends IsolationException {
    private static final long serialVersionUID = 1L;

    private final String problem;
    private final String remedy;

    public SetupException(String problem, String remedy) {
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
