package dev.behaviorlock.api.text;

import java.io.InputStream;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Named lists of words, such as a program's fixed arguments, from a resource in the format of {@link Properties}. */
public final class WordLists {
    private final Properties lists;

    public WordLists(@Nullable InputStream resource) {
        lists = Resources.properties(resource);
    }

    /** Returns the words of these lists, one after the other. */
    public List<String> get(String... names) {
        return Stream.of(names)
                .flatMap(name -> Stream.of(
                        Objects.requireNonNull(lists.getProperty(name), name).split("\\s+")))
                .filter(word -> !word.isEmpty())
                .toList();
    }

    public SortedSet<String> names() {
        return new TreeSet<>(lists.stringPropertyNames());
    }
}
