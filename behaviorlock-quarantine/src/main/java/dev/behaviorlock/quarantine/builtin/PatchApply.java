package dev.behaviorlock.quarantine.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.quarantine.operation.OperationContext;
import dev.behaviorlock.quarantine.operation.OperationException;
import dev.behaviorlock.quarantine.operation.Outcome;
import dev.behaviorlock.quarantine.source.StagedTree;
import java.util.List;
import java.util.Map;

/** The patch applies, and the patched tree arrives in a sandbox byte for byte. None of its code runs. */
final class PatchApply extends BuiltIn {
    private static final String SCRIPT = "tree-digest.cjs";

    PatchApply() {
        super(
                "patch-apply/v1",
                Needs.PATCH,
                analysisLimits().memoryBytes(1536L << 20).outputBytes(64 << 10));
    }

    @Override
    public Outcome run(OperationContext context) {
        String seen = new String(output(context, scripts(SCRIPT), SCRIPT), UTF_8);
        Digest expected = StagedTree.manifest(context.files(), context.executables());
        if (!seen.equals(expected.toString())) {
            throw OperationException.blocked(
                    "output-invalid",
                    "the sandbox did not see the patched tree " + expected + "; check the backend with the doctor");
        }
        return Outcome.builder()
                .summary("the patch applies, and changes "
                        + context.changedPaths().size() + " path(s)")
                .details(Map.of("changedPaths", List.copyOf(context.changedPaths())))
                .build();
    }
}
