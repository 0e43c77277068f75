package dev.behaviorlock.npm.syntax;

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
    String insert(ParsedValue parent, List<String> path, String value, boolean sort) {
        List<ParsedValue> siblings = parent.children();
        int index = sort ? sortedIndex(parent, path.isEmpty() ? value : path.get(0)) : siblings.size();
        if (parent.isIndented()) {
            String indent = siblings.isEmpty() ? "" : indentAt(begin(siblings.get(0)));
            int at = siblings.isEmpty()
                    ? text.length()
                    : index == 0
                            ? aboveComments(begin(siblings.get(0)))
                            : afterLine(siblings.get(index - 1).end());
            boolean unended = at > 0 && text.charAt(at - 1) != '\n';
            String line = path.isEmpty() ? indent + "- " + key(value) : indented(indent, path, value);
            return splice(at, at, (unended ? lineEnd : "") + line + lineEnd);
        }
        if (yaml && parent.isList() && siblings.isEmpty() && lineStart(begin(parent)) == begin(parent)) {
            return fill(parent, "- " + key(value));
        }
        boolean ownLines = siblings.isEmpty()
                ? !yaml && text.strip().contains("\n")
                : lineStart(begin(siblings.get(0))) > parent.start();
        String outer = indentAt(parent.start());
        String indent = siblings.isEmpty() ? outer + step : indentAt(begin(siblings.get(0)));
        String member = path.isEmpty() ? key(value) : braced(ownLines ? indent : null, path, value);
        String gap = ownLines ? lineEnd + indent : space;
        if (siblings.isEmpty()) {
            int opened = text.indexOf(parent.isList() ? '[' : '{', parent.start()) + 1;
            return splice(opened, parent.end() - 1, ownLines ? gap + member + lineEnd + outer : member);
        }
        if (index < siblings.size()) {
            int at = begin(siblings.get(index));
            return splice(at, at, member + "," + gap);
        }
        int at = siblings.get(index - 1).end();
        return splice(at, at, "," + gap + member);
    }

    /** Returns the document in which a member without a value has become a mapping. */
    String fill(ParsedValue parent, ParsedValue empty, List<String> path, String value) {
        if (!parent.isIndented()) {
            return replaceValue(empty, "{" + braced(null, path, value) + "}");
        }
        return fill(empty, indented(indentAt(begin(empty)) + step, path, value).stripLeading());
    }

    /** Moves a member's value, which is empty, to indented lines below it. */
    private String fill(ParsedValue empty, String lines) {
        int at = afterLine(empty.end());
        return text.substring(0, empty.start()).stripTrailing()
                + text.substring(empty.end(), at).stripTrailing()
                + lineEnd
                + indentAt(begin(empty))
                + step
                + lines
                + lineEnd
                + text.substring(at);
    }

    String replaceValue(ParsedValue part, String value) {
        return splice(part.start(), part.end(), part.start() == part.end() ? " " + value : value);
    }

    String rename(ParsedValue part, String name) {
        char quote = text.charAt(begin(part));
        return splice(
                begin(part), part.label().end(), quote == '"' || quote == '\'' ? quote + name + quote : key(name));
    }

    String remove(ParsedValue parent, ParsedValue part) {
        if (parent.isIndented()) {
            return splice(lineStart(begin(part)), afterLine(part.end()), "");
        }
        List<ParsedValue> siblings = parent.children();
        int index = siblings.indexOf(part);
        if (index + 1 < siblings.size()) {
            return splice(begin(part), begin(siblings.get(index + 1)), "");
        }
        return index > 0
                ? splice(siblings.get(index - 1).end(), part.end(), "")
                : splice(parent.start(), parent.end(), parent.isList() ? "[]" : "{}");
    }

    /** Members that are in order stay so. Otherwise the new one goes last. */
    private static int sortedIndex(ParsedValue parent, String key) {
        List<String> keys = parent.children().stream()
                .map(parent.isList() ? ParsedValue::toString : ParsedValue::key)
                .toList();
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

    /** Returns where a member's key or a list's item begins. */
    private static int begin(ParsedValue value) {
        return value.label().start();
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
