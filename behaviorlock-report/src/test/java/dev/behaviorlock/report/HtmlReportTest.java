package dev.behaviorlock.report;

import static dev.behaviorlock.report.Samples.HOSTILE;
import static dev.behaviorlock.report.Samples.diff;
import static dev.behaviorlock.report.Samples.everywhere;
import static dev.behaviorlock.report.Samples.process;
import static dev.behaviorlock.report.Samples.review;
import static dev.behaviorlock.report.Samples.running;
import static dev.behaviorlock.report.Samples.update;
import static dev.behaviorlock.report.Samples.write;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.profile.ObservedProcess;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.isolation.tck.machine.Prerequisites;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HtmlReportTest {
    private static final Pattern SHOWN = Pattern.compile("<article class=\"finding \\w+\" data-level=\"(\\w+)\">");

    @TempDir
    Path directory;

    @Test
    void aBrowserShowsLevelsEvidenceAndProcessesAndFoldsLowFindings() throws Exception {
        String page = open(update(), "");

        assertEquals(List.of("critical", "critical", "high", "high", "high", "medium"), shown(page));
        assertTrue(page.contains("6 of 8 shown"), page);
        assertTrue(page.contains("<pre>8 openat(AT_FDCWD&lt;/work&gt;"), page);
        assertTrue(
                Pattern.compile(
                                "(?s)<li><code>sh -c 'node ./report.js'</code>.*?<ul><li><code>node ./report.js</code>.*?BL100")
                        .matcher(page)
                        .find(),
                page);
    }

    @Test
    void aBrowserFiltersByLevelAndText() throws Exception {
        assertEquals(List.of("low"), shown(open(update(), "#levels=high,low&search=HOSTS")));
        assertEquals(List.of("high"), shown(open(update(), "#levels=high,low&search=127.0.0.9")));
    }

    @Test
    void aBrowserTreatsPackageTextAsText() throws Exception {
        String page = open(everywhere(HOSTILE), "");

        assertTrue(page.contains("3 of 3 shown"), page);
        assertTrue(page.contains("<title>BehaviorLock: `x\\x1b"), page);
        assertFalse(page.contains("<img"), page);
    }

    @Test
    void thePageLoadsNothing() {
        String page = write(ReportFormat.HTML, review());

        assertTrue(page.contains("default-src 'none'"));
        assertFalse(
                Pattern.compile("\\b(src|href)=|url\\(|@import").matcher(page).find());
    }

    @Test
    void aVeryDeepProcessTreeIsStillDrawn() {
        List<ObservedProcess> chain = IntStream.range(0, 20_000)
                .mapToObj(i -> process(i + 1, i, "app", "sh"))
                .toList();
        String page = write(
                ReportFormat.HTML,
                diff(
                        running("1.0.0"),
                        running("1.1.0").toBuilder().processes(chain).build()));

        assertEquals(20_000, page.split("<code>sh</code>", -1).length - 1);
    }

    private static List<String> shown(String page) {
        String added = page.substring(0, page.indexOf(ReportOutline.IN_BOTH));
        return SHOWN.matcher(added).results().map(match -> match.group(1)).toList();
    }

    /** Returns the document as it stands after Chromium has run the page's script. */
    private String open(Report report, String fragment) throws Exception {
        Optional<Path> chromium = Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .flatMap(bin -> Stream.of("chromium", "chromium-browser", "google-chrome")
                        .map(name -> Path.of(bin, name)))
                .filter(Files::isExecutable)
                .findFirst();
        Path page = Files.writeString(directory.resolve("report.html"), write(ReportFormat.HTML, report));
        List<String> command = new ArrayList<>(List.of(
                chromium.orElseGet(() -> Prerequisites.missing("Chromium is not installed"))
                        .toString(),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND",
                "--user-data-dir=" + directory.resolve("profile"),
                "--dump-dom"));
        if (System.getProperty("user.name").equals("root")) {
            // Chromium refuses to start as root with its sandbox on.
            command.add("--no-sandbox");
        }
        command.add(page.toUri() + fragment);
        Path dom = directory.resolve("dom.html");
        Path log = directory.resolve("chromium.log");
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectOutput(dom.toFile()).redirectError(log.toFile());
        builder.environment().put("HOME", directory.toString());
        Process browser = builder.start();
        try {
            assertTrue(browser.waitFor(5, TimeUnit.MINUTES), "Chromium did not end");
            assertEquals(0, browser.exitValue(), Files.readString(log));
        } finally {
            browser.destroyForcibly();
        }
        return Files.readString(dom);
    }
}
