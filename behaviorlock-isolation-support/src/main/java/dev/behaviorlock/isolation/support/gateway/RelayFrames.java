package dev.behaviorlock.isolation.support.gateway;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/** The relay's protocol. A frame is a kind, a connection's number, a length and that many bytes. */
record RelayFrames(OutputStream relay) {
    /** From the relay: it is listening. One byte says whether on every port. */
    static final byte READY = 'R';

    /** From the relay: a new connection, with the address and port that it was going to. */
    static final byte OPEN = 'O';

    /** Bytes of a connection. The next are sent only after {@link #MORE}, so a slow peer holds up no other. */
    static final byte DATA = 'D';

    static final byte MORE = 'M';

    /** From the relay: the workload has sent all. From the host: close the connection. */
    static final byte END = 'E';

    /** The connection is broken, or is to be broken. */
    static final byte RESET = 'X';

    /** A datagram, after its far address and port and the workload's address and port. */
    static final byte DATAGRAM = 'U';

    /** From the host: pass on what the workload left behind, then exit. From the relay: that was all, since a machine's port shows no end. */
    static final byte FINISH = 'F';

    static final int LARGEST = 1 << 17;

    /** Returns whether the relay is still there. */
    boolean send(byte kind, int id) {
        return send(kind, id, new byte[0], 0, 0);
    }

    synchronized boolean send(byte kind, int id, byte[] bytes, int offset, int length) {
        try {
            relay.write(ByteBuffer.allocate(9 + length)
                    .put(kind)
                    .putInt(id)
                    .putInt(length)
                    .put(bytes, offset, length)
                    .array());
            relay.flush();
            return true;
        } catch (IOException e) {
            return false;
        }
    }
}
