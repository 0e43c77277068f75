package dev.behaviorlock.npm.plan;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlainEntryPointsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'main': './a'                                                        | true [require]
            'main': 'lib'                                                        | true [require]
            'main': ''                                                           | false [require]
            'main': 'a.js', 'exports': {'.': {'import': './b.mjs'}}              | true [import]
            'exports': {'types': './x.d.ts', 'default': './a.js'}                | true [require]
            'exports': {'node': {'import': './b.mjs'}, 'default': './a.js'}      | true [require, import]
            'exports': {'default': './a.js', 'import': './b.mjs'}                | true [require]
            'exports': {'./a': './a.js'}                                         | false [require]
            'main': 'b.mjs#a'                                                    | doubt
            'main': '../other/a.js'                                              | doubt
            'main': 'lib/'                                                       | doubt
            'exports': ['./a.js']                                                | doubt
            'exports': {'import': null, 'default': './a.js'}                     | doubt
            'exports': {'module-sync': './b.mjs', 'default': './a.js'}           | doubt
            'exports': './missing.js'                                            | doubt
            """)
    void onlyAPlainManifestSparesAStartOfNode(String fields, String expected, @TempDir Path directory)
            throws IOException {
        Files.createDirectory(directory.resolve("lib"));
        for (String file : List.of("a.js", "b.mjs", "lib/index.js")) {
            Files.createFile(directory.resolve(file));
        }
        Files.writeString(directory.resolve("package.json"), "{" + fields.replace('\'', '"') + "}");
        assertEquals(
                expected,
                PlainEntryPoints.in(directory)
                        .map(plain -> plain.exist() + " " + plain.ways())
                        .orElse("doubt"));
    }
}
