package dev.behaviorlock.isolation.docker.sandbox;

import dev.behaviorlock.isolation.docker.engine.DockerEngine;
import dev.behaviorlock.isolation.docker.engine.EngineException;
import dev.behaviorlock.isolation.docker.engine.Ownership;
import dev.behaviorlock.isolation.docker.image.Image;
import dev.behaviorlock.isolation.docker.image.SandboxAccounts;
import dev.behaviorlock.isolation.support.Architecture;

/**
 * An engine and an image, resolved once, so that moving a tag changes nothing between a probe and its runs.
 *
 * @param runnable the id of the image that containers are made from, which has the sandbox's accounts
 */
record ResolvedImage(DockerEngine engine, Image image, Architecture architecture, String runnable) {
    static ResolvedImage of(DockerEngine engine, Image image) {
        Architecture architecture = architectureOf(image);
        if (!image.volumes().isEmpty()) {
            throw new EngineException(
                    "the image declares the volumes " + image.volumes() + ", which would be writable on the host",
                    "use an image without VOLUME");
        }
        engine.requireLimits();
        Ownership.sweep(engine);
        return new ResolvedImage(engine, image, architecture, SandboxAccounts.addTo(engine, image));
    }

    static Architecture architectureOf(Image image) {
        return Architecture.named(image.architecture())
                .orElseThrow(() -> new EngineException(
                        "the guards are not written for the image's processor, " + image.architecture(),
                        "use an image for amd64 or arm64"));
    }
}
