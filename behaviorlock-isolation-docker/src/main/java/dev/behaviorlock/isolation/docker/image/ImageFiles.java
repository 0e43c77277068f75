package dev.behaviorlock.isolation.docker.image;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.isolation.support.image.FileDigests;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** The regular files and links of an image, with the text of those that describe its software. */
final class ImageFiles {
    static final Pattern NPM_MANIFEST = Pattern.compile("(.*/node_modules/(?:@[^/]+/)?[^/@.][^/]*)/package\\.json");

    private static final long MOST_TEXT = 64 << 20;
    private static final int MOST_LINKS = 40;

    /** The engine puts empty files here in every container. */
    private static final Set<String> PLACEHOLDERS =
            Set.of("/.dockerenv", "/dev/console", "/etc/hostname", "/etc/hosts", "/etc/resolv.conf");

    final SortedMap<String, FileDigests> files = new TreeMap<>();
    private final Map<String, String> links = new HashMap<>();
    private final Map<String, String> texts = new HashMap<>();

    static ImageFiles read(InputStream archive) throws IOException {
        ImageFiles image = new ImageFiles();
        TarArchiveInputStream tar = new TarArchiveInputStream(archive, UTF_8.name());
        for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
            String path = "/" + entry.getName();
            if (entry.isSymbolicLink()) {
                image.links.put(path, entry.getLinkName());
            } else if (entry.isLink()) {
                image.files.put(path, Objects.requireNonNull(image.files.get("/" + entry.getLinkName()), path));
                image.text("/" + entry.getLinkName()).ifPresent(text -> image.texts.put(path, text));
            } else if (isDescription(path) && entry.isFile() && entry.getSize() <= MOST_TEXT) {
                byte[] content = tar.readAllBytes();
                image.texts.put(path, new String(content, UTF_8));
                image.files.put(path, FileDigests.of(new ByteArrayInputStream(content)));
            } else if (!entry.isDirectory() && !(entry.getSize() == 0 && PLACEHOLDERS.contains(path))) {
                image.files.put(path, FileDigests.of(tar));
            }
        }
        return image;
    }

    private static boolean isDescription(String path) {
        return path.startsWith(Dpkg.DIRECTORY)
                || path.endsWith("/os-release")
                || path.equals(ImageManifest.PATH)
                || NPM_MANIFEST.matcher(path).matches();
    }

    Optional<String> text(String path) {
        return Optional.ofNullable(texts.get(resolve(path)));
    }

    /** Follows the links in a path, within the image. */
    String resolve(String path) {
        Deque<String> rest = new ArrayDeque<>(List.of(path.split("/")));
        String reached = "";
        for (int followed = 0; !rest.isEmpty() && followed < MOST_LINKS; ) {
            String name = rest.pop();
            String link = links.get(reached + "/" + name);
            if (link != null) {
                followed++;
                List<String> names = new ArrayList<>(List.of(link.split("/")));
                Collections.reverse(names);
                names.forEach(rest::push);
                reached = link.startsWith("/") ? "" : reached;
            } else if (name.equals("..")) {
                reached = reached.substring(0, Math.max(0, reached.lastIndexOf('/')));
            } else if (!name.isEmpty() && !name.equals(".")) {
                reached += "/" + name;
            }
        }
        return reached;
    }
}
