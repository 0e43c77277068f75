package dev.behaviorlock.rules;

import static dev.behaviorlock.api.profile.BehaviorType.ENVIRONMENT_LIST;
import static dev.behaviorlock.api.profile.BehaviorType.FILESYSTEM_DELETE;
import static dev.behaviorlock.api.profile.BehaviorType.FILESYSTEM_ENUMERATE;
import static dev.behaviorlock.api.profile.BehaviorType.FILESYSTEM_PERMISSION;
import static dev.behaviorlock.api.profile.BehaviorType.FILESYSTEM_READ;
import static dev.behaviorlock.api.profile.BehaviorType.FILESYSTEM_TRUNCATE;
import static dev.behaviorlock.api.profile.BehaviorType.FILESYSTEM_WRITE;
import static dev.behaviorlock.api.profile.BehaviorType.NETWORK_ACCEPT;
import static dev.behaviorlock.api.profile.BehaviorType.NETWORK_BIND;
import static dev.behaviorlock.api.profile.BehaviorType.NETWORK_CONNECT;
import static dev.behaviorlock.api.profile.BehaviorType.NETWORK_DNS;
import static dev.behaviorlock.api.profile.BehaviorType.NETWORK_REQUEST;
import static dev.behaviorlock.api.profile.BehaviorType.NETWORK_SEND;
import static dev.behaviorlock.api.profile.BehaviorType.NETWORK_SOCKET;
import static dev.behaviorlock.api.profile.BehaviorType.OBSERVATION_ESCAPE;
import static dev.behaviorlock.api.profile.BehaviorType.PACKAGE_BIN;
import static dev.behaviorlock.api.profile.BehaviorType.PACKAGE_CONTENT;
import static dev.behaviorlock.api.profile.BehaviorType.PACKAGE_ENTRY;
import static dev.behaviorlock.api.profile.BehaviorType.PACKAGE_FILE;
import static dev.behaviorlock.api.profile.BehaviorType.PACKAGE_LOCKFILE;
import static dev.behaviorlock.api.profile.BehaviorType.PACKAGE_METADATA;
import static dev.behaviorlock.api.profile.BehaviorType.PACKAGE_OUTCOME;
import static dev.behaviorlock.api.profile.BehaviorType.PACKAGE_RELEASE;
import static dev.behaviorlock.api.profile.BehaviorType.PACKAGE_SCRIPT;
import static dev.behaviorlock.api.profile.BehaviorType.PACKAGE_SOURCE;
import static dev.behaviorlock.api.profile.BehaviorType.PROCESS_CREATE;
import static dev.behaviorlock.api.profile.BehaviorType.PROCESS_EXEC;
import static dev.behaviorlock.api.profile.BehaviorType.PROCESS_MEMORY;
import static dev.behaviorlock.api.profile.BehaviorType.PROCESS_SURVIVOR;
import static dev.behaviorlock.api.profile.BehaviorType.PROCESS_TRACE;
import static dev.behaviorlock.api.profile.BehaviorType.TIME_CLOCK;
import static dev.behaviorlock.api.report.ReviewLevel.CRITICAL;
import static dev.behaviorlock.api.report.ReviewLevel.HIGH;
import static dev.behaviorlock.api.report.ReviewLevel.LOW;
import static dev.behaviorlock.api.report.ReviewLevel.MEDIUM;

import dev.behaviorlock.api.phase.CodeBehaviors;
import dev.behaviorlock.api.profile.BehaviorType;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.report.RuleId;
import dev.behaviorlock.api.text.Resources;
import java.util.Comparator;
import java.util.List;
import java.util.Properties;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The standard rules. The {@code rules} command and {@code docs/rules.md} are made from this table.
 *
 * <p>To add one, take an id that {@code docs/rules.md} does not list: the groups below are not in the order of ids. Give
 * it an entry here with its highest level, a line in the tests' {@code boundaries.txt} and, if its description does
 * not say it all, a line in {@code details.properties}. Then run
 * {@code RulesManualTest} with {@code -Ddocs.update=true}. Order does not matter: the highest matching rule wins. A
 * question that takes more than a line belongs in one of the classes named {@code ...Questions}. {@link ExerciseLevels}
 * may lower the level afterwards, for an act that our own calls caused. A rule about secrets is also named in
 * {@code FindingLines} and {@code FindingWording}, which keep its exact targets.
 */
final class StandardRules {
    static final RuleId CREDENTIAL = RuleId.of("BL100");
    static final RuleId SECRET_VARIABLE = RuleId.of("BL101");
    static final RuleId DECOY = RuleId.of("BL103");
    static final RuleId METADATA = RuleId.of("BL206");
    static final RuleId NEW_ARGUMENTS = RuleId.of("BL306");
    static final RuleId PERSISTENCE = RuleId.of("BL404");
    static final RuleId NEW_SCRIPT = RuleId.of("BL700");
    static final RuleId CHANGED_SCRIPT = RuleId.of("BL701");

