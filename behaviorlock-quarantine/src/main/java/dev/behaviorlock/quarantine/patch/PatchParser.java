package dev.behaviorlock.quarantine.patch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.behaviorlock.common.files.TextFiles;
import dev.behaviorlock.quarantine.operation.OperationException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads the output of {@code git diff}, {@code git show} and {@code git format-patch}. */
public final class PatchParser {
    private static final Pattern COMMIT =
            Pattern.compile("(?:From|commit) [0-9a-f]{40}(?:[0-9a-f]{24})?(?:[ \r].*)?", Pattern.DOTALL);
    private static final Pattern ENCODED_MAIL = Pattern.compile(
            "(?i)content-transfer-encoding:(?!\\s*[78]bit\\s*$).*|content-type:\\s*multipart.*", Pattern.DOTALL);

    private final PatchLines lines;
    private final int maxFiles;
    private final List<List<FileChange>> commits = new ArrayList<>();
    private int files;

    private PatchParser(String text, int maxFiles) {
        this.lines = new PatchLines(text);
        this.maxFiles = maxFiles;
    }

    /** Parses a patch, or throws an {@link OperationException} that names the line at fault. */
    public static Patch parse(byte[] bytes, int maxFiles) {
        String text = new String(bytes, ISO_8859_1);
        if (TextFiles.hasByteOrderMark(bytes)) {
            throw OperationException.blocked(
                    "patch-malformed",
                    "the patch starts with a byte order mark, so an editor or shell has re-encoded it; write it with"
                            + " 'git diff --output=FILE'");
        }
        if (text.indexOf(0) >= 0) {
            throw OperationException.blocked("patch-binary", "the patch holds a NUL byte; only text is accepted");
        }
        if (!text.isEmpty() && !text.endsWith("\n")) {
            throw OperationException.blocked(
                    "patch-malformed", "the patch's last line has no line feed, so it may be cut short; save it whole");
        }
        return new PatchParser(text, maxFiles).series();
    }

    private Patch series() {
        skipBlankLines();
        boolean described = COMMIT.matcher(lines.peek()).matches();
        while (!lines.atEnd()) {
            if (described && COMMIT.matcher(lines.peek()).matches()) {
                skipDescription();
                commit();
                if (lines.peek().equals("-- ") || lines.peek().startsWith("base-commit: ")) {
                    skipProse(true);
                }
            } else if (commits.isEmpty() && lines.peek().startsWith(FileChangeParser.START)) {
                commit();
            } else {
                throw lines.malformed(
                        files == 0
                                ? "it is neither 'diff --git' nor the start of a commit"
                                : "the line is outside every hunk, so a hunk's counts are wrong or text was added");
            }
        }
        if (files == 0) {
            throw OperationException.blocked("patch-malformed", "the patch changes no file");
        }
        return new Patch(commits);
    }

    private void commit() {
        List<FileChange> changes = new ArrayList<>();
        Set<String> written = new HashSet<>();
        Set<String> consumed = new HashSet<>();
        while (lines.peek().startsWith(FileChangeParser.START)) {
            if (++files > maxFiles) {
                throw lines.refuse("input-too-large", "it changes more than " + maxFiles + " files; split it");
            }
            FileChange change = FileChangeParser.parse(lines);
            boolean writes = change.kind() != FileChange.Kind.DELETE;
            boolean consumes = change.kind() != FileChange.Kind.ADD && change.kind() != FileChange.Kind.COPY;
            if ((writes && !written.add(change.to())) || (consumes && !consumed.add(change.from()))) {
                throw lines.malformed("'" + change.to() + "' is changed twice in one commit");
            }
            changes.add(change);
            skipBlankLines();
        }
        commits.add(changes);
    }

    private void skipDescription() {
        for (lines.next(); !lines.peek().isEmpty() && !lines.peek().startsWith(FileChangeParser.START); ) {
            if (ENCODED_MAIL.matcher(lines.peek()).matches()) {
                throw lines.malformed("the mail is encoded or has attachments");
            }
            skipProseLine();
        }
        skipProse(false);
    }

    /** Skips a message or signature, up to the next commit or, after a message, its diff. */
    private void skipProse(boolean signature) {
        while (!lines.atEnd()
                && !(lines.peek().startsWith("From ")
                        && COMMIT.matcher(lines.peek()).matches())
                && (signature || !lines.peek().startsWith(FileChangeParser.START))) {
            skipProseLine();
        }
    }

    /** Whatever {@code git am} or {@code patch} could apply must not be skipped here as if it were prose. */
    private void skipProseLine() {
        String line = lines.peek().stripLeading();
        if (line.startsWith("@@ -")
                || line.startsWith("@@@ -")
                || line.startsWith(FileChangeParser.START)
                || (line.startsWith("*** ") && lines.peek(1).stripLeading().startsWith("--- "))) {
            throw lines.malformed("a message or signature holds a diff, which other tools would apply");
        }
        lines.next();
    }

    private void skipBlankLines() {
        while (!lines.atEnd() && lines.peek().isEmpty()) {
            lines.next();
        }
    }
}
