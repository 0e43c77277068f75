package dev.behaviorlock.isolation.docker.image;

import dev.behaviorlock.api.isolation.IsolationException;
import dev.behaviorlock.isolation.docker.engine.DockerEngine;
import dev.behaviorlock.isolation.support.SystemFacts;
import dev.behaviorlock.isolation.support.SystemFiles;
import dev.behaviorlock.isolation.support.Workers;
import dev.behaviorlock.isolation.support.image.HostImage;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Makes a runner image from this host's files. The same files give the same image id. */
public final class ImageBuilder {
    private ImageBuilder() {}

    /** Builds the image unless the tag already names the same one, and returns its id. */
    public static String build(DockerEngine engine, String tag, boolean tools, boolean compilers)
            throws InterruptedException {
        // A wrong tag or a missing engine is told before the files are read.
        Image.checkedTag(tag);
        engine.version();
        if (!System.getProperty("os.name").equals("Linux")) {
            throw new IsolationException(
                    "a runner image is made from the files of a Linux host; use an image of your own");
        }
        try {
            HostImage files = new HostImage(tools, compilers);
            ImageArchive archive = new ImageArchive(files.layer(), settings(files));
            Workers.checkInterrupt();
            return archive.loadInto(engine, tag).id();
        } catch (IOException e) {
            Workers.checkInterrupt();
            throw new IsolationException("the runner image cannot be made from this host's files: " + e, e);
        }
    }

    /** Finishes the layer, and returns the image's settings. */
    private static Map<String, Object> settings(HostImage files) throws IOException {
        SystemFacts facts = files.facts();
        ImageManifest.writeTo(
                files.layer(), files.node(), files.headers(), facts.node().version());
        return Map.of(
                "User", SystemFiles.WORKLOAD_ID + ":" + SystemFiles.WORKLOAD_ID,
                "Env", List.of("PATH=" + files.searchPath()),
                "Cmd", List.of(facts.node().path()),
                "Labels", Map.of(Image.FACTS, facts.toJson(), SandboxAccounts.LABEL, SandboxAccounts.version()));
    }
}
