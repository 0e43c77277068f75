package dev.behaviorlock.api.value;

import java.util.regex.Pattern;

/** The spelling that every id of an open set, such as that of the phases, must have. */
public record IdForm(String type, Pattern pattern) {
    public IdForm(String type, String pattern) {
        this(type, Pattern.compile(pattern));
    }

    public void require(String id) {
        if (!pattern.matcher(id).matches()) {
            throw new IllegalArgumentException("'" + id + "' is no " + type + ": expected " + pattern);
        }
    }
}