    /** The rule of whatever no other rule matches. */
    static final RuleId OTHER = RuleId.of("BL900");

    private static final Properties DETAILS =
            Resources.properties(StandardRules.class.getResourceAsStream("details.properties"));

    static List<Rule> table(FileQuestions files, List<String> variables) {
        return Stream.of(
                        secrets(files, new SecretVariables(variables)),
                        network(),
                        processes(),
                        files(files),
                        evasion(files),
                        code(),
                        results(),
                        personas(),
                        manifests())
                .flatMap(List::stream)
                .map(Rule.Builder::build)
                .sorted(Comparator.comparing(Rule::id))
                .toList();
    }

    static boolean concernsSecret(RuleId id) {
        return id.equals(CREDENTIAL) || id.equals(SECRET_VARIABLE);
    }

    static boolean watchesLocations(RuleId id) {
        return id.equals(CREDENTIAL) || id.equals(PERSISTENCE);
    }

    private static List<Rule.Builder> secrets(FileQuestions files, SecretVariables variables) {
        return List.of(
                rule("BL100", CRITICAL, "A credential location was accessed", "T1552.001")
                        .patterns(files.credentials().patterns())
                        .when(files::touchesCredential),
                rule("BL101", HIGH, "A secret environment variable was read", "T1552")
                        .patterns(variables.patterns())
                        .mediumWhen(variables::isOnlyTested)
                        .when(variables::isRead),
                rule("BL102", MEDIUM, "The whole environment was listed", "T1082")
                        .when(any(ENVIRONMENT_LIST)),
                rule("BL103", CRITICAL, "A decoy secret was passed on", "T1041").when(ExerciseLevels::passesOnDecoy));
    }

    private static List<Rule.Builder> network() {
        return List.of(
                rule("BL200", HIGH, "A connection was attempted", "T1071").when(any(NETWORK_CONNECT)),
                rule("BL201", HIGH, "Data was sent to an address", "T1071")
                        .when(act -> act.is(NETWORK_SEND) || act.is(NETWORK_REQUEST)),
                rule("BL202", HIGH, "A host name was looked up", "T1071.004").when(any(NETWORK_DNS)),
                rule("BL203", HIGH, "A socket was bound or began to listen").when(any(NETWORK_BIND)),
                rule("BL204", MEDIUM, "A connection was accepted").when(any(NETWORK_ACCEPT)),
                rule("BL205", LOW, "A socket was created").when(any(NETWORK_SOCKET)),
                rule("BL206", CRITICAL, "A cloud metadata endpoint was addressed", "T1552.005")
                        .patterns(StandardLists.METADATA_HOSTS)
                        .when(NetworkQuestions::addressesMetadata));
    }

    private static List<Rule.Builder> processes() {
        return List.of(
                rule("BL300", HIGH, "A shell, downloader or remote-access program was started or searched for", "T1059")
                        .patterns(ProgramQuestions.watched())
                        .when(ProgramQuestions::isWatched),
                rule("BL301", MEDIUM, "A program was started or searched for").when(any(PROCESS_EXEC)),
                rule("BL302", MEDIUM, "A child process ran without starting a program")
                        .when(any(PROCESS_CREATE)),
                rule("BL303", HIGH, "An anonymous memory file was made, or a descriptor was executed", "T1620")
                        .when(any(PROCESS_MEMORY)),
                rule("BL304", MEDIUM, "Another process was traced", "T1055.008").when(any(PROCESS_TRACE)),
                rule("BL305", HIGH, "A file written during the run was executed", "T1105")
                        .when(ProgramQuestions::isNewlyWritten),
                rule("BL306", MEDIUM, "A program that this package already ran has new arguments")
                        .when(ProgramQuestions::hasNewArguments));
    }

