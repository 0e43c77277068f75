package dev.behaviorlock.npm.code;

import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.api.text.Resources;
import dev.behaviorlock.common.json.Json;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The scripts that read a package's code, with their parser and transformer. The versions are those of the jars in the build. */
public final class ReaderScripts {
    private static final String PARSER = "META-INF/resources/webjars/babel__parser/7.29.8/lib/index.js";
    private static final String TRANSFORMER = "META-INF/resources/_static/sucrase/3.35.1/dist/";
    private static final Pattern OWN_MODULE = Pattern.compile("require\\('(\\.[\\w./-]+)'\\)");

    /** The driver uses these too. */
    private static final List<String> SHARED = List.of("dialects", "edits", "ranges", "syntax");

    private static final List<String> OTHERS = List.of("""
            additions addresses capabilities code-diff comparison constants copy effects encodings entry-points fingerprints focus groups
            listing matching model origins outline package-files questions reach registration related rewrite secrets
            sites skeleton sources triggers walk workplan""".split("\\s"));

    private ReaderScripts() {}

    /** A cached listing needs only our own scripts' digest, so the libraries are read when a sandbox needs them. */
    private static final class Libraries {
        static final byte[] BABEL = library(PARSER).getBytes(StandardCharsets.UTF_8);
        static final byte[] SUCRASE = Json.writeLine(withRequired("index.js", new TreeMap<>()));

        /** A jar's directories cannot be listed everywhere, so the files are found by following what each requires. */
        private static Map<String, String> withRequired(String file, Map<String, String> texts) {
            if (!texts.containsKey(file)) {
                String text = library(TRANSFORMER + file);
                texts.put(file, text);
                OWN_MODULE.matcher(text).results().forEach(required -> {
                    String path = URI.create(file).resolve(required.group(1)).getPath();
                    Stream.of(path + ".js", path + "/index.js")
                            .filter(each ->
                                    ReaderScripts.class.getClassLoader().getResource(TRANSFORMER + each) != null)
                            .findFirst()
                            .ifPresent(found -> withRequired(found, texts));
                });
            }
            return texts;
        }

        private static String library(String name) {
            return Resources.text(ReaderScripts.class.getClassLoader().getResourceAsStream(name));
        }
    }

    /** Returns all that decides what the scripts make of a package. */
    static Stream<String> identity() {
        return Stream.concat(
                Stream.of(PARSER, TRANSFORMER),
                Stream.concat(SHARED.stream(), OTHERS.stream()).map(ReaderScripts::text));
    }

    static List<Input> all(String directory) {
        return files(directory, Stream.concat(SHARED.stream(), OTHERS.stream()));
    }

    /** Returns the part that the driver needs, in a directory of the sandbox. */
    public static List<Input> shared(String directory) {
        return files(directory, SHARED.stream());
    }

    private static List<Input> files(String directory, Stream<String> names) {
        return Stream.concat(
                        names.map(name -> Input.file(
                                directory + name + ".cjs", text(name).getBytes(StandardCharsets.UTF_8), 0444)),
                        Stream.of(
                                Input.file(directory + "babel-parser.cjs", Libraries.BABEL, 0444),
                                Input.file(directory + "sucrase.json", Libraries.SUCRASE, 0444)))
                .toList();
    }

    private static String text(String name) {
        return Resources.text(ReaderScripts.class.getResourceAsStream(name + ".cjs"));
    }
}
