package dev.behaviorlock.isolation.docker;

import dev.behaviorlock.isolation.docker.engine.DockerEngine;
import dev.behaviorlock.isolation.docker.image.Image;
import dev.behaviorlock.isolation.docker.image.ImageBuilder;
import dev.behaviorlock.isolation.docker.image.Inventory;
import org.jspecify.annotations.Nullable;

/** Builds the runner images of one Docker engine, and lists what one holds. It asks no registry, and is thread-safe. */
public final class RunnerImages {
    /** What an image holds. A later release may add more. */
    public enum Contents {
        /** Node, strace and the Perl interpreter, with their libraries: no shell and no package manager. */
        MINIMAL,
        /** Also npm, {@code sh} and the ordinary programs that install scripts use. */
        TOOLS,
        /** Also the C and C++ compilers, headers, make and Python, as far as the host has them. */
        COMPILERS;

        /** Returns the usual tag. For all but {@link #MINIMAL} it is the image that the backend runs by default. */
        public String defaultTag() {
            return this == MINIMAL ? Image.MINIMAL : Image.DEFAULT;
        }
    }

    private final DockerEngine engine;

    /**
     * Uses the engine at an address of the form {@code unix:///PATH}. Without one, it uses the engine that
     * {@code DOCKER_HOST}, or else Docker's current context, names.
     *
     * @throws dev.behaviorlock.api.isolation.IsolationException if that is not a Unix socket
     */
    public RunnerImages(@Nullable String host) {
        this.engine = new DockerEngine(host);
    }

    /**
     * Makes an image from this host's files, tags it and returns its content id. The same files give the same id in the same kind of image store.
     *
     * @throws dev.behaviorlock.api.isolation.IsolationException if the tag is {@code latest} or malformed, the host lacks a program, or the engine fails
     */
    public String build(Contents contents, String tag) throws InterruptedException {
        return ImageBuilder.build(engine, tag, contents != Contents.MINIMAL, contents == Contents.COMPILERS);
    }

    /**
     * Returns a CycloneDX 1.6 SBOM of an image as JSON in UTF-8. {@code metadata.component.version} is the image's
     * content id. Nothing in the image is run.
     *
     * @throws dev.behaviorlock.api.isolation.IsolationException if the engine lacks the image, or a file in it maps to no known component
     */
    public byte[] inventory(String image) {
        return Inventory.of(engine, image);
    }
}
