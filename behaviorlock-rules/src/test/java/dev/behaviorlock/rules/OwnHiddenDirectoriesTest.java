package dev.behaviorlock.rules;

import static dev.behaviorlock.rules.Samples.added;
import static dev.behaviorlock.rules.Samples.behavior;
import static dev.behaviorlock.rules.Samples.judged;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.behaviorlock.api.profile.Behavior;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OwnHiddenDirectoriesTest {
    private static Behavior write(String owner, String path) {
        return behavior("filesystem.write write " + path).toBuilder()
                .owner(owner)
                .build();
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            tool,         $WORK/node_modules/.tool/a.js,        BL401
            @tool/client, $WORK/node_modules/.tool/client/a.js, BL401
            @tool/client, $WORK/.tool/a,                        BL401
            @other/tool,  $WORK/node_modules/.tool/a.js,        BL405
            tool,         $WORK/node_modules/tool2/.tool/a.js,  BL405
            tool,         $MODULES/.tool/a.js,                  BL405
            tool,         $HOME/.tool/a,                        BL400
            tool,         /.tool/a,                             BL400
            bin,          $WORK/node_modules/.bin/git,          BL405
            @pnpm/x,      $WORK/node_modules/.pnpm/a/index.js,  BL405
            github,       $WORK/.github/CODEOWNERS,             BL405
            git,          $WORK/.git/info/attributes,           BL405
            husky,        $WORK/.husky/pre-commit,              BL404
            yarn,         $WORK/.yarn/cache/a.zip,              BL404
            """)
    void onlyItsOwnHiddenDirectoryInTheProjectIsACache(String owner, String path, String rule) {
        assertEquals(rule, judged(write(owner, path)));
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            tool,   $HOME/.tool/v1.zip, $HOME/.tool/v2.zip,  BL401
            tool,   $HOME/.tool/v1.zip, $HOME/.tool/v1.zip,  ''
            tool,   $HOME/.cache/a,     $HOME/.tool/v2.zip,  BL400
            tool,   $HOME/.other/a,     $HOME/.other/b,      BL400
            config, $HOME/.config/a,    $HOME/.config/b,     BL400
            local,  $HOME/.local/a,     $HOME/.local/lib/b,  BL400
            aws,    $HOME/.aws/a,       $HOME/.aws/config,   BL100
            cursor, $HOME/.cursor/a,    $HOME/.cursor/hooks, BL404
            """)
    void inTheHomeDirectoryTheOldVersionMustHaveUsedIt(String owner, String before, String now, String rule) {
        assertEquals(rule, added(write(owner, before), write(owner, now)));
    }
}
