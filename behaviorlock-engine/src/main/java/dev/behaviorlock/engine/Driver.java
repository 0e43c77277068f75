package dev.behaviorlock.engine;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.Digest;
import dev.behaviorlock.common.files.RegularFiles;
import dev.behaviorlock.common.files.TextFiles;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Locale;

/**
 * Your own Node script, to run against each version as the phase {@code driver}. It loads the package by its name, which is
 * also {@code process.argv[2]}, and can load nothing else but Node's modules and the package's tree.
 *
 * <pre>{@code
 * Driver driver = Driver.of("require('sample').connect({ retries: 0 })");
 * Report driven = lock.withPolicy(Policy.builder().driver(driver).build()).diff(older, newer);
 * }</pre>
 *
 * @param fileName the name that it has in the sandbox and in a profile: {@code driver.js} or {@code driver.mjs}
 * @param source its text
 */
public record Driver(String fileName, String source) {

    /**
     * Where a driver or a {@link Program} writes a JSON value to return it. The value is kept as evidence, and a comparison gives
     * that of each side.
     */
    public static final String RESULT_FILE = "/tmp/result.json";

    /** The most that {@link #RESULT_FILE} may hold. A run that writes more is incomplete. */
    public static final int MAX_RESULT_BYTES = 64 << 10;

    private static final int MAX_BYTES = 4 << 20;

    public Driver {
        if (!fileName.equals("driver.js") && !fileName.equals("driver.mjs")) {
            throw new IllegalArgumentException("a driver is named driver.js or driver.mjs, not " + fileName);
        }
        if (source.isBlank()) {
            throw new IllegalArgumentException("the driver is empty; it should load the package and use it");
        }
    }

    /** Returns a CommonJS script. */
    public static Driver of(String source) {
        return new Driver("driver.js", source);
    }

    /** Returns an ECMAScript module. */
    public static Driver ofModule(String source) {
        return new Driver("driver.mjs", source);
    }

    /**
     * Reads a script, which is a module if its name ends in {@code .mjs}.
     *
     * @throws BehaviorLockException if the file cannot be read, is empty, or is not text
     */
    public static Driver read(Path file) {
        StringWriter source = new StringWriter();
        try (Reader reader = TextFiles.strictReader(RegularFiles.read(file, MAX_BYTES))) {
            reader.transferTo(source);
            return file.toString().toLowerCase(Locale.ROOT).endsWith(".mjs")
                    ? ofModule(source.toString())
                    : of(source.toString());
        } catch (IOException e) {
            throw new BehaviorLockException("the driver " + file + " is not UTF-8; save it in that encoding", e);
        } catch (IllegalArgumentException e) {
            throw new BehaviorLockException(file + ": " + e.getMessage(), e);
        }
    }

    /** Returns the SHA-256 of its text in UTF-8. Profiles of different drivers are never compared. */
    public Digest digest() {
        return Digest.of(source.getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public String toString() {
        return fileName + " " + digest();
    }
}
