package dev.behaviorlock.api;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Every kind of {@link Notice} that this release gives, with the names of its arguments. A later release may have more.
 * {@link #TEXT} holds words that have no kind, such as an error message or a sentence that an earlier release stored.
 *
 * <p>A new kind is a constant here, and its wording in the report module's {@code notices.properties}. Stored files hold
 * the ids and the names of arguments, so neither is ever renamed. To show one, add it to a report's {@code notes}, a package's
 * {@code details}, a comparison's {@code limitations} or a capture's {@code gaps}.
 */
@SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
public enum NoticeKind implements NamedConstant {
    // Parts of other notices
    TEXT("text"),
    ITEM_WITH_CAUSE("item", "cause"),
    STEP("script", "package"),
    A_PROCESS,
    EXIT_CODE("code"),

    // Gaps in a tree of packages
    DEPENDENCY_NOT_FROM_REGISTRY("dependency", "package"),
    DEPENDENCY_NOT_IN_LOCKFILE("dependency", "package"),
    DEPENDENCY_OUTSIDE_REGISTRY("package", "dependency", "source"),
    DEPENDENCY_UNRESOLVED("package", "dependency"),
    DEPENDENCY_UNOBSERVABLE("package"),
    DEPENDENCY_GONE("package"),
    DEPENDENCIES_NOT_INSPECTED("package", "count"),
    VERSION_CYCLE("package", "dependency"),
    PATCH_NOT_APPLIED("package"),
    PACKAGE_NOT_FROM_REGISTRY("package"),
    PACKAGE_IS_RUNTIME("package"),
    SCRIPTS_LEFT_OUT("package"),

    // Gaps in a run
    IMPORT_UNSUPPORTED("package"),
    IMPORT_LEFT_TIMER("package"),
    ENTRY_POINT_NOT_LOADED("package", "error"),
    FORCED_CALLS_OUT_OF_TIME,
    STEP_NEVER_STARTED("script", "package"),
    STEP_NEVER_ENDED("script", "package"),
    STEP_LOST_DRIVER("script", "package"),
    DRIVER_MISSED_PACKAGE,
    RESULT_NOT_JSON("file"),
    DESCRIPTOR_LIMIT_REACHED("limit", "actor"),
    PROCESS_LIMIT_REACHED("limit", "actor"),
    DISK_LIMIT_REACHED("limit", "actor"),
    FILE_SIZE_LIMIT_REACHED("limit", "actor"),
    HELPERS_CHANGED("package", "directory"),
    SYSTEM_VIEW_CHANGED("call"),
    SINKHOLE_DROPPED_REQUESTS("count"),
    SINKHOLE_LOG_OVERFLOWED,
    SINKHOLE_SCANNED_PARTLY,
    SINKHOLE_DROPPED_ADDRESSES,

    // Gaps in a trace
    PROFILE_LIMIT_PASSED("limit"),
    TRACE_LIMIT_PASSED("limit"),
    TOO_MANY_SEQUENCES("limit"),
    TOO_MANY_PROCESSES("limit"),
    CHILDREN_NOT_TRACED("count"),
    CREATION_NOT_TRACED("count"),
    TRACE_ENDS_WITHIN_LINE("line"),
    TRACE_ENDS_EARLY("line"),
    TRACE_NOT_UNDERSTOOD,
    ARTIFACT_UNKNOWN("artifact"),
    GO_CAPTURE,
    GO_COMMAND_FAILED("code"),

    // Limitations of one side of a comparison
    RUN_INCOMPLETE("cause"),
    TRACE_INCOMPLETE,
    STEP_FAILED("script", "package", "ending"),
    STEP_FAILED_WITH_ERROR("script", "package", "ending", "error"),
    POSED_SCRIPT_FAILED("script", "package", "persona", "cause"),
    UNKNOWN_SYSTEM_CALLS("calls"),
    UNREADABLE_LINES("count"),
    STRINGS_CUT,
    FROM_CACHE,

    // Limitations of a comparison
    NO_OLD_VERSION,
    OLD_VERSION_NOT_OBSERVED("package", "cause"),
    OLD_VERSION_NOT_RUN,
    OLD_VERSION_PARTLY_RUN,
    NAMES_DIFFER("old", "new"),
    PROGRAM_RENAMED("package", "program"),
    SECRET_USED_BY_OTHER_PROGRAM("package", "secret"),
    WAIVER_EXPIRED("rule", "package", "target", "expires"),
    RUN_CUT_SHORT("package"),

    // Limitations of a way of observing
    NOTHING_RUN,
    TRACE_SUPPLIED,
    CAPTURE_WITHOUT_STEPS,
    NETWORK_SINKHOLE,
    NETWORK_OFFLINE,
    VARIABLES_SEEN_ONLY_IN_NODE,
    ONE_SYSTEM,
    FEW_PERSONAS,
    LIFECYCLE_SCOPE,
    IMPORT_SCOPE,
    EXERCISE_SCOPE,
    DRIVER_SCOPE,
    PROGRAM_SCOPE,

    // A run in which no step was observed
    NO_SCRIPT_RAN,
    NO_ENTRY_POINT_LOADED,
    NOTHING_IMPORTED,
    NO_CODE_LOADED,
    DRIVER_NOT_RUN,

    // What a receipt leaves out
    FILES_WITHOUT_CODE("files"),
    FOREIGN_FILES("files"),
    FILES_NOT_COMPARED("files"),
    FILES_NOT_LOADED("files"),
    RESULTS_NOT_COMPARED,
    FUNCTIONS_COPIED("tasks"),
    CAPABILITIES_NOT_RUN("places"),
    TASKS_STOPPED("tasks"),
    TASKS_CRASHED("tasks"),
    TASK_CALL("place"),
    TASK_LOAD,
    WORK_UNFINISHED("triggers"),
    NO_MCP_SERVER,
    MCP_TOOLS_NOT_CALLED,

    // Triggers: what was done to see a finding
    TRIGGER_STEP("step"),
    TRIGGER_LOAD("file"),
    TRIGGER_CALL("function"),
    TRIGGER_UNNAMED_CALL,
    TRIGGER_DEFAULT_EXPORT("file"),
    TRIGGER_CALLBACK("file"),
    TRIGGER_SUBCOMMAND("subcommand"),
    TRIGGER_COMMAND("command"),
    TRIGGER_TIMER("after"),
    TRIGGER_EVENT("event", "after"),
    TRIGGER_MCP_START("command"),
    TRIGGER_MCP_LISTING,
    TRIGGER_MCP_TOOL("tool"),

    // What a review did about a package
    NO_LONGER_INSTALLED,
    SAME_VERSION_OTHER_DIGEST,
    PROJECT_DIRECTORY,
    NOT_FROM_REGISTRY("address"),
    SCOPE_REGISTRY_ADVICE("origin", "setting"),
    DOWNLOADED_RUNTIME("address"),
    PATCHED,
    NO_LONGER_PATCHED,
    OTHER_PLATFORM("platform"),
    POSED_AS_OTHER_PLATFORM,
    ONLY_MANIFEST_COMPARED,
    LOCKFILE_ENTRY_CHANGED,
    NEEDS_UNPINNED("dependencies"),
    STATIC_MODE,
    DEPENDENCIES_CHANGED,
    PACKAGE_MANAGER,
    NO_ENTRY_POINT,
    GIVEN_UNDECLARED("packages"),
    OBSERVATION_INCOMPLETE("version", "causes"),
    OLD_VERSION_UNAVAILABLE("package", "cause"),
    KNOWN_UNOBSERVABLE("expires", "reason", "causes"),
    UNOBSERVABLE_ADVICE,
    UNOBSERVABLE_EXPIRED("expires"),

    // Notes on lockfiles
    FOR_LOCKFILE("lockfile", "note"),
    NO_LOCKFILE_REVIEWED,
    LOCKFILES_REVIEWED("lockfiles"),
    LOCKFILES_NOT_REVIEWED("lockfiles"),
    LOCKFILES_IGNORED("lockfiles"),
    OTHER_LOCKFILES_UNKNOWN("cause"),
    LOCKFILE_REMOVED("lockfile"),
    LOCKFILE_MOVED("lockfile"),
    BASE_WITHOUT_LOCKFILE("base"),
    HEAD_SETTINGS_IGNORED("file"),
    PAIRING_OPEN("package", "first", "others"),
    PEERS_UNKNOWN("count", "example"),
    KEPT_WITHOUT_TARBALLS,
    KEPT_WITHOUT_PACKAGE_MANAGER,
    SHRINKWRAP_AND_LOCKFILE,

    // Notes on behaviorlock.lock
    LOCK_WRITTEN("accepted", "added", "removed"),
    LOCK_NOT_WRITTEN,
    LOCK_NOT_CHANGED,
    LOCK_NOTHING_TO_ADD,
    LOCK_LINE_ADDED("line"),
    LOCK_LINE_TO_ADD("line"),
    LOCK_LINE_TO_REMOVE("command", "line"),
    LOCK_LINE_UNNEEDED("line"),
    MORE_LINES("count"),
    LOCK_COMMIT_ADVICE,
    LOCK_ACCEPT_ADVICE("command"),
    LOCK_OPTION_ADVICE,
    LOCK_OF_BASE_COUNTS,
    LOCK_OBSERVED_OTHERWISE,
    FINDINGS_CUT_SHORT,

    // Notes on what would be published
    NEVER_PUBLISHED("package"),
    FILES_ADDED("count", "files"),
    FILES_REMOVED("count", "files"),
    NO_FILES_ADDED,
    NO_FILES_REMOVED,

    // Titles
    TITLE_PAIR("old", "new"),
    TITLE_PACKAGE("package"),
    TITLE_REVIEW("base", "head"),
    TITLE_LOCK,
    TITLE_CHECK;

    private final List<String> parameters;

    NoticeKind(String... parameters) {
        this.parameters = List.of(parameters);
    }

    /** Returns the names of its arguments. */
    public List<String> parameters() {
        return parameters;
    }

    /** Returns a notice of this kind, given a value for each of its {@link #parameters()} in order. */
    public Notice of(Object... values) {
        if (values.length != parameters.size()) {
            throw new IllegalArgumentException(id() + " takes " + parameters + ", not " + values.length + " values");
        }
        Map<String, Object> arguments = new LinkedHashMap<>();
        for (int i = 0; i < values.length; i++) {
            arguments.put(parameters.get(i), values[i]);
        }
        return new Notice(id(), arguments);
    }
}
