package dev.behaviorlock.npm.edit;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.common.files.EditedFile;
import dev.behaviorlock.common.text.TextFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A JSON or YAML file that people maintain. A change touches only its own text, and is made within {@link #edit}. */
public final class SettingsFile {
    private static final int MAX_BYTES = 4 << 20;

    private final Path file;
    private final boolean yaml;
    private String text;
    private TextPart root;

    /** Reads a file, by its name as JSON or as YAML. One that does not exist is empty. */
    public SettingsFile(Path file) {
        this.file = file;
        this.yaml = !file.toString().endsWith(".json");
        this.text = content().read().orElse(yaml ? "" : "{}");
        this.root = parse(text);
    }

    private EditedFile content() {
        return new EditedFile(file, MAX_BYTES);
    }

    public void requireEditable() {
        content().requireEditable();
    }

    /** Locks the file, reads it again, makes some changes and writes it. Returns whether they changed anything. */
    public boolean edit(Runnable changes) {
        return content().edit(present -> {
            if (present.isEmpty() && !yaml) {
                throw new BehaviorLockException(file + " does not exist. Run this in the project's directory.");
            }
            text = present.orElse("");
            root = parse(text);
            changes.run();
            return text;
        });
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

    public Path path() {
        return file;
    }

    public boolean has(List<String> path) {
        return find(path).isPresent();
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

    /** Adds a text to a list, unless it is there. */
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

    public void removeItem(List<String> path, String item) {
        remove(Stream.concat(path.stream(), Stream.of(item)).toList());
    }

    /** Removes a member, if it is there. */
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
}
