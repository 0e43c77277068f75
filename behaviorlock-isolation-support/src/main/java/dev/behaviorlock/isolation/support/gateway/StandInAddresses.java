package dev.behaviorlock.isolation.support.gateway;

import java.util.HashMap;
import java.util.Map;

/**
 * Addresses for names, from the range that RFC 2544 sets aside. An address follows from its name, so it is the same in
 * every run unless two names collide. Only the thread that reads the relay uses this.
 */
final class StandInAddresses {
    private static final int RANGE = 198 << 24 | 18 << 16;
    private static final int MASK = (1 << 17) - 1;

    private final Map<String, Integer> addresses = new HashMap<>();
    private final Map<Integer, String> names = new HashMap<>();

    boolean knows(String name) {
        return addresses.containsKey(name);
    }

    int size() {
        return addresses.size();
    }

    int addressOf(String name) {
        Integer known = addresses.get(name);
        if (known != null) {
            return known;
        }
        int slot = (name.hashCode() * 0x9e3779b1) >>> 15;
        while (names.containsKey(RANGE | slot) || (slot & 0xff) == 0 || (slot & 0xff) == 0xff) {
            slot = (slot + 1) & MASK;
        }
        addresses.put(name, RANGE | slot);
        names.put(RANGE | slot, name);
        return RANGE | slot;
    }

    /** Returns the name that an address stands for, or else the address. */
    String hostAt(int address) {
        return names.getOrDefault(address, text(address));
    }

    static String text(int address) {
        return (address >>> 24) + "." + (address >> 16 & 0xff) + "." + (address >> 8 & 0xff) + "." + (address & 0xff);
    }
}
