package dev.behaviorlock.trace.decoy;

/** The bytes that carry a decoy. The neighbors of an encoded one may hold bits of the value too. */
record DecoyMatch(String id, int start, int end, boolean encoded) {}
