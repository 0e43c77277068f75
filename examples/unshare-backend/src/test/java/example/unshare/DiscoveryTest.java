package example.unshare;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.behaviorlock.api.isolation.IsolatedRunner;
import java.lang.module.Configuration;
import java.lang.module.ModuleFinder;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;
import java.util.Set;
import org.junit.jupiter.api.Test;

class DiscoveryTest {
    @Test
    void isFoundOnTheClassPath() {
        assertEquals(
                List.of("unshare"),
                ServiceLoader.load(IsolatedRunner.class).stream()
                        .map(provider -> provider.get().id())
                        .toList());
    }

    @Test
    void isFoundOnTheModulePath() throws Exception {
        ModuleFinder path = ModuleFinder.of(home(UnshareRunner.class), home(IsolatedRunner.class));
        Configuration modules =
                ModuleLayer.boot().configuration().resolve(path, ModuleFinder.of(), Set.of("example.unshare"));
        ModuleLayer layer =
                ModuleLayer.boot().defineModulesWithOneLoader(modules, ClassLoader.getPlatformClassLoader());
        Class<?> service = layer.findLoader("example.unshare").loadClass(IsolatedRunner.class.getName());

        Object found = ServiceLoader.load(layer, service).findFirst().orElseThrow();

        assertEquals("example.unshare", found.getClass().getModule().getName());
        assertEquals("unshare", service.getMethod("id").invoke(found));
    }

    private static Path home(Class<?> type) throws URISyntaxException {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }
}
