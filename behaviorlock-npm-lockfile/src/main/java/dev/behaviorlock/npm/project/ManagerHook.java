package dev.behaviorlock.npm.project;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A setting that makes a package manager run or install other code than the lockfile's packages and their scripts.
 *
 * @param name as it is written
 */
public record ManagerHook(String name, String value) {
    /** Names are compared without case and punctuation, since each file spells them in its own way. */
    private static final Pattern RUNS_CODE = Pattern.compile(
            "scriptshell|nodeoptions|git|(global)?pnpmfile|extensionfile|yarnpath|plugins|scanner|checksumbehavior");

    private static final Pattern USES_LOCKFILE =
            Pattern.compile("packagelock|shrinkwrap|lockfile|sharedworkspacelockfile");
    private static final Pattern OTHER_LOCKFILE = Pattern.compile(
            "(install)?nolockfile|lockfiledir|lockfilefilename|gitbranchlockfile|userconfig|globalconfig");
    private static final Pattern FOREIGN_CODE = Pattern.compile(
            "node_modules|://|data:|(^|\\s)(-r|--require|--import|--(experimental-)?loader)[\\s=]+[^.\\s]");

    /** Picks the hooks among a file's settings. */
    static List<ManagerHook> among(Map<String, Object> settings) {
        return settings.entrySet().stream()
                .map(setting -> new ManagerHook(setting.getKey(), String.valueOf(setting.getValue())))
                .filter(hook -> hook.is(RUNS_CODE) || hook.leavesTheLockfile())
                .toList();
    }

    private boolean is(Pattern names) {
        return names.matcher(name.replaceAll("\\W", "").toLowerCase(Locale.ROOT))
                .matches();
    }

    private boolean leavesTheLockfile() {
        // npm takes 0, null and an empty value for false too.
        return is(USES_LOCKFILE) ? !value.equals("true") : is(OTHER_LOCKFILE) && !value.equals("false");
    }

    /** Whether the code that it brings in is neither the project's own nor pinned by the lockfile. */
    public boolean bringsForeignCode() {
        return leavesTheLockfile() || FOREIGN_CODE.matcher(value).find();
    }
}
