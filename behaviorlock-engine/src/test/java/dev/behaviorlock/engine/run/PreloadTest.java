package dev.behaviorlock.engine.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.profile.Signal;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.engine.cache.ObservationCache;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the preload in the real sandbox. */
class PreloadTest {
    private static final Engine ENGINE =
            new Engine(Policy.builder().phases(List.of(Phase.LIFECYCLE)).build());

    @TempDir
    Path directory;

    private String signals(String source) {
        Observed observed =
                ENGINE.observe(new NodeWorkload(source), null, new ObservationCache(directory, false), sentence -> {});
        assertEquals(
                Optional.of(0),
                observed.result().steps().get(0).exitCode(),
                new String(observed.result().stderr(), UTF_8));
        return observed.stored().profile().behaviors().stream()
                .filter(behavior -> behavior.signal() == Signal.COOPERATIVE)
                .map(Behavior::target)
                .sorted()
                .collect(Collectors.joining(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
            process.env.GITHUB_TOKEN; process.env.UNSET; 'GH_TOKEN' in process.env # GH_TOKEN GITHUB_TOKEN UNSET
            import('node:process').then(({env: {NPM_TOKEN}}) => new Function('e', 'e.HF_TOKEN')(process.env)) # HF_TOKEN NPM_TOKEN
            require('child_process').execSync('true'); require('os').tmpdir(); console.log(new Date()) # ~~
            require('child_process').execFileSync(process.execPath, ['-e', 'process.env.NPM_TOKEN']) # NPM_TOKEN
            new (require('worker_threads').Worker)('process.env.VAULT_TOKEN', {eval: true}) # VAULT_TOKEN
            ({...process.env}); JSON.stringify(process.env); for (const k in process.env) process.env[k] # *
            for (const k of Object.keys(process.env)) if (k !== 'CI') process.env[k] # *
            require('util').inspect(process.env) # *
            structuredClone({env: process.env}) # *
            Object.keys(process.env).filter(k => /^NPM_T/.test(k)).map(k => process.env[k]) # * NPM_TOKEN
            ({...process.env}).NPM_TOKEN # * NPM_TOKEN
            const {PATH, ...rest} = process.env, copy = {...{...rest}}; setTimeout(() => copy['GH' + '_TOKEN']) # * GH_TOKEN PATH
            Object.assign({}, process.env).NPM_TOKEN; Object.assign(Object.create(null), process.env).GH_TOKEN # * GH_TOKEN NPM_TOKEN
            const copy = {}; for (const k in process.env) copy[k] = process.env[k]; copy.NPM_TOKEN # * NPM_TOKEN
            Object.entries(process.env).find(([k]) => k === 'NPM_TOKEN')[1] # * NPM_TOKEN
            Object.fromEntries(Object.entries(process.env)).NPM_TOKEN; new Map(Object.entries(process.env)).get('GH_TOKEN') # * GH_TOKEN NPM_TOKEN
            JSON.parse(JSON.stringify(process.env)).NPM_TOKEN; structuredClone(process.env).GH_TOKEN # * GH_TOKEN NPM_TOKEN
            const env = {...process.env, HOME: '/'}; delete env.GH_TOKEN; env.NPM_TOKEN = ''; require('child_process').execSync('true', {env: {...env}}) # *
            Object.entries(process.env).find(([k, v]) => k === 'CI'); Object.entries(process.env).map(([k, v]) => k + v) # *
            ({...process.env}); process.env.GH_TOKEN; process.exit(0) # * GH_TOKEN
            """)
    void reportsWhatPackageCodeReadsAndNothingOfNodesOwn(String source, String expected) {
        assertEquals(expected, signals(source));
    }

    @Test
    void theEnvironmentBehavesAsItDoesWithoutThePreload() {
        String checks = """
                const assert = require('assert'), {execFileSync} = require('child_process'), threads = require('worker_threads');
                process.env.N = 5;
                assert.strictEqual(process.env.N, '5');
                process.env.N = 6;
                assert.strictEqual(execFileSync('printenv', ['N']).toString(), '6\\n');
                const copy = {...process.env};
                assert.deepStrictEqual({...copy}, JSON.parse(JSON.stringify(process.env)));
                copy.N = 8;
                assert.strictEqual(execFileSync('sh', ['-c', 'echo $N $HOME'], {env: copy}).toString(), `8 ${copy.HOME}\\n`);
                const heir = Object.create(process.env);
                heir.N = 7;
                assert.deepStrictEqual([heir.N, process.env.N], [7, '6']);
                assert.strictEqual(structuredClone(process.env).N, '6');
                delete process.env.N;
                assert(!('N' in process.env) && process.env.hasOwnProperty('HOME'));
                process.env.TZ = 'Etc/GMT-3';
                assert.strictEqual(new Date(0).getHours(), 3);
                assert.strictEqual(typeof new Error().stack, 'string');
                assert.strictEqual(Error.stackTraceLimit, 10);
                assert.strictEqual(require.main, module);
                class Sub extends threads.Worker {}
                const worker = new Sub('if (!require("worker_threads").workerData.env.HOME) throw 1', {eval: true, env: process.env, workerData: {env: process.env}});
                assert(worker instanceof Sub && worker instanceof threads.Worker);
                if (process.env.NODE_OPTIONS) execFileSync(process.execPath, [__filename], {env: {...process.env, NODE_OPTIONS: ''}});
                """;
        assertTrue(signals(checks).contains("NODE_OPTIONS"));
    }
}