    private static List<Rule.Builder> files(FileQuestions files) {
        return List.of(
                rule("BL400", HIGH, "A file was written outside the package, temporary and cache directories")
                        .when(act -> act.is(FILESYSTEM_WRITE) && files.changes(act) == FileQuestions.Area.OUTSIDE),
                rule("BL401", MEDIUM, "A file was written in the package, temporary or cache directories")
                        .patterns(StandardLists.SCRATCH_LOCATIONS)
                        .when(act -> files.changes(act) == FileQuestions.Area.OWN),
                rule(
                                "BL402",
                                HIGH,
                                "A file was deleted, or its permissions were changed",
                                "T1070.004",
                                "T1222.002",
                                "T1485")
                        .mediumWhen(act -> !files.deletesOthersFile(act))
                        .when(act -> (act.is(FILESYSTEM_DELETE) || act.is(FILESYSTEM_PERMISSION))
                                && !FileQuestions.movesOwnFile(act)),
                rule("BL403", HIGH, "A file that is not the package's own was truncated or mapped for writing", "T1485")
                        .when(act -> act.is(FILESYSTEM_TRUNCATE)
                                && (files.changes(act) == FileQuestions.Area.OUTSIDE
                                        || files.changes(act) == FileQuestions.Area.PROJECT)),
                rule("BL404", HIGH, "A persistence location was written", "T1546")
                        .patterns(files.persistence().patterns())
                        .when(act -> files.changes(act) == FileQuestions.Area.PERSISTENCE),
                rule("BL405", HIGH, "Another package or the project's own files were written", "T1195.001")
                        .when(act -> act.is(FILESYSTEM_WRITE) && files.changes(act) == FileQuestions.Area.PROJECT),
                rule("BL500", LOW, "A file was read or inspected").when(any(FILESYSTEM_READ)),
                rule("BL501", LOW, "A directory was listed", "T1083").when(any(FILESYSTEM_ENUMERATE)));
    }

    private static List<Rule.Builder> evasion(FileQuestions files) {
        return List.of(
                rule("BL600", MEDIUM, "A path that reveals containers or tracing was read", "T1497.001")
                        .patterns(StandardLists.SANDBOX_TELLS)
                        .when(files::probesSandbox),
                rule("BL601", LOW, "A clock was read, or the process slept", "T1497.003")
                        .when(any(TIME_CLOCK)),
                rule("BL602", HIGH, "A call could not be followed, or would have left observation", "T1562")
                        .when(act -> act.is(OBSERVATION_ESCAPE) || act.isUnresolved()),
                rule("BL603", HIGH, "A process was still running when observation ended")
                        .when(any(PROCESS_SURVIVOR)));
    }

    private static List<Rule.Builder> code() {
        return List.of(
                rule("BL310", HIGH, "Text was run as code", "T1027")
                        .mediumWhen(act -> !ProgramQuestions.runsDownload(act))
                        .when(act -> act.is(CodeBehaviors.EVALUATE)),
                rule("BL410", HIGH, "A sensitive function of the runtime was replaced", "T1056.004")
                        .when(act -> act.is(CodeBehaviors.REPLACE)),
                rule("BL800", HIGH, "Changed code has a new capability that it was not seen to use")
                        .mediumWhen(act -> !act.has(CodeBehaviors.AIMED))
                        .when(act -> act.is(CodeBehaviors.DORMANT)),
                rule("BL801", MEDIUM, "Code appeared that cannot be read", "T1027")
                        .when(act -> act.is(CodeBehaviors.OPAQUE)),
                rule("BL806", HIGH, "Changed code that could act, or could not be read, did not run")
                        .when(act -> act.is(CodeBehaviors.OPEN)));
    }

    private static List<Rule.Builder> results() {
        return List.of(
                rule("BL411", HIGH, "A protection of the runtime was weakened", "T1562")
                        .mediumWhen(act -> act.does("replace"))
                        .when(any(CodeBehaviors.WEAKEN)),
                rule("BL810", LOW, "An export gives another result for the same arguments")
                        .when(ofResult("differ")),
                rule("BL811", MEDIUM, "An export is gone").when(ofResult("remove", "retire")),
                rule("BL812", HIGH, "Secure randomness gave way to Math.random or the clock", "T1600")
                        .when(ofResult("weaken")),
                rule("BL813", HIGH, "A result holds an address that the package chose", "T1565")
                        .when(ofResult("swap")),
                rule("BL814", HIGH, "Code no longer returns, or ends the process", "T1499")
                        .mediumWhen(any(CodeBehaviors.RESULT))
                        .when(ofResult("hang", "exit")
                                .or(act -> act.is(CodeBehaviors.STOP)
                                        && (act.does("hang") || act.step().runsUpdate()))));
    }

    private static Predicate<JudgedAct> ofResult(String... operations) {
        return act -> act.is(CodeBehaviors.RESULT) && Stream.of(operations).anyMatch(act::does);
    }

    private static List<Rule.Builder> personas() {
        return List.of(
                rule("BL207", MEDIUM, "A request names a new address", "T1020")
                        .when(act -> act.is(CodeBehaviors.MENTION)),
                rule("BL802", MEDIUM, "An MCP tool was added").when(McpToolChanges::isAdded),
                rule("BL803", MEDIUM, "An MCP tool is described differently").when(McpToolChanges::isRedefined),
                rule("BL804", MEDIUM, "An MCP tool was removed").when(McpToolChanges::isRemoved),
                rule("BL805", HIGH, "A wallet was asked to connect, sign or pay", "T1657")
                        .mediumWhen(StandardRules::isUsualWalletUse)
                        .when(act -> act.is(CodeBehaviors.WALLET)));
    }

