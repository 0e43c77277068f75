package dev.behaviorlock.isolation.docker.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Gives answers that a real engine gives only by chance, or only in another release. The last one is repeated. */
final class ScriptedEngine implements AutoCloseable {
    final List<String> requests = new CopyOnWriteArrayList<>();
    final DockerEngine engine;
    private final ServerSocketChannel server;

    /** Each answer is a status, a space and a body. The requests must have no body. */
    ScriptedEngine(Path socket, String oldestApi, String newestApi, String... answers) throws IOException {
        server = ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(UnixDomainSocketAddress.of(socket));
        engine = new DockerEngine("unix://" + socket);
        String version = "200 {'Version':'1.2.3','MinAPIVersion':'" + oldestApi + "','ApiVersion':'" + newestApi + "'}";
        new Thread(() -> serve(version, List.of(answers))).start();
    }

    private void serve(String version, List<String> answers) {
        while (server.isOpen()) {
            try (SocketChannel client = server.accept()) {
                List<String> head = new BufferedReader(Channels.newReader(client, UTF_8))
                        .lines()
                        .takeWhile(line -> !line.isEmpty())
                        .toList();
                String request = head.get(0).replace(" HTTP/1.0", "");
                String answer = version;
                if (!request.equals("GET /version")) {
                    answer = answers.get(Math.min(requests.size(), answers.size() - 1));
                    requests.add(request);
                }
                client.write(UTF_8.encode(
                        "HTTP/1.0 " + answer.replaceFirst(" ", " X\r\n\r\n").replace('\'', '"')));
            } catch (IOException e) {
                return;
            }
        }
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
