/**
 * The images that the Docker backend runs. The backend itself is found by its id, {@code docker}, and takes the options
 * {@code image} and {@code host}.
 *
 * <pre>{@code
 * RunnerImages images = RunnerImages.ofDefaultEngine();
 * String id = images.build(RunnerImages.Contents.MINIMAL, RunnerImages.Contents.MINIMAL.defaultTag());
 * Files.write(Path.of("runner.cdx.json"), images.inventory(id));
 * }</pre>
 */
@NullMarked
package dev.behaviorlock.isolation.docker;

import org.jspecify.annotations.NullMarked;
