package dev.behaviorlock.rules;

import dev.behaviorlock.api.text.WordLists;
import java.util.List;

/** The locations, variables, hosts and programs that the standard rules look for, from {@code lists.properties}. */
final class StandardLists {
    private static final WordLists LISTS = new WordLists(StandardLists.class.getResourceAsStream("lists.properties"));

    static final List<String> PERSISTENCE_LOCATIONS = LISTS.get("persistence-locations");
    static final List<String> SECRET_SUFFIXES = LISTS.get("secret-suffixes");
    static final List<String> SECRET_VARIABLES = LISTS.get("secret-suffixes", "named-secrets");
    static final List<String> SCRATCH_LOCATIONS = LISTS.get("scratch-locations");
    static final List<String> USERS_FILES = LISTS.get("users-files");
    static final List<String> PROJECT_SETTINGS = LISTS.get("project-settings");
    static final List<String> BUILD_OUTPUT = LISTS.get("build-output");
    static final List<String> STREAMS = LISTS.get("streams");
    static final List<String> SANDBOX_TELLS = LISTS.get("sandbox-tells");
    static final List<String> METADATA_HOSTS = LISTS.get("metadata-hosts");
    static final List<String> SHELLS = LISTS.get("shells");
    static final List<String> NETWORK_TOOLS = LISTS.get("network-tools");
    static final List<String> RUNTIME_COMMANDS = LISTS.get("runtime-commands");
    static final List<String> SYSTEM_COMMANDS = LISTS.get("system-commands");

    private StandardLists() {}
}
