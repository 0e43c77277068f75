package dev.behaviorlock.api.isolation;

/**
 * What became of the attempts to reach one destination through the gateway.
 *
 * @param destination the destination
 * @param permitted whether the capabilities allowed it
 * @param connected whether the gateway's handler served an attempt without failing
 */
public record ConnectionRecord(Destination destination, boolean permitted, boolean connected) {}