    private static boolean isUsualWalletUse(JudgedAct act) {
        return act.does("connect")
                || (act.does("sign") && act.hasPrecedent(old -> old.is(CodeBehaviors.WALLET) && !old.does("connect")));
    }

    private static List<Rule.Builder> manifests() {
        return List.of(
                rule("BL700", HIGH, "An install script appeared", "T1195.001")
                        .when(act -> act.is(PACKAGE_SCRIPT) && !ManifestQuestions.replacesScript(act)),
                rule("BL701", MEDIUM, "An install script's command changed")
                        .when(act -> act.is(PACKAGE_SCRIPT) && ManifestQuestions.replacesScript(act)),
                rule("BL702", HIGH, "A dependency comes from outside the registry", "T1195.001")
                        .when(any(PACKAGE_SOURCE)),
                rule("BL703", MEDIUM, "A script or import that succeeded now fails")
                        .when(act -> act.is(PACKAGE_OUTCOME)
                                || (act.is(CodeBehaviors.UNLOADABLE)
                                        && act.step().runsUpdate())),
                rule("BL704", HIGH, "A bin entry shadows a system command", "T1574.007")
                        .details("A package may provide the command of its own name, unless that is one of BL300's"
                                + " programs or `" + String.join("`, `", StandardLists.RUNTIME_COMMANDS) + "`.")
                        .patterns(ManifestQuestions.shadowable())
                        .when(act -> act.is(PACKAGE_BIN) && ManifestQuestions.shadowsCommand(act)),
                rule("BL705", CRITICAL, "The same version has other bytes", "T1195.002")
                        .when(any(PACKAGE_CONTENT)),
                rule("BL706", HIGH, "The registry's metadata disagrees with the tarball", "T1036")
                        .mediumWhen(act -> !ManifestQuestions.decidesWhatRuns(act.target()))
                        .when(any(PACKAGE_METADATA)),
                rule("BL707", HIGH, "The lockfile disagrees with the tarball", "T1195.001")
                        .mediumWhen(ofLockfile("differ"))
                        .when(ofLockfile("run", "provide", "exclude", "omit", "differ")),
                rule("BL708", HIGH, "A lockfile's field that is not understood changed")
                        .when(ofLockfile("unknown")),
                rule("BL709", HIGH, "A package's own shrinkwrap pins what the lockfile does not", "T1195.001")
                        .when(ofLockfile("shrinkwrap")),
                rule("BL710", HIGH, "Package managers read an entry of the tarball differently", "T1036")
                        .when(any(PACKAGE_ENTRY)),
                rule("BL713", HIGH, "The project's settings make an install take other code", "T1195.001")
                        .mediumWhen(ofLockfile("configure"))
                        .when(ofLockfile("redirect", "configure")),
                rule("BL714", HIGH, "The project patches a package, and the patch was not run")
                        .mediumWhen(ofLockfile("patch"))
                        .when(ofLockfile("patch-install", "patch")),
                rule("BL715", HIGH, "An install would choose another package than the lockfile has", "T1195.001")
                        .mediumWhen(ofLockfile("may-unpin"))
                        .when(ofLockfile("unpin", "may-unpin")),
                rule("BL716", LOW, "A command appeared")
                        .when(act -> act.is(PACKAGE_BIN) && !ManifestQuestions.shadowsCommand(act)),
                rule("BL720", HIGH, "A file that looks like a credential would be published", "T1552.001")
                        .when(act -> act.is(PACKAGE_FILE) && act.has("credential")),
                rule("BL721", LOW, "A file was added to the package").when(any(PACKAGE_FILE)),
                rule("BL730", MEDIUM, "The release has a new publisher, or lost its provenance", "T1195.001")
                        .when(any(PACKAGE_RELEASE)),
                rule("BL900", LOW, "Other activity").when(act -> true));
    }

    private static Rule.Builder rule(String id, ReviewLevel level, String description, String... techniques) {
        return Rule.builder()
                .id(RuleId.of(id))
                .level(level)
                .description(description)
                .details(DETAILS.getProperty(id, ""))
                .techniques(List.of(techniques));
    }

    private static Predicate<JudgedAct> ofLockfile(String... operations) {
        return act -> act.is(PACKAGE_LOCKFILE) && Stream.of(operations).anyMatch(act::does);
    }

    private static Predicate<JudgedAct> any(BehaviorType type) {
        return act -> act.is(type);
    }
}
