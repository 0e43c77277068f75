package dev.behaviorlock.npm.edit;

import dev.behaviorlock.common.files.EditedFile;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes members as the rest of a document is written: its line ends, indentation, spacing and quotes. */
final class TextLayout {
    private static final Pattern FIRST_INDENT = Pattern.compile("(?m)^([ \\t]+)[^\\s#]");
    private static final Pattern PLAIN_YAML = Pattern.compile("(?i)(?!true$|false$|null$)[a-z][\\w.@/+-]*");

    private final String text;
    private final boolean yaml;
    private final String lineEnd;
    private final String step;
    private final String space;

    TextLayout(String text, boolean yaml) {
        this.text = text;
        this.yaml = yaml;
        this.lineEnd = EditedFile.lineEnd(text);
        Matcher indent = FIRST_INDENT.matcher(text);
        this.step = indent.find() ? indent.group(1) : "  ";
        this.space = !yaml && text.contains("\":") && !text.contains("\": ") ? "" : " ";
    }

    /** Quotes a package's name or a setting's, neither of which has a character that needs an escape. */
    String key(String name) {
        if (yaml && PLAIN_YAML.matcher(name).matches()) {
            return name;
        }
        String quote = !yaml || (text.contains("\"") && !text.contains("'")) ? "\"" : "'";
        return quote + name + quote;
    }

    /** Returns the document with a value at a path below a collection. With no path, the value is a list's item. */
    String insert(TextPart parent, List<String> path, String value, boolean sort) {
        List<TextPart> siblings = parent.children();
        int index = sort ? sortedIndex(siblings, path.isEmpty() ? value : path.get(0)) : siblings.size();
        if (parent.isIndented()) {
            String indent = siblings.isEmpty() ? "" : indentAt(siblings.get(0).start());
            int at = siblings.isEmpty()
                    ? text.length()
                    : index == 0
                            ? aboveComments(siblings.get(0).start())
                            : afterLine(siblings.get(index - 1).end());
            boolean unended = at > 0 && text.charAt(at - 1) != '\n';
            String line = path.isEmpty() ? indent + "- " + key(value) : indented(indent, path, value);
            return splice(at, at, (unended ? lineEnd : "") + line + lineEnd);
        }
        if (yaml && parent.isList() && siblings.isEmpty() && lineStart(parent.start()) == parent.start()) {
            return fill(parent, "- " + key(value));
        }
        boolean ownLines = siblings.isEmpty()
                ? !yaml && text.strip().contains("\n")
                : lineStart(siblings.get(0).start()) > parent.valueStart();
        String outer = indentAt(parent.valueStart());
        String indent =
                siblings.isEmpty() ? outer + step : indentAt(siblings.get(0).start());
        String member = path.isEmpty() ? key(value) : braced(ownLines ? indent : null, path, value);
        String gap = ownLines ? lineEnd + indent : space;
        if (siblings.isEmpty()) {
            int opened = text.indexOf(parent.isList() ? '[' : '{', parent.valueStart()) + 1;
            return splice(opened, parent.end() - 1, ownLines ? gap + member + lineEnd + outer : member);
        }
        if (index < siblings.size()) {
            int at = siblings.get(index).start();
            return splice(at, at, member + "," + gap);
        }
        int at = siblings.get(index - 1).end();
        return splice(at, at, "," + gap + member);
    }

    /** Returns the document in which a member without a value has become a mapping. */
    String fill(TextPart parent, TextPart empty, List<String> path, String value) {
        if (!parent.isIndented()) {
            return replaceValue(empty, "{" + braced(null, path, value) + "}");
        }
        return fill(empty, indented(indentAt(empty.start()) + step, path, value).stripLeading());
    }

    /** Moves a member's value, which is empty, to indented lines below it. */
    private String fill(TextPart empty, String lines) {
        int at = afterLine(empty.end());
        return text.substring(0, empty.valueStart()).stripTrailing()
                + text.substring(empty.end(), at).stripTrailing()
                + lineEnd
                + indentAt(empty.start())
                + step
                + lines
                + lineEnd
                + text.substring(at);
    }

    String replaceValue(TextPart part, String value) {
        return splice(part.valueStart(), part.end(), part.valueStart() == part.end() ? " " + value : value);
    }

    String rename(TextPart part, String name) {
        char quote = text.charAt(part.start());
        return splice(part.start(), part.keyEnd(), quote == '"' || quote == '\'' ? quote + name + quote : key(name));
    }

    String remove(TextPart parent, TextPart part) {
        if (parent.isIndented()) {
            return splice(lineStart(part.start()), afterLine(part.end()), "");
        }
        List<TextPart> siblings = parent.children();
        int index = siblings.indexOf(part);
        if (index + 1 < siblings.size()) {
            return splice(part.start(), siblings.get(index + 1).start(), "");
        }
        return index > 0
                ? splice(siblings.get(index - 1).end(), part.end(), "")
                : splice(parent.valueStart(), parent.end(), parent.isList() ? "[]" : "{}");
    }

    /** Members that are in order stay so. Otherwise the new one goes last. */
    private static int sortedIndex(List<TextPart> siblings, String key) {
        List<String> keys = siblings.stream().map(TextPart::key).toList();
        return keys.equals(keys.stream().sorted().toList())
                ? (int) keys.stream().filter(other -> other.compareTo(key) < 0).count()
                : keys.size();
    }

    private String indented(String indent, List<String> path, String value) {
        return indent + key(path.get(0)) + ":"
                + (path.size() == 1
                        ? " " + value
                        : lineEnd + indented(indent + step, path.subList(1, path.size()), value));
    }

    /** @param indent null to stay on one line */
    private String braced(@Nullable String indent, List<String> path, String value) {
        String start = key(path.get(0)) + ":" + space;
        List<String> rest = path.subList(1, path.size());
        if (rest.isEmpty()) {
            return start + value;
        }
        return indent == null
                ? start + "{" + braced(null, rest, value) + "}"
                : start + "{" + lineEnd + indent + step + braced(indent + step, rest, value) + lineEnd + indent + "}";
    }

    private int lineStart(int offset) {
        return text.lastIndexOf('\n', offset - 1) + 1;
    }

    /** A YAML scalar of several lines ends with its line end. */
    private int afterLine(int offset) {
        int end = text.indexOf('\n', offset - 1);
        return end < 0 ? text.length() : end + 1;
    }

    private int aboveComments(int offset) {
        int at = lineStart(offset);
        while (at > 0 && text.substring(lineStart(at - 1), at).strip().startsWith("#")) {
            at = lineStart(at - 1);
        }
        return at;
    }

    private String indentAt(int offset) {
        String line = text.substring(lineStart(offset), offset);
        return line.substring(0, line.length() - line.stripLeading().length());
    }

    private String splice(int from, int to, String replacement) {
        return text.substring(0, from) + replacement + text.substring(to);
    }
}
