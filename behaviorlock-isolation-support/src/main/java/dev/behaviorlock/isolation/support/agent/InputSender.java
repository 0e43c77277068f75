package dev.behaviorlock.isolation.support.agent;

import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.isolation.support.InputWriter;
import dev.behaviorlock.isolation.support.PathBytes;
import dev.behaviorlock.isolation.support.PerlMessage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.apache.commons.io.output.CloseShieldOutputStream;

/** Sends a request's inputs to {@code init.pl}: for each entry a message, and after a file's its content. */
final class InputSender extends InputWriter {
    private final OutputStream agent;

    InputSender(OutputStream agent, BooleanSupplier mustStop) {
        super(mustStop);
        this.agent = agent;
    }

    void send(List<Input> inputs) throws IOException, InterruptedException {
        for (Input input : inputs) {
            write(input, PathBytes.path(input.path()));
        }
    }

    @Override
    protected void directory(Path path) throws IOException {
        agent.write(new PerlMessage().add("directory").add(PathBytes.of(path)).toBytes());
    }

    @Override
    protected void link(Path path, byte[] target) throws IOException {
        agent.write(new PerlMessage()
                .add("link")
                .add(PathBytes.of(path))
                .add(target)
                .toBytes());
    }

    @Override
    protected OutputStream file(Path path, int mode, long size) throws IOException {
        PerlMessage entry = new PerlMessage().add("file").add(PathBytes.of(path));
        agent.write(entry.add(mode).add(size).toBytes());
        return CloseShieldOutputStream.wrap(agent);
    }
}
