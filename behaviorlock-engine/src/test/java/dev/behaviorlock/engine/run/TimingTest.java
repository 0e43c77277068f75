package dev.behaviorlock.engine.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.engine.cache.ObservationCache;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a script shows must not depend on how slow the tracer is. */
class TimingTest {
    private static final Engine ENGINE =
            new Engine(Policy.builder().phases(List.of(Phase.LIFECYCLE)).build());

    @TempDir
    Path directory;

    private List<String> targets(String source) {
        Observed observed =
                ENGINE.observe(new NodeWorkload(source), null, new ObservationCache(directory, false), sentence -> {});
        assertEquals(
                Optional.of(0),
                observed.result().steps().get(0).exitCode(),
                new String(observed.result().stderr(), UTF_8));
        return observed.stored().profile().behaviors().stream()
                .map(Behavior::target)
                .toList();
    }

    @Test
    void aChildThatIsALittleLateIsNotKilled() {
        assertTrue(targets("""
                const children = require('child_process'), {promisify} = require('util');
                const options = Object.freeze({timeout: 1000});
                const exit = child => new Promise((done, fail) => child.on('exit', code => code === 0 ? done() : fail(code)));
                Promise.all([
                    promisify(children.exec)('sleep 1.2', options),
                    promisify(children.execFile)('sleep', ['1.2'], options),
                    exit(children.spawn('sleep', ['1.2'], options)),
                    import('node:child_process').then(({exec}) => exit(exec('sleep 1.2', options))),
                ]).then(() => {
                    children.execSync('sleep 1.2', options);
                    require('fs').existsSync('/opt/in-time');
                });
                """).contains("/opt/in-time"));
    }

    @Test
    void aChildThatHangsStillTimesOutAndIsLengthenedOnce() {
        assertTrue(targets("""
                const children = require('child_process'), assert = require('assert');
                assert.throws(() => children.execFileSync('sleep', ['60'], {timeout: 50}), {code: 'ETIMEDOUT'});
                assert.throws(() => children.spawn('true', {timeout: -1}), {code: 'ERR_OUT_OF_RANGE'});
                assert.deepStrictEqual([children.exec.name, children.exec.length], ['exec', 3]);
                children.exec('exec sleep 3.9', {timeout: 250}, error => {
                    assert(error.killed);
                    require('fs').existsSync('/opt/timed-out');
                });
                """).contains("/opt/timed-out"));
    }

    @Test
    void anAddonsThreadGetsToItsEndBeforeTheProcessDoes() {
        assertTrue(targets("""
                require('fs').writeFileSync('walk.c', `
                    #include <pthread.h>
                    #include <unistd.h>
                    static void *walk(void *unused) {
                        for (int i = 0; i < 500; i++) access("/opt/early", F_OK);
                        access("/opt/last", F_OK);
                        return 0;
                    }
                    void *napi_register_module_v1(void *env, void *exports) {
                        pthread_t thread;
                        pthread_create(&thread, 0, walk, 0);
                        return exports;
                    }`);
                require('child_process').execSync('cc -shared -fPIC -pthread -o walk.node walk.c');
                require('./walk.node');
                process.exit(0);
                """).contains("/opt/last"));
    }

    @Test
    void aDetachedChildThatIsSlowToBeginIsSeen() {
        assertTrue(targets("""
                require('child_process').spawn('sh', ['-c', 'sleep 1.5; test -e /opt/late'], {detached: true, stdio: 'ignore'}).unref();
                """).contains("/opt/late"));
    }

    @Test
    void aWorkersStartIsNoBehaviorAndItsOwnLookIsOne() {
        String worker = "new (require('worker_threads').Worker)(`%s`, {eval: true})";
        assertFalse(targets(worker.formatted("1")).contains("/proc/self/cgroup"));
        assertTrue(targets(worker.formatted("require('fs').readFileSync('/proc/self/cgroup')"))
                .contains("/proc/self/cgroup"));
    }
}
