package dev.behaviorlock.isolation.support;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * The guards that depend on a call's arguments, as a classic BPF program. A trap or a kill shows in the trace and an
 * error number does not, so only calls that are no way out of observation get one.
 */
final class SeccompProgram {
    private static final int LOAD = 0x20;
    private static final int IF_EQUAL = 0x15;
    private static final int IF_AT_LEAST = 0x35;
    private static final int IF_ANY_BIT = 0x45;
    private static final int RETURN = 0x06;

    private static final int NUMBER = 0;
    private static final int ARCHITECTURE = 4;
    private static final int FIRST_ARGUMENT = 16;
    private static final int THIRD_ARGUMENT = 32;

    private static final int KILL = 0x80000000;
    private static final int TRAP = 0x00030000;
    private static final int NOT_PERMITTED = 0x00050000 | 1;
    private static final int NOT_IMPLEMENTED = 0x00050000 | 38;
    private static final int ALLOW = 0x7fff0000;

    private static final int X32_BIT = 0x40000000;
    private static final int CLONE_THREAD = 0x00010000;
    private static final int CLONE_UNTRACED = 0x00800000;
    private static final int CLONE_NEWUSER = 0x10000000;
    private static final int PR_SET_SECCOMP = 22;
    private static final int AF_VSOCK = 40;

    /** The oldest supported strace can name no call from this number on, and some of them take paths. */
    private static final int FIRST_UNKNOWN_CALL = 450;

    private final ByteBuffer code = ByteBuffer.allocate(1024).order(ByteOrder.LITTLE_ENDIAN);
    private final Architecture architecture;

    private SeccompProgram(Architecture architecture) {
        this.architecture = architecture;
    }

    static byte[] of(Architecture architecture, boolean processCreation) {
        return new SeccompProgram(architecture).assemble(processCreation);
    }

    private byte[] assemble(boolean processCreation) {
        emit(LOAD, 0, 0, ARCHITECTURE);
        emit(IF_EQUAL, 1, 0, architecture.audit());
        emit(RETURN, 0, 0, KILL);
        emit(LOAD, 0, 0, NUMBER);
        // A tracer skips a call by making its number -1, and the filter then runs again.
        when(IF_EQUAL, -1, ALLOW);
        when(IF_AT_LEAST, X32_BIT, KILL);
        when(IF_AT_LEAST, FIRST_UNKNOWN_CALL, NOT_IMPLEMENTED);
        // A filter cannot read the flags of clone3. C libraries fall back to clone.
        when(IF_EQUAL, architecture.number("clone3"), NOT_IMPLEMENTED);
        if (!processCreation && architecture.number("fork") != -1) {
            when(IF_EQUAL, architecture.number("fork"), TRAP);
            when(IF_EQUAL, architecture.number("vfork"), TRAP);
        }
        emit(IF_EQUAL, 0, 6, architecture.number("clone"));
        emit(LOAD, 0, 0, FIRST_ARGUMENT);
        when(IF_ANY_BIT, CLONE_UNTRACED | CLONE_NEWUSER, TRAP);
        when(IF_ANY_BIT, CLONE_THREAD, ALLOW);
        emit(RETURN, 0, 0, processCreation ? ALLOW : TRAP);
        // With a user namespace of its own a workload could mount a secret under a harmless name.
        byFirstArgument("unshare", IF_ANY_BIT, CLONE_NEWUSER, TRAP);
        byFirstArgument("prctl", IF_EQUAL, PR_SET_SECCOMP, TRAP);
        // No network namespace holds these sockets back.
        byFirstArgument("socket", IF_EQUAL, AF_VSOCK, TRAP);
        // Unlike an untraced one, a traced pid 1 can be stopped from inside.
        byFirstArgument("kill", IF_EQUAL, 1, NOT_PERMITTED);
        byFirstArgument("tkill", IF_EQUAL, 1, NOT_PERMITTED);
        byFirstArgument("tgkill", IF_EQUAL, 1, NOT_PERMITTED);
        // Later steps would inherit limits that were set on the supervisor.
        emit(IF_EQUAL, 0, 7, architecture.number("prlimit64"));
        emit(LOAD, 0, 0, FIRST_ARGUMENT);
        emit(IF_EQUAL, 5, 0, 0);
        emit(LOAD, 0, 0, THIRD_ARGUMENT);
        emit(IF_EQUAL, 0, 2, 0);
        emit(LOAD, 0, 0, THIRD_ARGUMENT + 4);
        emit(IF_EQUAL, 1, 0, 0);
        emit(RETURN, 0, 0, NOT_PERMITTED);
        emit(RETURN, 0, 0, ALLOW);
        return Arrays.copyOf(code.array(), code.position());
    }

    private void byFirstArgument(String call, int test, int value, int action) {
        emit(IF_EQUAL, 0, 4, architecture.number(call));
        emit(LOAD, 0, 0, FIRST_ARGUMENT);
        when(test, value, action);
        emit(RETURN, 0, 0, ALLOW);
    }

    private void when(int test, int value, int action) {
        emit(test, 0, 1, value);
        emit(RETURN, 0, 0, action);
    }

    private void emit(int operation, int skipIfTrue, int skipIfFalse, int operand) {
        code.putShort((short) operation)
                .put((byte) skipIfTrue)
                .put((byte) skipIfFalse)
                .putInt(operand);
    }
}
