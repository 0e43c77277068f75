package dev.behaviorlock.npm.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ManifestTest {
    private static final Set<String> FILES = Set.of("binding.gyp", "cli.js", "bin/one", "bin/deep/two", "bin/.hidden");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {}                                                  | {install=node-gyp rebuild}
            {'gypfile':false}                                   | {install=node-gyp rebuild}
            {'scripts':{'postinstall':'b','install':''}}        | {install=node-gyp rebuild, postinstall=b}
            {'scripts':{'postinstall':'b','preinstall':'a'}}    | {preinstall=a, postinstall=b}
            {'scripts':{'install':'a','install':'b','test':'c'}} | {install=b}
            {'scripts':{'install':['a']}}                       | {install=node-gyp rebuild}
            """)
    void findsInstallScripts(String json, String expected) throws IOException {
        assertEquals(expected, manifest(json).installScripts().toString());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'name':'@s/tool','bin':'./cli.js'}                 | {tool=cli.js}
            {'bin':['bin/one']}                                 | {one=bin/one}
            {'bin':{'../../node':'../../cli.js','..':'a','b':1}} | {node=cli.js}
            {'directories':{'bin':'./bin/'}}                    | {one=bin/one, two=bin/deep/two}
            {'bin':{'a':'cli.js'},'directories':{'bin':'bin'}}  | {a=cli.js}
            """)
    void confinesCommands(String json, String expected) throws IOException {
        assertEquals(expected, manifest(json).bins().toString());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "*", "^1.2.3 || >=2 <3", "latest", "npm:other@^1", "npm:@s/other", "NPM:other"})
    void knowsRegistrySpecifiers(String specifier) {
        assertTrue(Specifiers.isRegistry(specifier));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "user/repo#main",
                "github:a/b",
                "git@h.invalid:a.git",
                "https://h.invalid/a",
                "file:a",
                "..",
                "a.tgz",
                "A.TAR.GZ",
                "npm:a@user/repo",
                "npm:a.tgz",
                "npm:",
                "workspace:*"
            })
    void takesAllOthersAsExternal(String specifier) throws IOException {
        assertFalse(Specifiers.isRegistry(specifier));
        assertEquals(
                Map.of("a", specifier),
                manifest("{'optionalDependencies':{'a':'" + specifier + "'}}").externalSources());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {}                                          | {'scripts':{'postinstall':'x'}}                 | [scripts.postinstall]
            {'scripts':{'install':'x'}}                 | {}                                              | [scripts.install]
            {'scripts':{'install':'node-gyp rebuild'}}  | {'scripts':{'install':'x'}}                     | [scripts.install]
            {}                                          | {'bin':{'node':'cli.js'}}                       | [bin]
            {'bin':{'node':'cli.js'}}                   | {'directories':{'bin':'bin'}}                   | [bin]
            {'dependencies':{'a':'1'}}                  | {}                                              | [dependencies]
            {'dependencies':{'a':'1'}}                  | {'dependencies':{'a':'user/repo'}}              | [dependencies]
            {'scripts':{'install':'node-gyp rebuild'}}  | {}                                              | []
            {'scripts':{'install':'x y'}}               | {'scripts':{'install':'./node_modules/.bin/x y'}} | []
            {'scripts':{'postinstall':['x']}}           | {}                                              | [scripts.postinstall]
            {'scripts':{'preinstall':'x','install':'node-gyp rebuild'}} | {'scripts':{'preinstall':'x'}}  | [scripts.install]
            {'hasInstallScript':true}                   | {'scripts':{'install':'x'}}                     | []
            {'bin':{'t':'cli.js'}}                      | {'name':'t','bin':'./cli.js'}                   | []
            {}                                          | {'bin':{'t':'not-shipped.js'}}                  | []
            {}                                          | {'directories':{'bin':'bin'}}                   | []
            {'bin':{'old':'bin/old'}}                   | {'directories':{'bin':'bin'}}                   | []
            {'dependencies':{'a':'github:u/r','b':'*'}} | {'dependencies':{'a':'u/r','b':''}}             | []
            {'dependencies':{'a':'1'},'optionalDependencies':{'a':'1'}} | {'optionalDependencies':{'a':'1'}} | []
            {'dependencies':{'a':'*'},'bundleDependencies':['a']} | {'bundledDependencies':['a']}         | []
            """)
    void tellsDisagreementFromWhatPublishingRewrites(String registry, String tarball, String expected)
            throws IOException {
        Manifest listed = new Manifest(manifest(registry).fields());
        assertEquals(
                expected,
                Disagreements.between(listed, manifest(tarball)).keySet().toString());
    }

    @Test
    void comparesIdentityLoosely() throws IOException {
        assertEquals(
                Map.of(), Disagreements.ofIdentity("a", "1.0.0-rc1", manifest("{'name':'a','version':'v1.0.0rc1+b'}")));
        assertEquals(
                Map.of("name", "listed as 'a', in the tarball 'b'"),
                Disagreements.ofIdentity("a", "1.0.0", manifest("{'name':'b','version':'1.0.0'}")));
    }

    private static Manifest manifest(String json) throws IOException {
        return new Manifest(NpmJson.parse(json.replace('\'', '"').getBytes(UTF_8), "package.json"), FILES, false);
    }
}
