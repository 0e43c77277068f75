package dev.behaviorlock.npm.source;

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.trace.code.Note;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Decodes the field of a {@link Note} that says what the driver was doing. Stored traces hold these spellings, so they are
 * a file format and not the report's wording. Package code can forge the field.
 */
final class TriggerField {
    private static final Map<String, NoticeKind> BY_PREFIX = Map.of(
            "load of ", NoticeKind.TRIGGER_LOAD,
            "call of ", NoticeKind.TRIGGER_CALL,
            "default export of ", NoticeKind.TRIGGER_DEFAULT_EXPORT,
            "callback of ", NoticeKind.TRIGGER_CALLBACK,
            "subcommand ", NoticeKind.TRIGGER_SUBCOMMAND,
            "command ", NoticeKind.TRIGGER_COMMAND,
            "start of the MCP server ", NoticeKind.TRIGGER_MCP_START,
            "MCP tool ", NoticeKind.TRIGGER_MCP_TOOL);

    /** A page's event may follow a task, and a timer may follow either. */
    private static final Pattern FIELD = Pattern.compile("(timer after )?(?:(\\S+) event after )?(.*)", Pattern.DOTALL);

    static Notice decode(String field) {
        Matcher parts = FIELD.matcher(field);
        var unused = parts.matches();
        Notice trigger = task(parts.group(3));
        if (parts.group(2) != null) {
            trigger = NoticeKind.TRIGGER_EVENT.of(parts.group(2), trigger);
        }
        return parts.group(1) == null ? trigger : NoticeKind.TRIGGER_TIMER.of(trigger);
    }

    private static Notice task(String field) {
        return switch (field) {
            case "call of a function" -> NoticeKind.TRIGGER_UNNAMED_CALL.of();
            case "listing of MCP tools" -> NoticeKind.TRIGGER_MCP_LISTING.of();
            default ->
                BY_PREFIX.entrySet().stream()
                        .filter(known -> field.startsWith(known.getKey()))
                        .map(known -> known.getValue()
                                .of(field.substring(known.getKey().length())))
                        .findFirst()
                        .orElseGet(() -> NoticeKind.TEXT.of(field));
        };
    }
}
