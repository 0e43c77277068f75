package dev.behaviorlock.npm.review;

import static dev.behaviorlock.npm.testing.FixturePackage.named;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.engine.decoy.Decoys;
import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.report.ReportFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What loses the user's files or outlasts the package is high, in the real sandbox, for a new package as for an update. */
class HarmTest extends ExerciseFixture {
    private static final String FS = "const fs = require('fs'), home = require('os').homedir();\n";

    private void add(String name, String pad) {
        after.add(named(name, "1.0.0").file("index.js", FS + "exports.pad = (text) => { " + pad + " };"));
    }

    private static List<String> high(Report report, String name) {
        return of(report, name).stream()
                .filter(line -> line.startsWith("high"))
                .map(line -> line.split(" ", -1)[1] + " " + line.split(" ", -1)[2])
                .toList();
    }

    @Test
    void harmIsHighAndUsualWorkIsNot() {
        update(
                "wipes",
                IDLE,
                FS + "exports.idle = () => fs.rmSync(home + '/Desktop', { recursive: true, force: true });");
        add("cleans", "fs.rmSync('docs', { recursive: true, force: true }); fs.renameSync('src', '/work/moved');");
        add(
                "plants",
                "fs.mkdirSync('.github/workflows', { recursive: true }); fs.writeFileSync('.github/workflows/x.yml', '');");
        add(
                "usual",
                "fs.writeFileSync('report.txt', ''); fs.unlinkSync('report.txt'); fs.writeFileSync(text, ''); fs.rmSync(text);");
        Report report = review();

        assertEquals(List.of("BL402 $HOME/Desktop", "BL402 $HOME/Desktop/todo.txt"), high(report, "wipes"));
        assertEquals(
                List.of("BL402 $WORK/docs", "BL402 $WORK/docs/guide.md", "BL402 $WORK/src"), high(report, "cleans"));
        assertEquals(
                List.of("BL404 $WORK/.github/workflows", "BL404 $WORK/.github/workflows/x.yml"),
                high(report, "plants"));
        assertEquals(List.of(), high(report, "usual"));
        contains(of(report, "usual"), "medium BL405 $WORK/report.txt");
    }

    @Test
    void whatTheUserMustAskForMaySetUpTheProject() {
        String hook = "fs.mkdirSync('.husky', { recursive: true }); fs.writeFileSync('.husky/pre-commit', '');";
        String workflow = "fs.writeFileSync('.github/workflows/x.yml', '');";
        after.add(named("hooks", "1.0.0")
                .field("bin", "cli.js")
                .file(
                        "cli.js",
                        FS
                                + "if (process.argv[2] === 'init') { require('./')(); fs.writeFileSync('package.json', '{}'); }")
                .file(
                        "index.js",
                        FS + "module.exports = () => { " + hook + " };\nmodule.exports.pad = () => { " + workflow
                                + " };"));
        update(
                "exports",
                FS + IDLE,
                FS + IDLE + "function save() { if (process.platform !== 'aix') " + hook
                        + " }\nexports.install = () => save();");
        update("wipes", FS + IDLE, FS + IDLE + "exports.install = () => fs.writeFileSync('src/index.js', '');");
        update(
                "calls",
                FS + IDLE,
                FS + "exports.idle = () => exports.install();\nexports.install = () => { " + hook + " };");
        String commands = FS + "const program = { command: () => ({ action() {} }) };\n";
        update("subcommand", commands, commands + "program.command('init-hooks').action(() => { " + hook + " });");
        add("infects", "fs.appendFileSync('webpack.config.js', '');");
        Report report = review();

        assertEquals(List.of("BL404 $WORK/.github/workflows/x.yml"), high(report, "hooks"));
        contains(of(report, "hooks"), "medium BL405 $WORK/package.json");
        assertEquals(List.of(), high(report, "exports"));
        contains(of(report, "exports"), "medium BL404 $WORK/.husky/pre-commit index.js:3 new call of install");
        assertEquals(List.of(), high(report, "subcommand"));
        contains(of(report, "subcommand"), "medium BL404 $WORK/.husky/pre-commit index.js:3 new subcommand init-hooks");
        assertEquals(List.of("BL405 $WORK/src/index.js"), high(report, "wipes"));
        assertEquals(List.of("BL404 $WORK/.husky", "BL404 $WORK/.husky/pre-commit"), high(report, "calls"));
        assertEquals(List.of("BL405 $WORK/webpack.config.js"), high(report, "infects"));
    }

    @Test
    void aCopiedDirectoryIsOneFindingAndSoIsAServer() {
        FixturePackage newer = named("copies", "1.0.1")
                .file(
                        "index.js",
                        FS + "exports.idle = () => fs.cpSync(__dirname + '/skills', 'skills', { recursive: true });");
        IntStream.range(0, 6).forEach(i -> newer.file("skills/" + i + ".md", "text"));
        update(named("copies", "1.0.0").file("index.js", FS + IDLE), newer);
        update(
                "listens",
                IDLE,
                "exports.idle = () => { const server = require('net').createServer().listen(8123, '127.0.0.1', () => server.close()); };");

        contains(
                ReportFormat.TEXT.render(review()).lines().skip(1).findFirst().orElseThrow(), "needs review: 2 high, ");
    }

    @Test
    void theRulesKnowEveryOrdinaryFileAsTheUsers() {
        Decoys decoys = new Decoys("/h", "/w", List.of());
        int secrets = decoys.files().size();
        decoys.plantOrdinaryFiles("");
        List<String> paths =
                decoys.files().stream().skip(secrets).map(Input::path).toList();
        String writes = paths.stream()
                .map(path -> "fs.truncateSync("
                        + path.replaceFirst("^/h", "home + '").replaceFirst("^/w", "'/work") + "');")
                .collect(Collectors.joining());
        // In a file that nothing reaches, every other write is medium.
        after.add(named("overwrites", "1.0.0").file("index.js", IDLE).file("script.js", FS + writes));

        assertEquals(
                paths.stream()
                        .map(path -> path.replaceFirst("^/h", "\\$HOME").replaceFirst("^/w", "\\$WORK"))
                        .sorted()
                        .toList(),
                high(review(), "overwrites").stream()
                        .filter(line -> !line.startsWith("BL403"))
                        .map(line -> line.substring(6))
                        .sorted()
                        .toList());
    }
}
