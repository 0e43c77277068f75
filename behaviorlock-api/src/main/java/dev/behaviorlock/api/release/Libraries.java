package dev.behaviorlock.api.release;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.api.text.Resources;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Names the library behind a {@link LinkageError}. A host program's build decides the versions, and often picks older ones. */
public final class Libraries {
    private record Library(String group, String artifact, String classes, String lowest) {
        boolean isNamedIn(@Nullable Throwable error) {
            return error != null
                    && (String.valueOf(error.getMessage()).replace('/', '.').contains(classes)
                            || isNamedIn(error.getCause()));
        }

        String found() {
            InputStream build = Libraries.class
                    .getClassLoader()
                    .getResourceAsStream("META-INF/maven/" + group + "/" + artifact + "/pom.properties");
            return build == null
                    ? "an older one or none"
                    : Resources.properties(build).getProperty("version");
        }
    }

    /** scripts/test-embedding runs on these versions, and docs/sdk.md states them. */
    private static final List<Library> ALL = List.of(
            new Library("com.fasterxml.jackson.core", "jackson-core", "com.fasterxml.jackson.core.", "2.17"),
            new Library("com.fasterxml.jackson.core", "jackson-databind", "com.fasterxml.jackson.", "2.17"),
            new Library("org.apache.commons", "commons-compress", "org.apache.commons.compress.", "1.26"),
            new Library("org.apache.commons", "commons-lang3", "org.apache.commons.lang3.", "3.16"),
            new Library("org.apache.commons", "commons-csv", "org.apache.commons.csv.", "1.13"),
            new Library("org.apache.httpcomponents.core5", "httpcore5", "org.apache.hc.core5.", "5.2"),
            new Library("commons-io", "commons-io", "org.apache.commons.io.", "2.17"),
            new Library("commons-codec", "commons-codec", "org.apache.commons.codec.", "1.15"),
            new Library("org.bouncycastle", "bcpkix-jdk18on", "org.bouncycastle.", "1.78"),
            new Library("org.snakeyaml", "snakeyaml-engine", "org.snakeyaml.engine.", "2.7"));

    /** Returns the failure that names the library. An error that names none is thrown again. */
    public static BehaviorLockException tooOld(LinkageError error) {
        Library library =
                ALL.stream().filter(each -> each.isNamedIn(error)).findFirst().orElseThrow(() -> error);
        return new BehaviorLockException(
                FailureReason.OLD_LIBRARY,
                "BehaviorLock needs %s:%s %s or later, and this program has %s. Raise that version, or depend on behaviorlock-all, which has its own copy."
                        .formatted(library.group(), library.artifact(), library.lowest(), library.found()),
                error);
    }
}
