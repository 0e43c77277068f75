package dev.behaviorlock.npm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** BehaviorLock inside a plugin, whose classes the thread's own loader does not see. */
class PluginTest {
    private static List<String> backends(ClassLoader library, ClassLoader ofThread)
            throws ReflectiveOperationException {
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(ofThread);
        try {
            Method installed = Class.forName("dev.behaviorlock.engine.run.Backends", true, library)
                    .getDeclaredMethod("installed");
            installed.setAccessible(true);
            return ((List<?>) installed.invoke(null))
                    .stream()
                            .map(runner -> runner.getClass().getSimpleName())
                            .sorted()
                            .toList();
        } finally {
            Thread.currentThread().setContextClassLoader(before);
        }
    }

    @Test
    void findsEachBackendOnceWhateverTheThreadsLoaderHolds() throws Exception {
        List<URL> classPath = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            classPath.add(Path.of(entry).toUri().toURL());
        }
        ClassLoader withOwnCopy = PluginTest.class.getClassLoader();
        List<String> all = backends(withOwnCopy, withOwnCopy);
        assertTrue(all.contains("BubblewrapRunner"), all::toString);
        try (URLClassLoader plugin =
                        new URLClassLoader(classPath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
                URLClassLoader child = new URLClassLoader(new URL[0], plugin)) {
            for (ClassLoader ofThread : Arrays.asList(ClassLoader.getPlatformClassLoader(), withOwnCopy, child, null)) {
                assertEquals(all, backends(plugin, ofThread));
            }
        }
    }
}
