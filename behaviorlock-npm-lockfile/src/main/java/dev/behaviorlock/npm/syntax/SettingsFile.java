package dev.behaviorlock.npm.syntax;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.common.files.EditedFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A JSON or YAML file that people maintain. A change touches only its own text, and is made within {@link #edit}. */
public final class SettingsFile {
    private static final int MAX_BYTES = 4 << 20;

    private final Path file;
    private final boolean yaml;
    private String text;
    private ParsedValue root;

    /** Reads a file, by its name as JSON or as YAML. One that does not exist is empty. */
    public SettingsFile(Path file) {
        this(file, new EditedFile(file, MAX_BYTES).read());
    }

    /** Takes a file that was read elsewhere, such as from a commit. */
    public SettingsFile(Path file, Optional<String> content) {
        this.file = file;
        this.yaml = !file.toString().endsWith(".json");
        this.text = content.orElse(yaml ? "" : "{}");
        this.root = parse(text);
    }

    public void requireEditable() {
        new EditedFile(file, MAX_BYTES).requireEditable();
    }

    /** Locks the file, reads it again, makes some changes and writes it. Returns whether they changed anything. */
    public boolean edit(Runnable changes) {
        return new EditedFile(file, MAX_BYTES).edit(present -> {
            if (present.isEmpty() && !yaml) {
                throw new BehaviorLockException(file + " does not exist. Run this in the project's directory.");
            }
            text = present.orElse("");
            root = parse(text);
            changes.run();
            return text;
        });
    }

    private ParsedValue parse(String content) {
        Document document = new Document(file.toString(), true);
        document.requireMerged(content);
        List<ParsedValue> roots =
                yaml ? YamlSyntax.parse(content, document) : List.of(JsonSyntax.parse(content, document, false));
        if (roots.size() > 1) {
            throw document.error(roots.get(1).line(), "a second YAML document begins");
        } else if (roots.isEmpty() || (yaml && roots.get(0).isAbsent())) {
            return YamlSyntax.empty(content, document);
        } else if (!roots.get(0).isMapping()) {
            throw roots.get(0).error("must be a mapping");
        }
        return roots.get(0);
    }

    public Path path() {
        return file;
    }

    public boolean has(List<String> path) {
        return find(path).isPresent();
    }

    /** Returns the text of a scalar, or nothing if there is none at this path. */
    public String scalar(List<String> path) {
        return find(path).map(ParsedValue::scalar).orElse("");
    }

    /** Returns the names in a mapping, which may be absent. */
    public List<String> keys(List<String> path) {
        return find(path).stream()
                .flatMap(part -> part.members().stream())
                .map(ParsedValue::key)
                .toList();
    }

    /** Returns the texts in a list, which may be absent. */
    public List<String> items(List<String> path) {
        return find(path).filter(part -> !part.isAbsent()).stream()
                .flatMap(part -> part.items().stream())
                .map(ParsedValue::toString)
                .toList();
    }

    /** A list's item is found by its text. */
    private Optional<ParsedValue> find(List<String> path) {
        ParsedValue part = root;
        for (String key : path) {
            boolean isList = part.isList();
            List<ParsedValue> matches = part.children().stream()
                    .filter(child -> key.equals(isList ? child.scalar() : child.key()))
                    .toList();
            if (matches.isEmpty()) {
                return Optional.empty();
            } else if (matches.size() > 1 && !isList) {
                throw matches.get(1).error("appears twice");
            }
            part = matches.get(0);
        }
        return Optional.of(part);
    }

    /** Sets a member to a literal such as {@code true}, and adds the mappings on the way to it. */
    public void set(List<String> path, String literal) {
        int known = path.size();
        while (find(path.subList(0, known)).isEmpty()) {
            known--;
        }
        ParsedValue part = at(path.subList(0, known));
        List<String> rest = path.subList(known, path.size());
        if (rest.isEmpty()) {
            become(layout().replaceValue(part, literal));
        } else if (part.isAbsent()) {
            become(layout().fill(at(path.subList(0, known - 1)), part, rest, literal));
        } else if (part.isMapping()) {
            become(layout().insert(part, rest, literal, known > 0));
        } else {
            throw part.error("must be a mapping that is written out in place");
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

    private ParsedValue at(List<String> path) {
        return find(path).orElseThrow();
    }

    private TextLayout layout() {
        return new TextLayout(text, yaml);
    }

    private void become(String edited) {
        if (text.replace("\r\n", "").contains("\r")) {
            throw root.error("has a line that ends in a carriage return alone");
        }
        root = parse(edited);
        text = edited;
    }
}
