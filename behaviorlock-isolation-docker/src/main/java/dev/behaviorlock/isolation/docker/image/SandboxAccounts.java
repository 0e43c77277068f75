package dev.behaviorlock.isolation.docker.image;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.isolation.docker.engine.DockerEngine;
import dev.behaviorlock.isolation.support.SystemFiles;
import dev.behaviorlock.isolation.support.image.HostImage;
import dev.behaviorlock.isolation.support.image.Layer;
import java.io.ByteArrayOutputStream;
import java.util.Optional;
import org.apache.commons.io.function.Uncheck;

/**
 * The sandbox's accounts and name service in an image. Mounting them would need a file system that the engine shares
 * with this JVM, so a built image has them, and a user's image gets them in a layer of its own, once.
 */
public final class SandboxAccounts {
    static final String LABEL = "dev.behaviorlock.accounts";

    /** Returns what tells these files from those of another release. */
    static String version() {
        return Digest.of(SystemFiles.texts().toString().getBytes(UTF_8)).hex().substring(0, 12);
    }

    /** Returns the id of the image itself if it has the accounts, or else of one that adds them to it. */
    public static String addTo(DockerEngine engine, Image image) {
        if (image.builtLabel(LABEL).equals(Optional.of(version()))) {
            return image.id();
        }
        String tag = "behaviorlock-accounts:" + image.id().replace("sha256:", "") + "-" + version();
        return Image.ensure(engine, tag, any -> true, () -> derive(engine, image, tag))
                .id();
    }

    private static void derive(DockerEngine engine, Image image, String tag) {
        Layer layer = new Layer();
        HostImage.addAccounts(layer);
        ByteArrayOutputStream archive = new ByteArrayOutputStream();
        Uncheck.run(() -> layer.writeTo(archive));
        String container = engine.createIdle(image.id());
        try {
            engine.commit(container, archive.toByteArray(), tag);
        } finally {
            engine.remove(container);
        }
    }
}
