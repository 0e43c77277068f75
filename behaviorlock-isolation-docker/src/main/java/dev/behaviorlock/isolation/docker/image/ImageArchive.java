package dev.behaviorlock.isolation.docker.image;

import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.isolation.docker.engine.DockerEngine;
import dev.behaviorlock.isolation.support.image.FileDigests;
import dev.behaviorlock.isolation.support.image.Layer;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.io.function.IOConsumer;

/** An image of one layer, in the form that an engine loads. */
final class ImageArchive {
    private static final int BLOCK = 512;

    private record Configuration(String architecture, String os, String created, Object rootfs, Object config) {}

    private final Layer layer;
    private final Map<String, Object> settings;
    private final String layerId;
    private long layerBytes;

    /** The archive is streamed, so the layer is read here a first time: its length and digest come before it. */
    ImageArchive(Layer layer, Map<String, Object> settings) throws IOException {
        this.layer = layer;
        this.settings = settings;
        layerId = "sha256:" + FileDigests.sha256(out -> layerBytes = layer.writeTo(out));
    }

    /** Loads it, unless the tag names it already. */
    Image loadInto(DockerEngine engine, String tag) {
        return Image.ensure(engine, tag, present -> present.consistsOf(layerId, settings), () -> load(engine, tag));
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
