package dev.behaviorlock.isolation.bwrap;

/** Why no sandbox can be started on this host, and what would change that. */
final class Unusable extends Exception {
    private static final long serialVersionUID = 1L;

    private final String cause;
    private final String remedy;

    Unusable(String cause, String remedy) {
        super(cause);
        this.cause = cause;
        this.remedy = remedy;
    }

    String cause() {
        return cause;
    }

    String remedy() {
        return remedy;
    }
}
