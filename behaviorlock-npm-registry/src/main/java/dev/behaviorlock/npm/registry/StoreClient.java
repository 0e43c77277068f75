package dev.behaviorlock.npm.registry;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.common.json.JsonException;
import dev.behaviorlock.npm.artifact.ArtifactStore;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.IOSupplier;

/** Asks a caller's {@link ArtifactStore}, and turns its failures into those of a registry. */
record StoreClient(ArtifactStore store) {

    Map<String, Object> metadata(String name) {
        return get("the package " + name, () -> store.metadata(name), body -> {
            Map<String, Object> list = MetadataFilter.list(body);
            if (list.isEmpty()) {
                throw new IOException("its answer is not npm metadata");
            }
            return list;
        });
    }

    Map<String, Object> history(String name) {
        return get("the package " + name, () -> store.metadata(name), MetadataFilter::history);
    }

    <T> T tarball(String name, String version, IOFunction<InputStream, T> reader) {
        return get("the tarball of " + name + "@" + version, () -> store.tarball(name, version), reader);
    }

    private <T> T get(String what, IOSupplier<Optional<InputStream>> request, IOFunction<InputStream, T> reader) {
        try (InputStream body = request.get()
                .orElseThrow(() ->
                        new RegistryException(404, "the artifact store " + store.id() + " does not have " + what))) {
            return reader.apply(body);
        } catch (IOException | RuntimeException e) {
            if (e instanceof BehaviorLockException known && !(e instanceof JsonException)) {
                throw known;
            }
            throw new BehaviorLockException(
                    FailureReason.REGISTRY_UNAVAILABLE,
                    "cannot fetch " + what + " from the artifact store " + store.id() + " (" + e + ")",
                    e);
        }
    }
}
