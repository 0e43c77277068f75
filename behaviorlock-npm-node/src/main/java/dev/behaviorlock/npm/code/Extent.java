package dev.behaviorlock.npm.code;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which code of a version the reader lists.
 *
 * @param wide whether the unchanged functions of reached files are listed too, where they could act
 * @param places in the other version, as {@code PATH:LINE:COLUMN}. Their counterparts are listed with the changes. With an empty
 *     list no function is
 */
public record Extent(boolean wide, @Nullable List<String> places) {
    public static final Extent CHANGES = new Extent(false, null);
    public static final Extent ALL = new Extent(true, null);
}
