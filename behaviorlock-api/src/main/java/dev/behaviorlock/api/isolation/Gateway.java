package dev.behaviorlock.api.isolation;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;

/**
 * The host's end of a sandbox's only network path. The backend answers the workload's look-ups of allowed names with
 * stand-in addresses, and hands over the traffic to allowed destinations. It opens no connection itself: what a
 * destination leads to is this handler's choice. Methods are called on the backend's threads, several at once.
 * A later release adds only default methods, here and to {@link Connection}.
 */
public interface Gateway {
    /** Serves one TCP connection, which is closed when this returns, throws, or the run ends. */
    void serve(Connection connection) throws IOException;

    /** Is told, before the workload is, which address stands for a name. */
    default void resolved(String name, String address) {}

    /** Returns the answer, if any, to a datagram other than a look-up. */
    default Optional<byte[]> answer(Destination destination, String address, byte[] datagram) {
        return Optional.empty();
    }

    /** One connection from the workload. Everything read from it is untrusted. */
    interface Connection {
        /** Returns where it was going: the name that was looked up, or else the address. */
        Destination destination();

        /** Returns the address that the workload connected to, as the trace shows it. */
        String address();

        /** Returns what the workload sends. A read fails once the connection is closed. */
        InputStream input();

        /** Returns the stream to the workload. */
        OutputStream output();

        /**
         * Returns how many times slower than the host's the workload's clock may run, as under emulation. A handler
         * multiplies its time-outs by this.
         */
        default int slowdown() {
            return 1;
        }

        /** Closes the connection. It may be called from any thread, and more than once. */
        void close();
    }
}
