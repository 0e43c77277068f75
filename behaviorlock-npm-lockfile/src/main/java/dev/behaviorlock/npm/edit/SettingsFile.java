package dev.behaviorlock.npm.edit;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.common.files.AtomicFile;
import dev.behaviorlock.common.files.RegularFiles;
import dev.behaviorlock.common.text.TextFiles;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** A JSON or YAML file that people maintain. An edit changes only its own text, and nothing is written before {@link #save}. */
public final class SettingsFile {
    private static final int MAX_BYTES = 4 << 20;
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private final Path file;
    private final boolean yaml;
    private final byte[] original;
    private final String originalText;
    private String text;
    private TextPart root;

    /** Reads a file, by its name as JSON or as YAML. A YAML file that does not exist is empty. */
    public SettingsFile(Path file) {
        this.file = file;
        this.yaml = !file.toString().endsWith(".json");
        this.original = yaml && !Files.exists(file, LinkOption.NOFOLLOW_LINKS)
                ? new byte[0]
                : RegularFiles.read(file, MAX_BYTES, LinkOption.NOFOLLOW_LINKS);
        this.originalText = TextFiles.decode(original);
        this.text = originalText;
        this.root = parse(text);
    }

    private TextPart parse(String content) {
        if (content.lines().anyMatch(TextFiles::isConflictMarker)) {
            throw problem("there is a merge conflict marker");
        }
        try {
            TextPart parsed = yaml ? TextParts.ofYaml(content) : TextParts.ofJson(content);
            if (!parsed.isMapping()) {
                throw problem("it must be a mapping");
            }
            return parsed;
        } catch (IllegalArgumentException e) {
            throw problem(String.valueOf(e.getMessage()));
        }
    }

    private BehaviorLockException problem(String what) {
        return new BehaviorLockException(
                "cannot use " + file + ": " + what + ". Correct the file; it was not changed.");
    }

    public String name() {
        return String.valueOf(file.getFileName());
    }

    public boolean has(String... path) {
        return find(List.of(path)).isPresent();
    }

    /** Returns the text of a scalar, or nothing if there is none at this path. */
    public String scalar(List<String> path) {
        return find(path).map(TextPart::scalar).orElse("");
    }

    /** Returns the names in a mapping, which may be absent. */
    public List<String> keys(List<String> path) {
        return children(path, TextPart::isMapping, "mapping");
    }

    /** Returns the texts in a list, which may be absent. */
    public List<String> items(List<String> path) {
        return children(path, TextPart::isList, "list");
    }

    private List<String> children(List<String> path, Predicate<TextPart> expected, String kind) {
        Optional<TextPart> part = find(path).filter(found -> !found.isNull());
        if (part.filter(expected.negate()).isPresent()) {
            throw problem(String.join(".", path) + " must be a " + kind + " that is written out in place");
        }
        return part.stream()
                .flatMap(found -> found.children().stream())
                .map(TextPart::key)
                .toList();
    }

    private Optional<TextPart> find(List<String> path) {
        Optional<TextPart> part = Optional.of(root);
        for (String key : path) {
            List<TextPart> matches = part.stream()
                    .flatMap(parent -> parent.children().stream())
                    .filter(child -> child.key().equals(key))
                    .toList();
            if (matches.size() > 1 && part.orElseThrow().isMapping()) {
                throw problem("\"" + key + "\" appears twice");
            }
            part = matches.stream().findFirst();
        }
        return part;
    }

    /** Sets a member to a literal such as {@code true}, and adds the mappings on the way to it. */
    public void set(List<String> path, String literal) {
        int known = path.size();
        while (find(path.subList(0, known)).isEmpty()) {
            known--;
        }
        TextPart part = at(path.subList(0, known));
        List<String> rest = path.subList(known, path.size());
        if (rest.isEmpty()) {
            become(layout().replaceValue(part, literal));
        } else if (part.isNull()) {
            become(layout().fill(at(path.subList(0, known - 1)), part, rest, literal));
        } else if (part.isMapping()) {
            become(layout().insert(part, rest, literal, known > 0));
        } else {
            throw problem(String.join(".", path.subList(0, known)) + " must be a mapping that is written out in place");
        }
    }

    /** Adds a text to a list in a JSON file, unless it is there. */
    public void addItem(List<String> path, String item) {
        if (!items(path).contains(item)) {
            if (items(path).isEmpty()) {
                set(path, "[]");
            }
            become(layout().insert(at(path), List.of(), item, true));
        }
    }

    /** Gives a member another name, in its place and with its comments. */
    public void rename(List<String> path, String name) {
        become(layout().rename(at(path), name));
    }

    /** Removes a member, or a list's item by its text. */
    public void remove(List<String> path) {
        while (find(path).isPresent()) {
            become(layout().remove(at(path.subList(0, path.size() - 1)), at(path)));
        }
    }

    private TextPart at(List<String> path) {
        return find(path).orElseThrow();
    }

    private TextLayout layout() {
        return new TextLayout(text, yaml);
    }

    private void become(String edited) {
        if (text.replace("\r\n", "").contains("\r")) {
            throw problem("a line ends in a carriage return alone");
        }
        root = parse(edited);
        text = edited;
    }

    /** Writes the file if an edit changed it, and returns whether one did. */
    public boolean save() {
        if (text.equals(originalText)) {
            return false;
        }
        for (String start : List.of("", BYTE_ORDER_MARK)) {
            if (Arrays.equals(original, (start + originalText).getBytes(StandardCharsets.UTF_8))) {
                AtomicFile.writeShared(file, (start + text).getBytes(StandardCharsets.UTF_8));
                return true;
            }
        }
        throw problem("it is not in UTF-8, as the package manager expects");
    }
}
