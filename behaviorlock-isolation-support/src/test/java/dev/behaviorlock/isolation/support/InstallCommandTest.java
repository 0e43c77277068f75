package dev.behaviorlock.isolation.support;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InstallCommandTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "NAME=arch;ID=debian | run 'sudo apt-get install strace'",
                "ID=linuxmint;ID_LIKE=ubuntu | run 'sudo apt-get install strace'",
                "ID=\"rocky\";ID_LIKE=\"rhel centos fedora\" | run 'sudo dnf install strace'",
                "ID=\"opensuse-leap\";ID_LIKE=\"suse opensuse\" | run 'sudo zypper install strace'",
                "ID=manjaro;ID_LIKE=arch | run 'sudo pacman -S strace'",
                "ID=alpine | run 'sudo apk add strace'",
                "ID=nixos | install these with your package manager: strace",
                " | install these with your package manager: strace"
            })
    void theCommandIsThatOfTheDistributionOrItsParent(String lines, String remedy, @TempDir Path directory)
            throws IOException {
        Path file = directory.resolve("os-release");
        if (lines != null) {
            Files.writeString(file, lines.replace(';', '\n'));
        }
        assertEquals(remedy, InstallCommand.remedy("strace", file));
    }
}
