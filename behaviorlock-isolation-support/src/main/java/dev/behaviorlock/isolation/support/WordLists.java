package dev.behaviorlock.isolation.support;

import dev.behaviorlock.common.files.Resources;
import java.io.InputStream;
import java.io.StringReader;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** Named lists of words, such as a program's fixed arguments, from a resource in the format of {@link Properties}. */
public final class WordLists {
    private final Properties lists = new Properties();

    public WordLists(@Nullable InputStream resource) {
        Uncheck.run(() -> lists.load(new StringReader(Resources.text(resource))));
    }

    /** Returns the words of these lists, one after the other. */
    public List<String> get(String... names) {
        return Stream.of(names)
                .flatMap(name -> ProcessStatus.split(Objects.requireNonNull(lists.getProperty(name), name)).stream())
                .toList();
    }

    SortedSet<String> names() {
        return new TreeSet<>(lists.stringPropertyNames());
    }
}
