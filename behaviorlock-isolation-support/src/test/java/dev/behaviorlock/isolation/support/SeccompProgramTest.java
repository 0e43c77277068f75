package dev.behaviorlock.isolation.support;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Interprets the program, since a kernel can only try the one for its own architecture. */
class SeccompProgramTest {
    private static String verdict(byte[] program, int audit, int number, long first, long third) {
        ByteBuffer call = ByteBuffer.allocate(64).order(ByteOrder.LITTLE_ENDIAN);
        call.putInt(0, number).putInt(4, audit).putLong(16, first).putLong(32, third);
        ByteBuffer code = ByteBuffer.wrap(program).order(ByteOrder.LITTLE_ENDIAN);
        int loaded = 0;
        for (int at = 0; ; at += 8) {
            int operand = code.getInt(at + 4);
            boolean holds;
            switch (code.getShort(at)) {
                case 0x06 -> {
                    return switch (operand >>> 16) {
                        case 0x7fff -> "allow";
                        case 0x8000 -> "kill";
                        case 3 -> "trap";
                        default -> "error " + (operand & 0xffff);
                    };
                }
                case 0x20 -> {
                    loaded = call.getInt(operand);
                    holds = true;
                }
                case 0x15 -> holds = loaded == operand;
                case 0x35 -> holds = Integer.compareUnsigned(loaded, operand) >= 0;
                case 0x45 -> holds = (loaded & operand) != 0;
                default -> throw new AssertionError("an unknown instruction at " + at);
            }
            at += 8 * code.get(holds ? at + 2 : at + 3);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "clone, 0x11, 0, allow, trap",
        "clone, 0x3d0f00, 0, allow, allow",
        "clone, 0xbd0f00, 0, trap, trap",
        "clone, 0x10000011, 0, trap, trap",
        "clone3, 0, 0, error 38, error 38",
        "unshare, 0x10000000, 0, trap, trap",
        "unshare, 0x400, 0, allow, allow",
        "prctl, 0x100000016, 0, trap, trap",
        "prctl, 15, 0, allow, allow",
        "socket, 40, 0, trap, trap",
        "socket, 2, 0, allow, allow",
        "kill, 1, 0, error 1, error 1",
        "kill, 2, 0, allow, allow",
        "prlimit64, 0, 8, allow, allow",
        "prlimit64, 1, 0, allow, allow",
        "prlimit64, 1, 8, error 1, error 1",
        "prlimit64, 1, 0x100000000, error 1, error 1",
        "execve, 1, 1, allow, allow"
    })
    void judgesACallAlikeOnEachArchitecture(String call, long first, long third, String granted, String withheld) {
        for (Architecture on : Architecture.values()) {
            assertEquals(granted, verdict(SeccompProgram.of(on, true), on.audit(), on.number(call), first, third));
            assertEquals(withheld, verdict(SeccompProgram.of(on, false), on.audit(), on.number(call), first, third));
        }
    }

    @ParameterizedTest
    @EnumSource
    void letsNoCallThroughThatTheTracerCannotName(Architecture on) {
        byte[] program = SeccompProgram.of(on, true);
        assertEquals("kill", verdict(program, 0x40000003, 1, 0, 0));
        assertEquals("kill", verdict(program, on.audit(), 0x40000001, 0, 0));
        assertEquals("error 38", verdict(program, on.audit(), 452, 0, 0));
    }
}
