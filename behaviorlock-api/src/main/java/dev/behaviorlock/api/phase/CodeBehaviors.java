package dev.behaviorlock.api.phase;

import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.BehaviorType;

/** The kinds of behavior that only the code diff and the exercise phase give. {@code docs/behaviors.md} describes them. */
public final class CodeBehaviors {
    /** Text was run as code. */
    public static final BehaviorType EVALUATE = BehaviorType.of("code.evaluate");

    /** A function of the runtime or the page was replaced. */
    public static final BehaviorType REPLACE = BehaviorType.of("code.replace");

    /** The main entry point could not be loaded. */
    public static final BehaviorType UNLOADABLE = BehaviorType.of("code.unloadable");

    /** Changed code has a capability that the other version lacks, and was not seen to use it. */
    public static final BehaviorType DORMANT = BehaviorType.of("code.dormant");

    /** A file appeared that cannot be read as source. */
    public static final BehaviorType OPAQUE = BehaviorType.of("code.opaque");

    /** Changed code that could act, or could not be read, did not run. */
    public static final BehaviorType OPEN = BehaviorType.of("code.open");

    /** An export is gone, or a call ends otherwise than in the old version. */
    public static final BehaviorType RESULT = BehaviorType.of("code.result");

    /** Certificate checks were turned off, or a built-in object was changed. */
    public static final BehaviorType WEAKEN = BehaviorType.of("code.weaken");

    /** Loading the main entry point did not end, or ended the process. */
    public static final BehaviorType STOP = BehaviorType.of("code.stop");

    /** A request named an e-mail address, a URL or a wallet's address. */
    public static final BehaviorType MENTION = BehaviorType.of("network.mention");
    /** An MCP server offers a tool, or no longer does. */
    public static final BehaviorType TOOL = BehaviorType.of("mcp.tool");
    /** The page's wallet was asked to connect, to sign, or to pay an address of the package's choice. */
    public static final BehaviorType WALLET = BehaviorType.of("page.wallet");

    /** The trait of a dormant capability that stands beside a new host or encoded text. */
    public static final String AIMED = "aimed";

    /** The target of an evaluation whose text the sinkhole had sent. */
    public static final String DOWNLOADED = "text from the network";

    /** Returns whether a behavior comes from comparing both versions' code or results, and so is new without any comparison of runs. */
    public static boolean isFromCodeDiff(Behavior behavior) {
        return behavior.type().equals(DORMANT)
                || behavior.type().equals(OPAQUE)
                || behavior.type().equals(OPEN)
                || behavior.type().equals(RESULT);
    }
}
