/**
 * Inert responders for a sandbox's traffic. Nothing here opens a socket.
 *
 * <p>The {@code gateway} artifact is UTF-8 text with the first line {@code behaviorlock-gateway 1}. Each later line has
 * fields separated by tabs. In a field, {@code %} and every byte outside {@code !} to {@code ~} is percent-encoded, and
 * the first field says what the others are:
 *
 * <ul>
 *   <li>{@code name}: name, its stand-in address.
 *   <li>{@code request}: protocol, address, port, host, method, decoy ids separated by commas, bytes scanned, {@code
 *       whole} or {@code partial}.
 *   <li>{@code mention}: address, port, host, {@code email}, {@code url} or {@code wallet}, and that identifier as it
 *       stood in a request.
 *   <li>{@code more-mentions}, with no fields: there were more identifiers than are kept.
 *   <li>{@code overflow}: the number of requests that were not logged.
 * </ul>
 *
 * <p>A request belongs to each package that, in the trace, addressed its address and port. A name that no query in the
 * trace shows, as when Go sends it with {@code write}, is a recorded {@code network.dns} of those that connected to the
 * name server. An {@code overflow} makes the profile incomplete.
 */
@NullMarked
package dev.behaviorlock.engine.sinkhole;

import org.jspecify.annotations.NullMarked;
