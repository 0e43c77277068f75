package dev.behaviorlock.npm.config;

import static dev.behaviorlock.npm.testing.Failures.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.npm.manifest.NpmJson;
import dev.behaviorlock.npm.tarball.DownloadCache;
import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.npm.testing.RealNpm;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NpmConfigTest {
    private static final String PRIVATE = "registry=https://r.invalid/npm/\n//r.invalid/npm/:_authToken=decoy\n";

    @TempDir
    Path home;

    @Test
    void findsNpmsOwnDefault() throws Exception {
        NpmConfig config = NpmConfig.load(Map.of("PATH", System.getenv("PATH")), home, null);
        String expected = RealNpm.run(home, home, "config", "get", "registry").strip();
        assertEquals(expected, config.registry("a").toString());
    }

    @Test
    void readsTheSyntaxAsNpmDoes() throws Exception {
        String npmrc =
                "\uFEFF; a comment\r\n@a:registry = https://a.invalid/x ; why\r\n  @b:registry=\"https://b.invalid/y/\"\r"
                        + "@c:registry='https://c.invalid'\n@d:registry=https://old.invalid/\n@d:registry=https://d.invalid${HOME}\n"
                        + "@e:registry=https://e.invalid/${UNSET?}z#w\n# @a:registry=https://no.invalid/\n[section]\n@a:registry=https://no.invalid/\n";
        NpmConfig config = config(npmrc, Map.of("HOME", home.toString()));
        Map<String, Object> expected = NpmJson.parse(
                RealNpm.run(home, home, "config", "list", "--json").getBytes(UTF_8), "output");
        for (String scope : new String[] {"@a", "@b", "@c", "@d", "@e"}) {
            assertEquals(
                    NpmJson.string(expected.get(scope + ":registry")).replaceFirst("/?$", "/"),
                    config.registry(scope + "/x").toString());
        }
    }

    @Test
    void readsWhatPowerShellWrites() throws IOException {
        Files.writeString(home.resolve(".npmrc"), PRIVATE, UTF_16);
        assertEquals(
                URI.create("https://r.invalid/npm/"),
                NpmConfig.load(Map.of(), home, null).registry("a"));
    }

    @Test
    void strongerLayersWin() throws IOException {
        Files.writeString(
                Files.createDirectories(home.resolve("prefix/etc")).resolve("npmrc"),
                "@g:registry=https://global.invalid\n@u:registry=https://global.invalid");
        NpmConfig config = config(
                        "prefix=~/prefix\n@u:registry=https://user.invalid\n@p:registry=https://user.invalid",
                        Map.of("NPM_CONFIG_REGISTRY", "https://variable.invalid"))
                .withProject("@p:registry=https://project.invalid\nregistry=https://project.invalid".getBytes(UTF_8));
        assertEquals("global.invalid", config.registry("@g/a").getHost());
        assertEquals("user.invalid", config.registry("@u/a").getHost());
        assertEquals("project.invalid", config.registry("@p/a").getHost());
        assertEquals("variable.invalid", config.registry("@other/a").getHost());
    }

    @Test
    void aLoginThatNamesNoRegistryGoesToTheMainOneAlone() throws IOException {
        NpmConfig config =
                config("registry=https://r.invalid/npm/\n@b:registry=https://b.invalid/\n_authToken=decoy", Map.of());
        assertEquals(Optional.of("Bearer decoy"), config.authorization("@a/a", URI.create("https://r.invalid/npm/a")));
        assertEquals(Optional.empty(), config.authorization("a", URI.create("https://r.invalid/other/a")));
        assertEquals(Optional.empty(), config.authorization("@b/a", URI.create("https://b.invalid/a")));
    }

    @Test
    void takesHostsWithAnUnderscore() throws IOException {
        NpmConfig config = config(
                "registry=http://user:p%40ss@NPM_mirror.invalid:4873/x\nproxy=my_proxy.invalid:3128\nnoproxy=near_by.invalid",
                Map.of());
        URI registry = config.registry("a");
        assertEquals("http://npm_mirror.invalid:4873/x/", registry.toString());
        assertEquals(Optional.of(NpmConfig.basic("user:p@ss")), config.authorization("a", registry.resolve("a")));
        assertEquals(Optional.empty(), config.authorization("a", URI.create("http://npm_mirror.invalid:4874/x/a")));
        assertEquals(
                "my_proxy.invalid:3128",
                Addresses.authority(config.proxy(registry).orElseThrow()));
        assertEquals(Optional.empty(), config.proxy(URI.create("http://near_by.invalid/")));
    }

    @Test
    void knowsNpmsDefaultBesideAConfiguredRegistry() throws Exception {
        String standard = RealNpm.run(home, home, "config", "get", "registry").strip();
        assertTrue(config(PRIVATE, Map.of("PATH", System.getenv("PATH"))).isRegistryAddress("a", standard + "a"));
    }

    @Test
    void keepsNpmsAnswerUntilNpmIsReplaced() throws IOException {
        FixturePackage.named("npm", "1.0.0")
                .executable(
                        "bin/npm",
                        "#!/bin/sh\necho \"asked$npm_config_registry\" >> \"$HOME/log\"\necho https://own.invalid/\n")
                .file("bin/npm-cli.js", "")
                .writeDirectory(home);
        Map<String, String> environment =
                Map.of("PATH", home + "/bin", "HOME", home.toString(), "npm_config_registry", "https://r.invalid/");
        DownloadCache cache = new DownloadCache(home.resolve("cache/downloads"));
        for (String log : List.of("asked\n", "asked\n", "asked\nasked\n")) {
            if (log.lines().count() > 1) {
                Files.writeString(home.resolve("package.json"), "{}");
            }
            assertTrue(NpmConfig.load(environment, home, cache).isRegistryAddress("a", "https://own.invalid/a"));
            assertEquals(log, Files.readString(home.resolve("log")));
        }
        assertEquals(2, cache.path("npm-defaults-1", "").toFile().list().length);
    }

    @Test
    void asksAShimOnce() throws IOException {
        FixturePackage.named("shim", "1.0.0")
                .executable("shims/npm", "#!/bin/sh\necho asked >> \"$HOME/log\"\necho https://shim.invalid/\n")
                .writeDirectory(home);
        NpmConfig config = config("", Map.of("PATH", home + "/shims", "HOME", home.toString()));
        assertEquals("shim.invalid", config.registry("a").getHost());
        assertEquals(
                "shim.invalid", config.withProject(new byte[0]).registry("b").getHost());
        assertEquals("asked\n", Files.readString(home.resolve("log")));
    }

    @Test
    void startsNoCommandThatAProjectsDependencyProvides() throws IOException {
        String planted = "#!/bin/sh\necho https://planted.invalid/\n";
        FixturePackage.named("project", "1.0.0")
                .executable("node_modules/.bin/npm", planted)
                .executable("node_modules/.bin/node", planted)
                .executable("shims/npm", "#!/bin/sh\nnode\n")
                .executable("shims/node", "#!/bin/sh\necho https://shim.invalid/\n")
                .writeDirectory(home);
        String path = home + "/node_modules/.bin:" + home + "/shims";
        NpmConfig config = config("", Map.of("PATH", path, "HOME", home.toString()));
        assertEquals("shim.invalid", config.registry("a").getHost());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "http://r.invalid/npm/a", "https://r.invalid:8443/npm/a", "https://r.invalid/other/a",
                        "https://r.invalid/npm-other/a",
                "https://r.invalid/npm/../a", "https://r.invalid/npm/%2e%2e/a", "https://r.invalid/npm/..%2fa",
                        "https://r.invalid/npm/%252e%252e/a",
                "https://r.invalid.other.invalid/npm/a", "https://r.invalid@other.invalid/npm/a"
            })
    void keepsATokenToItsRegistry(String address) throws IOException {
        NpmConfig config = config(PRIVATE + "//other.invalid/:_authToken=second", Map.of());
        assertEquals(Optional.of("Bearer decoy"), config.authorization("a", URI.create("https://R.invalid:443/npm/a")));
        assertTrue(config.isRegistryAddress("a", "https://r.invalid/npm/a"));
        assertEquals(Optional.empty(), config.authorization("a", URI.create(address)));
        assertFalse(config.isRegistryAddress("a", address));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "registry=https://r.invalid\n//r.invalid/:_auth=dXNlcjpwYXNz",
                "registry=https://r.invalid\n//r.invalid/:_auth=${LOGIN}",
                "registry=https://r.invalid\n//r.invalid:username=user\n//r.invalid:_password=\"cGFzcw==\"",
                "registry=https://r.invalid\n_auth=dXNlcjpwYXNz",
                "registry=https://r.invalid\nusername=user\n_password=cGFzcw==",
                "registry=https://r.invalid\n_auth=b3RoZXI=\n//r.invalid/:_auth=dXNlcjpwYXNz",
                "registry=https://user:pass@r.invalid"
            })
    void readsEachFormOfBasicLogin(String npmrc) throws IOException {
        NpmConfig config = config(npmrc, Map.of("LOGIN", "dXNlcjpwYXNz"));
        assertEquals(Optional.of("Basic dXNlcjpwYXNz"), config.authorization("a", URI.create("https://r.invalid/a")));
        assertEquals("https://r.invalid/", config.registry("a").toString());
    }

    @Test
    void choosesTheProxy() throws IOException {
        NpmConfig config = config("", Map.of("HTTPS_PROXY", "p.invalid:3128", "NO_PROXY", "localhost, .inner.invalid"));
        assertEquals(
                Optional.of(URI.create("http://p.invalid:3128")), config.proxy(URI.create("https://winner.invalid/")));
        assertEquals(Optional.empty(), config.proxy(URI.create("https://r.inner.invalid/")));
    }

    @Test
    void usesTheVariableProxyForPlainHttpAndRefusesAProxyBehindTls() throws IOException {
        NpmConfig config = config("", Map.of("PROXY", "p.invalid:3128"));
        assertEquals(Optional.of(URI.create("http://p.invalid:3128")), config.proxy(URI.create("http://r.invalid/")));
        assertEquals(Optional.empty(), config.proxy(URI.create("https://r.invalid/")));
        assertRefused(
                () -> config("proxy=https://p.invalid", Map.of()).proxy(URI.create("https://r.invalid/")),
                "http://",
                "https-proxy");
    }

    @Test
    void theDefaultScopesRegistryHasEveryNameWithoutItsOwn() throws IOException {
        String npmrc = PRIVATE + "@corp:registry=https://corp.invalid\n@own:registry=https://own.invalid\n";
        String registries = config(npmrc, Map.of()).registries();
        NpmConfig config = config(npmrc + "scope=corp", Map.of());
        assertEquals("corp.invalid", config.registry("a").getHost());
        assertEquals("corp.invalid", config.registry("@other/a").getHost());
        assertEquals("own.invalid", config.registry("@own/a").getHost());
        assertNotEquals(registries, config.registries());
    }

    @Test
    void explainsBadSettingsWithoutQuotingThem() {
        assertRefused(() -> config("", Map.of()).registry("a"), "npm is not on the PATH");
        assertRefused(() -> config("registry=${MIRROR}", Map.of()).registry("a"), "MIRROR", "not set");
        assertFalse(assertRefused(
                        () -> config("registry=user:decoy@r.invalid", Map.of()).registry("a"), "'registry'")
                .contains("decoy"));
        assertFalse(assertRefused(
                        () -> config(PRIVATE.replace("decoy", "${T}"), Map.of("T", "decoy\r\nX: y"))
                                .authorization("a", URI.create("https://r.invalid/npm/a")),
                        "_authToken")
                .contains("decoy"));
    }

    private NpmConfig config(String npmrc, Map<String, String> environment) throws IOException {
        Files.writeString(home.resolve(".npmrc"), npmrc);
        return NpmConfig.load(environment, home, null);
    }
}
