package dev.behaviorlock.isolation.docker.image;

import dev.behaviorlock.api.isolation.IsolationException;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.isolation.docker.engine.DockerEngine;
import dev.behaviorlock.isolation.support.SystemFacts;
import dev.behaviorlock.isolation.support.SystemFiles;
import dev.behaviorlock.isolation.support.Workers;
import dev.behaviorlock.isolation.support.image.FileDigests;
import dev.behaviorlock.isolation.support.image.HostImage;
import dev.behaviorlock.isolation.support.image.Layer;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.io.function.IOConsumer;

/** Makes a runner image of one layer from this host's files. The same files give the same image id. */
public final class ImageBuilder {
    private static final int BLOCK = 512;

    private record Configuration(String architecture, String os, String created, Object rootfs, Object config) {}

    private final Layer layer;
    private final Map<String, Object> settings;
    private final String layerId;
    private long layerBytes;

    /** The archive is streamed, so the layer is read here a first time: its length and digest come before it. */
    private ImageBuilder(HostImage files) throws IOException {
        SystemFacts facts = files.facts();
        layer = files.layer();
        ImageManifest.writeTo(layer, files.node(), files.headers(), facts.node().version());
        settings = Map.of(
                "User", SystemFiles.WORKLOAD_ID + ":" + SystemFiles.WORKLOAD_ID,
                "Env", List.of("PATH=" + files.searchPath()),
                "Cmd", List.of(facts.node().path()),
                "Labels", Map.of(Image.FACTS, facts.toJson(), SandboxAccounts.LABEL, SandboxAccounts.version()));
        layerId = "sha256:" + FileDigests.sha256(out -> layerBytes = layer.writeTo(out));
    }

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
            ImageBuilder made = new ImageBuilder(new HostImage(tools, compilers));
            Workers.checkInterrupt();
            Predicate<Image> isSame = present -> present.consistsOf(made.layerId, made.settings);
            return Image.ensure(engine, tag, isSame, () -> made.load(engine, tag))
                    .id();
        } catch (IOException e) {
            Workers.checkInterrupt();
            throw new IsolationException("the runner image cannot be made from this host's files: " + e, e);
        }
    }

    private void load(DockerEngine engine, String tag) {
        String processor = System.getProperty("os.arch").replace("aarch64", "arm64");
        Map<String, Object> rootfs = Map.of("type", "layers", "diff_ids", List.of(layerId));
        // Its digest is the image's id, so it has sorted keys and a fixed time.
        byte[] config = Json.canonical(new Configuration(processor, "linux", "1970-01-01T00:00:00Z", rootfs, settings));
        byte[] manifest = Json.canonical(
                List.of(Map.of("Config", "config.json", "RepoTags", List.of(tag), "Layers", List.of("layer.tar"))));
        engine.load(padded(config.length) + padded(manifest.length) + padded(layerBytes) + 2 * BLOCK, out -> {
            TarArchiveOutputStream tar = new TarArchiveOutputStream(out);
            member(tar, "config.json", config.length, to -> to.write(config));
            member(tar, "manifest.json", manifest.length, to -> to.write(manifest));
            member(tar, "layer.tar", layerBytes, layer::writeTo);
            tar.finish();
        });
    }

    private static void member(TarArchiveOutputStream tar, String name, long size, IOConsumer<OutputStream> body)
            throws IOException {
        tar.putArchiveEntry(Layer.header(name, TarConstants.LF_NORMAL, size));
        body.accept(tar);
        tar.closeArchiveEntry();
    }

    /** Returns the size of a tar member with its header. */
    private static long padded(long bytes) {
        return BLOCK + (bytes + BLOCK - 1) / BLOCK * BLOCK;
    }
}
