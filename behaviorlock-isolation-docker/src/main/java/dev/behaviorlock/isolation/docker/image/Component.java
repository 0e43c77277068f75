package dev.behaviorlock.isolation.docker.image;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.api.value.JsonField;
import java.net.URLEncoder;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Software that files belong to. The package URL identifies it. */
record Component(String name, @JsonField(omitIfEmpty = true) String version, String purl) {
    static Component of(String type, String name, String version, String qualifiers) {
        String path = Stream.of(name.split("/")).map(Component::encode).collect(Collectors.joining("/"));
        return new Component(name, version, "pkg:" + type + "/" + path + "@" + encode(version) + qualifiers);
    }

    static String encode(String text) {
        return URLEncoder.encode(text, UTF_8)
                .replace("+", "%20")
                .replace("%7E", "~")
                .replace("%3A", ":");
    }
}
