package dev.behaviorlock.npm.plan;

import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.api.isolation.Tool;
import dev.behaviorlock.api.isolation.Toolchain;

/** Finds the programs that a plan needs. */
final class Tools {
    static Tool require(Toolchain toolchain, String name) {
        Tool tool = toolchain.tools().get(name);
        if (tool == null) {
            throw new RequestRefusedException(
                    "the backend %s offers no %s, which this phase needs, so nothing was run. Install it, or use an image that has it."
                            .formatted(toolchain.backend(), name));
        }
        return tool;
    }
}
