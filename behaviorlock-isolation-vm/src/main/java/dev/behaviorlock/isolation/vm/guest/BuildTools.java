package dev.behaviorlock.isolation.vm.guest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.behaviorlock.isolation.support.Diagnostics;
import dev.behaviorlock.isolation.support.Workers;
import dev.behaviorlock.isolation.support.image.HostTools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Runs the distribution's programs that make a guest, in a directory that also takes what they print. */
record BuildTools(Path directory, Map<String, String> variables) {
    static final String PACKAGES = "squashfs-tools kmod";

    private static final int LONGEST_COMPLAINT = 500;

    /** Returns the lines that a program prints. */
    List<String> run(String program, String... arguments) throws IOException, InterruptedException {
        return run(Path.of("/dev/null"), program, arguments);
    }

    /** The input is a file and no pipe, because a program may end without reading all of it, as sqfstar does. */
    List<String> run(Path input, String program, String... arguments) throws IOException, InterruptedException {
        List<String> command =
                new ArrayList<>(List.of(HostTools.required(program, PACKAGES).toString()));
        command.addAll(List.of(arguments));
        Path printed = directory.resolve("stdout");
        Path complaints = directory.resolve("stderr");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectInput(input.toFile())
                .redirectOutput(printed.toFile())
                .redirectError(complaints.toFile());
        builder.environment().put("LC_ALL", "C");
        builder.environment().putAll(variables);
        Process process = builder.start();
        try {
            int exitCode = process.waitFor();
            if (exitCode != 0) {
                String said = Diagnostics.oneLine(Files.readString(complaints, ISO_8859_1));
                throw new IOException(program + " failed with exit code " + exitCode + ": "
                        + said.substring(Math.max(0, said.length() - LONGEST_COMPLAINT)));
            }
            return Files.readAllLines(printed, ISO_8859_1);
        } finally {
            Workers.kill(process);
        }
    }
}
