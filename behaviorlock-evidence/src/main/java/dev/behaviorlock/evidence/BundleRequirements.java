package dev.behaviorlock.evidence;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.profile.Subject;
import dev.behaviorlock.api.text.Printable;
import dev.behaviorlock.evidence.Statement.About;
import dev.behaviorlock.evidence.VerificationException.Reason;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Whose signature a bundle needs, and what it must be about. Every requirement must hold. Without a trusted key no
 * bundle is verified.
 */
public final class BundleRequirements {
    final List<TrustedKey> trusted;
    private final @Nullable String kind;
    private final List<Expected> subjects;
    private final List<Map.Entry<String, String>> claims;

    /** A null name, or an empty integrity, matches any. */
    private record Expected(@Nullable String name, String integrity) {
        boolean matches(List<String> names, Map<String, String> digests) {
            Map<String, String> wanted = Statement.digests(integrity);
            List<String> shared =
                    wanted.keySet().stream().filter(digests::containsKey).toList();
            return (name == null || names.contains(name))
                    && shared.isEmpty() == wanted.isEmpty()
                    && shared.stream().allMatch(each -> Objects.equals(wanted.get(each), digests.get(each)));
        }

        @Override
        public String toString() {
            return (name == null ? "a tarball" : name)
                    + (integrity.isEmpty() ? "" : " with the integrity " + integrity);
        }
    }

    private BundleRequirements(Builder builder) {
        this.trusted = List.copyOf(builder.trusted);
        this.kind = builder.kind;
        this.subjects = List.copyOf(builder.subjects);
        this.claims = List.copyOf(builder.claims);
    }

    /** Returns a builder that trusts no key. */
    public static Builder builder() {
        return new Builder();
    }

    void check(String bundle, Statement statement, List<StoredProfile> profiles) {
        if (kind != null && !kind.equals(statement.kind())) {
            throw unexpected(bundle, "its kind is " + statement.kind() + ", not " + kind);
        }
        for (Map.Entry<String, String> claim : claims) {
            String actual = statement.claims().get(claim.getKey());
            if (!claim.getValue().equals(actual)) {
                String has =
                        actual == null ? "it claims no " + claim.getKey() : "its " + claim.getKey() + " is " + actual;
                throw unexpected(bundle, has + ", and " + claim.getValue() + " is expected");
            }
        }
        for (Expected expected : subjects) {
            boolean found = false;
            for (StoredProfile stored : profiles) {
                Subject subject = stored.profile().subject();
                found |= expected.matches(
                        List.of(subject.toString(), subject.purl()),
                        Statement.digests(subject.integrity().orElse("")));
            }
            for (About subject : statement.subjects()) {
                found |= expected.matches(List.of(subject.name()), subject.digests());
            }
            if (!found) {
                List<String> actual = profiles.isEmpty()
                        ? statement.subjects().stream().map(About::name).toList()
                        : profiles.stream().map(BundleRequirements::describe).toList();
                throw unexpected(
                        bundle, "it is about " + String.join(", ", actual) + ", and " + expected + " is expected");
            }
        }
    }

    private static String describe(StoredProfile stored) {
        Subject subject = stored.profile().subject();
        return subject + " (" + subject.integrity().orElse("no tarball") + ")";
    }

    private static VerificationException unexpected(String bundle, String how) {
        return new VerificationException(
                Reason.UNEXPECTED_SUBJECT,
                bundle + " is signed by a trusted key, but is not the expected bundle: " + how);
    }

    /** Collects the requirements. Each method but {@link #kind} may be called several times. */
    public static final class Builder {
        private final List<TrustedKey> trusted = new ArrayList<>();
        private @Nullable String kind;
        private final List<Expected> subjects = new ArrayList<>();
        private final List<Map.Entry<String, String>> claims = new ArrayList<>();

        private Builder() {}

        /** Accepts this key's signature. */
        public Builder trust(TrustedKey key) {
            trusted.add(key);
            return this;
        }

        /** Requires this {@linkplain BundleContent.Builder#kind kind}. */
        public Builder kind(String kind) {
            this.kind = kind;
            return this;
        }

        /** Requires a profile of {@code name@version} or of a package URL, or a further subject with this name. */
        public Builder subject(String name) {
            subjects.add(new Expected(name, ""));
            return this;
        }

        /** Requires that subject to have this subresource integrity too, as a lockfile gives it. */
        public Builder subject(String name, String integrity) {
            subjects.add(new Expected(name, valid(integrity)));
            return this;
        }

        /** Requires some subject to have this subresource integrity. */
        public Builder integrity(String integrity) {
            subjects.add(new Expected(null, valid(integrity)));
            return this;
        }

        /** Requires a claim with exactly this value. */
        public Builder claim(String name, String value) {
            claims.add(Map.entry(name, value));
            return this;
        }

        /** Returns the requirements. */
        public BundleRequirements build() {
            return new BundleRequirements(this);
        }

        private static String valid(String integrity) {
            if (Statement.digests(integrity).isEmpty()) {
                throw new BehaviorLockException(Printable.line(
                        "\"" + integrity + "\" is no integrity; give it as a lockfile does, as sha512- and Base64"));
            }
            return integrity;
        }
    }
}
