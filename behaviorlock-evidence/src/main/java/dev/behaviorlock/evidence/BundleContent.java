package dev.behaviorlock.evidence;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.profile.Artifact;
import dev.behaviorlock.api.text.Printable;
import dev.behaviorlock.evidence.Statement.About;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What is to be signed: profiles, further files, and what the signer claims about them. */
public final class BundleContent {
    /** The kind of a bundle that was given no other. */
    public static final String PROFILES = "profiles";

    static final String ATTACHMENTS = "attachments/";

    final String kind;
    final List<StoredProfile> profiles;
    final Map<String, Artifact> attachments;
    final Map<String, String> claims;
    final List<About> subjects;

    private BundleContent(Builder builder) {
        this.kind = builder.kind;
        this.profiles = List.copyOf(builder.profiles);
        this.attachments = Map.copyOf(builder.attachments);
        this.claims = Map.copyOf(builder.claims);
        this.subjects = List.copyOf(builder.subjects);
    }

    /** Returns a builder of an empty bundle. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the content. A name that cannot be used gets a {@link BehaviorLockException}. */
    public static final class Builder {
        private String kind = PROFILES;
        private final List<StoredProfile> profiles = new ArrayList<>();
        private final Map<String, Artifact> attachments = new TreeMap<>();
        private final Map<String, String> claims = new TreeMap<>();
        private final List<About> subjects = new ArrayList<>();

        private Builder() {}

        /** Says what the bundle is for, so that one signed for another purpose cannot stand in for it. */
        public Builder kind(String kind) {
            this.kind = word("a bundle's kind", kind);
            return this;
        }

        /** Adds a profile and its evidence. Its package's tarball becomes a subject. */
        public Builder profile(StoredProfile profile) {
            profiles.add(profile);
            return this;
        }

        /** Adds a file under a relative path of at most 88 ASCII letters, digits and {@code _.+-/}. */
        public Builder attachment(String name, Artifact content) {
            if (!BundleArchive.isName(ATTACHMENTS + name)) {
                throw refusal(
                        "an attachment cannot be named \"" + name + "\"; use at most 88 letters, digits and _.+-/");
            }
            for (String other : attachments.keySet()) {
                // Extraction must not let one replace another, on a file system that ignores case either.
                if ((name + "/").regionMatches(true, 0, other + "/", 0, Math.min(name.length(), other.length()) + 1)) {
                    throw refusal(
                            "the attachments " + other + " and " + name + " would take the same place; rename one");
                }
            }
            attachments.put(name, content);
            return this;
        }

        /** Adds something that the signer asserts and a verifier can require, such as {@code commit}. */
        public Builder claim(String name, String value) {
            if (value.isEmpty() || claims.putIfAbsent(word("a claim's name", name), value) != null) {
                throw refusal("the claim " + name + " must be given once, and with a value");
            }
            return this;
        }

        /** Adds an in-toto subject, with an algorithm such as {@code sha256} or {@code gitCommit}. */
        public Builder subject(String name, String algorithm, String hex) {
            if (name.isEmpty() || !hex.matches("[0-9a-f]{40,128}")) {
                throw refusal("the subject \"" + name + "\" needs a name and a digest in lower-case hexadecimal");
            }
            subjects.add(new About(name, Map.of(word("a digest's algorithm", algorithm), hex)));
            return this;
        }

        /** Returns the content, which must hold a profile or an attachment. */
        public BundleContent build() {
            if (profiles.isEmpty() && attachments.isEmpty()) {
                throw refusal("there is nothing to sign; give a profile or an attachment");
            }
            return new BundleContent(this);
        }

        private static String word(String what, String text) {
            if (!text.matches("[A-Za-z][\\w./-]{0,63}")) {
                throw refusal(what + " cannot be \"" + text
                        + "\"; use a letter and then at most 63 letters, digits and _./-");
            }
            return text;
        }

        private static BehaviorLockException refusal(String message) {
            return new BehaviorLockException(Printable.line(message));
        }
    }
}
