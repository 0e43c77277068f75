package dev.behaviorlock.npm.exercise;

import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.api.phase.ForcedArguments;
import dev.behaviorlock.api.text.Resources;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the browser persona needs in the sandbox. A run without that persona gets none of it. */
final class BrowserPage {
    /** The shapes of the page's secrets, by the ids under which {@code page-secrets.cjs} reads them. */
    static final Map<String, String> DECOYS = Map.of(
            ForcedArguments.PAGE_SECRET + "cookie", "{a40}",
            ForcedArguments.PAGE_SECRET + "storage", "{a48}",
            ForcedArguments.PAGE_SECRET + "password", "{a24}",
            ForcedArguments.PAGE_SECRET + "card", "4{d18}",
            ForcedArguments.PAGE_SECRET + "clipboard", "0x{h40}");

    /** This build of the DOM library is one file that holds its dependencies, so it is quick to place and to load. */
    private static final String DOM = "META-INF/resources/webjars/linkedom/0.18.13/worker.js";

    private static final List<String> SCRIPTS =
            List.of("page.cjs", "page-events.cjs", "page-network.cjs", "page-secrets.cjs", "page-wallet.cjs");

    static List<Input> files() {
        return Stream.concat(
                        SCRIPTS.stream().map(name -> file(name, BrowserPage.class.getResourceAsStream(name))),
                        Stream.of(file(
                                "linkedom.mjs",
                                BrowserPage.class.getClassLoader().getResourceAsStream(DOM))))
                .toList();
    }

    private static Input file(String name, @Nullable InputStream content) {
        return Input.file(
                ExerciseDriver.DIRECTORY + name, Resources.text(content).getBytes(StandardCharsets.UTF_8), 0444);
    }
}
