package dev.behaviorlock.isolation.docker.image;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.isolation.docker.engine.DockerEngine;
import dev.behaviorlock.isolation.docker.engine.EngineJson;
import dev.behaviorlock.isolation.support.Architecture;
import dev.behaviorlock.isolation.support.SetupException;
import dev.behaviorlock.isolation.support.SystemFacts;
import dev.behaviorlock.isolation.support.image.HostTools;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An image of the engine, known by its content id. */
public record Image(
        @JsonProperty(required = true) String id,
        @JsonProperty(required = true) String architecture,
        @Nullable ImageConfig config,
        @Nullable RootFs rootFs) {
    /** The settings of an image that matter to us. */
    public record ImageConfig(
            String user,
            List<String> env,
            List<String> cmd,
            List<String> entrypoint,
            Map<String, String> labels,
            Map<String, Object> volumes) {}

    public record RootFs(List<String> layers) {}

    public static final String DEFAULT = "behaviorlock-runner:1";
    public static final String MINIMAL = DEFAULT + "-minimal";

    /** The label under which a built image carries what {@code describe.js} says of it. */
    static final String FACTS = "dev.behaviorlock.toolchain";

    private static final int MOST_ATTEMPTS = 3;
    private static final String NAME =
            "(?:[A-Za-z0-9][A-Za-z0-9.-]*(?::\\d+)?/)?[a-z0-9](?:[a-z0-9._-]|/(?=[a-z0-9]))*";
    private static final String TAG = ":\\w[\\w.-]{0,127}";
    private static final String DIGEST = "sha256:[0-9a-f]{64}";

    /** Returns a reference that names one image: an id, a digest, or a tag other than {@code latest}. */
    public static String checked(String reference) {
        boolean plain = reference.length() <= 512;
        if (plain && reference.matches(DIGEST + "|[0-9a-f]{12,64}|" + NAME + "(?:" + TAG + ")?@" + DIGEST)) {
            return reference;
        }
        if (!plain || !reference.matches(NAME + "(?:" + TAG + ")?")) {
            throw new RequestRefusedException("'" + reference.replaceAll("[^ -~]", "?")
                    + "' is not an image; write NAME:TAG, NAME@sha256:DIGEST or an image id");
        }
        if (reference.matches(NAME) || reference.toLowerCase(Locale.ROOT).endsWith(":latest")) {
            throw new RequestRefusedException("the image " + reference
                    + " means whatever is latest, which changes unseen; name a version's tag, a digest or an image id");
        }
        return reference;
    }

    /** Returns a reference that an image can be given. */
    public static String checkedTag(String reference) {
        if (!checked(reference).matches(NAME + TAG) || reference.startsWith("sha256:")) {
            throw new RequestRefusedException("an image cannot be named " + reference + "; write NAME:TAG");
        }
        return reference;
    }

    static Optional<Image> find(DockerEngine engine, String reference) {
        return engine.get("/images/" + checked(reference) + "/json", Image.class);
    }

    /** Looks an image up in the engine. Nothing is ever pulled. */
    public static Image resolve(DockerEngine engine, String reference) {
        return find(engine, reference)
                .orElseThrow(() -> new SetupException(
                        "the Docker engine has no image " + reference,
                        switch (reference) {
                            case DEFAULT -> "run: behaviorlock runner build";
                            case MINIMAL -> "run: behaviorlock runner build --minimal";
                            default -> "build or pull it first";
                        }));
    }

    private ImageConfig settings() {
        return config != null ? config : EngineJson.convert(Map.of(), ImageConfig.class);
    }

    private List<String> layers() {
        return rootFs != null ? rootFs.layers() : List.of();
    }

    /** Returns the directories in which the image's programs are looked for. */
    public List<String> searchPath() {
        String path = settings().env().stream()
                .filter(variable -> variable.startsWith("PATH="))
                .map(variable -> variable.substring("PATH=".length()))
                .findFirst()
                .orElse(HostTools.SYSTEM_PATH);
        return Stream.of(path.split(":")).filter(entry -> entry.startsWith("/")).toList();
    }

    /** Returns the image's processor, or throws if there are no guards for it. */
    public Architecture processor() {
        return Architecture.named(architecture)
                .orElseThrow(() -> new SetupException(
                        "the guards are not written for the image's processor, " + architecture,
                        "use an image for amd64 or arm64"));
    }

    public Set<String> volumes() {
        return new TreeSet<>(settings().volumes().keySet());
    }

    /**
     * Returns what was recorded when the image was built here. An image that was derived from it inherits the label but
     * may hold other programs, and is told by its further layers.
     */
    public Optional<SystemFacts> facts() {
        return builtLabel(FACTS).map(facts -> SystemFacts.read(facts, "the image's label " + FACTS));
    }

    Optional<String> builtLabel(String name) {
        return layers().size() == 1 ? Optional.ofNullable(settings().labels().get(name)) : Optional.empty();
    }

    /**
     * Returns whether the image is this one layer with these settings. Its id cannot tell: the classic store takes that
     * from the settings, and containerd's from a manifest of its own making.
     */
    boolean consistsOf(String layer, Map<String, Object> settings) {
        return layers().equals(List.of(layer)) && settings().equals(EngineJson.convert(settings, ImageConfig.class));
    }

    /**
     * Returns the image with a tag, having made it unless it is the wanted one already. The engine can fail one of two
     * clients that make the same image at once, which is no failure once the other has made it.
     */
    static Image ensure(DockerEngine engine, String tag, Predicate<Image> isWanted, Runnable make) {
        for (int attempt = 1; ; attempt++) {
            Optional<Image> present = find(engine, tag).filter(isWanted);
            if (present.isPresent()) {
                return present.get();
            }
            try {
                make.run();
                return resolve(engine, tag);
            } catch (SetupException e) {
                if (attempt == MOST_ATTEMPTS) {
                    throw e;
                }
            }
        }
    }
}
