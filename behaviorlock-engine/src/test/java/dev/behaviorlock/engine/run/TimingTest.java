package dev.behaviorlock.engine.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.isolation.IsolatedRunner;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.engine.cache.ObservationCache;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a script shows must not depend on how slow the tracer is. Neither may these tests, so they race no clock. */
class TimingTest {
    private static final Engine ENGINE =
            new Engine(Policy.builder().phases(List.of(Phase.LIFECYCLE)).build());

    @TempDir
    Path directory;

    private List<String> targets(String source) {
        return targets(ENGINE, source);
    }

    private List<String> targets(Engine engine, String source) {
        Observed observed =
                engine.observe(new NodeWorkload(source), null, new ObservationCache(directory, false), sentence -> {});
        assertEquals(
                Optional.of(0),
                observed.result().steps().get(0).exitCode(),
                new String(observed.result().stderr(), UTF_8));
        return observed.stored().profile().behaviors().stream()
                .map(Behavior::target)
                .toList();
    }

    @Test
    void aChildsTimeOutIsLengthenedOnceAndStillEndsIt() {
        assertTrue(targets("""
                const children = require('child_process'), {promisify} = require('util'), assert = require('assert');
                const given = [], sync = process.binding('spawn_sync'), {spawn} = sync;
                sync.spawn = options => (given.push(options.timeout), spawn(options));
                require('async_hooks').createHook({init(id, type, trigger, timer) {
                    if (type === 'Timeout') given.push(timer._idleTimeout);
                }}).enable();
                const options = Object.freeze({timeout: 600000});
                const exit = child => new Promise((done, fail) => child.on('exit', code => code === 0 ? done() : fail(code)));
                (async () => {
                    await promisify(children.exec)('true', options);
                    await promisify(children.execFile)('true', [], options);
                    await exit(children.spawn('true', [], options));
                    await exit((await import('node:child_process')).exec('true', options));
                    children.execSync('true', options);
                    assert.deepStrictEqual(given.splice(0), Array(5).fill(615000));

                    assert.throws(() => children.execFileSync('sleep', ['6000'], {timeout: 50}), {code: 'ETIMEDOUT'});
                    await assert.rejects(promisify(children.exec)('exec sleep 6000', {timeout: 25}), {killed: true});
                    assert.deepStrictEqual(given, [200, 100]);
                    assert.throws(() => children.spawn('true', {timeout: -1}), {code: 'ERR_OUT_OF_RANGE'});
                    assert.deepStrictEqual([children.exec.name, children.exec.length], ['exec', 3]);
                    require('fs').existsSync('/opt/checked');
                })();
                """).contains("/opt/checked"));
    }

    /** The preload is run a second time, with a process whose other threads are busy for so many waits. */
    @Test
    void aProcessWithAnAddonWaitsUntilItsThreadsAreQuiet() {
        assertTrue(targets("""
                const fs = require('fs'), assert = require('assert');
                const preload = Object.keys(require.cache).find(file => file.endsWith('/timing.cjs'));
                function waitsAtExit(busyWaits, loadsAddon) {
                    let waits = 0, atExit = () => {};
                    const fake = {
                        dlopen() {},
                        on: (event, listener) => atExit = listener,
                        resourceUsage: () => ({voluntaryContextSwitches: 9 * Math.min(waits, busyWaits), userCPUTime: 0, systemCPUTime: 0}),
                    };
                    new Function('require', 'process', 'Atomics', fs.readFileSync(preload, 'utf8'))(require('module').createRequire(preload), fake, {wait: () => waits++});
                    if (loadsAddon) fake.dlopen();
                    atExit();
                    return waits;
                }
                assert.deepStrictEqual([waitsAtExit(5, false), waitsAtExit(0, true), waitsAtExit(5, true), waitsAtExit(999, true)], [0, 1, 6, 34]);

                fs.writeFileSync('empty.c', 'void *napi_register_module_v1(void *env, void *exports) { return exports; }');
                require('child_process').execSync('cc -shared -fPIC -o empty.node empty.c');
                require('./empty.node');
                assert(process.listeners('exit').some(listener => listener.name === 'linger'));
                fs.existsSync('/opt/checked');
                """).contains("/opt/checked"));
    }

    /** The backend is given far more than the grace that the engine asks for, and the child waits for its parent's end. */
    @Test
    void aDetachedChildThatOutlivesItsStepIsSeen() {
        List<Duration> asked = new CopyOnWriteArrayList<>();
        List<IsolatedRunner> patient = Backends.installed().stream()
                .map(runner -> (IsolatedRunner) Proxy.newProxyInstance(
                        getClass().getClassLoader(),
                        new Class<?>[] {IsolatedRunner.class},
                        (proxy, method, arguments) -> {
                            if (!method.getName().equals("run")) {
                                return method.invoke(runner, arguments);
                            }
                            RunRequest request = (RunRequest) arguments[0];
                            asked.add(request.grace());
                            return runner.run(request.toBuilder()
                                    .grace(Duration.ofMinutes(1))
                                    .build());
                        }))
                .toList();

        assertTrue(targets(new Engine(Policy.standard(), patient, Integer.MAX_VALUE), """
                require('child_process').spawn('sh', ['-c', 'cat; sleep 0.3; test -e /opt/late'], {detached: true, stdio: ['pipe', 'ignore', 'ignore']});
                process.exit(0);
                """)
                .contains("/opt/late"));
        assertEquals(List.of(Duration.ofSeconds(5)), asked);
    }

    @Test
    void aWorkersStartIsNoBehaviorAndItsOwnLookIsOne() {
        String worker = "new (require('worker_threads').Worker)(`%s`, {eval: true})";
        assertFalse(targets(worker.formatted("1")).contains("/proc/self/cgroup"));
        assertTrue(targets(worker.formatted("require('fs').readFileSync('/proc/self/cgroup')"))
                .contains("/proc/self/cgroup"));
    }
}
