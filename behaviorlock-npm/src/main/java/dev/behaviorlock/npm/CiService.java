package dev.behaviorlock.npm;

/** A service for which {@link ProjectSetup} can write the review's job. */
public enum CiService {
    /** GitHub Actions. */
    GITHUB,

    /** GitLab CI/CD. */
    GITLAB
}
