package dev.behaviorlock.common.json;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.text.Printable;

/** A document is not the JSON that was expected. The message names the document, the line and the field. */
public final class JsonException extends BehaviorLockException {
    private static final long serialVersionUID = 1L;

    JsonException(String source, int line, String problem) {
        super(Printable.line(source + (line > 0 ? ", line " + line : "") + ": " + problem));
    }
}
