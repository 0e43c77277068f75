package dev.behaviorlock.report;

import dev.behaviorlock.api.text.Printable;

/** Builds markup in which only the tags that this module names can appear. */
final class HtmlBuilder {
    private final StringBuilder out = new StringBuilder();

    /** Opens an element with attributes given as alternating names and values. */
    HtmlBuilder open(String tag, String... attributes) {
        out.append('<').append(tag);
        for (int i = 0; i < attributes.length; i += 2) {
            out.append(' ')
                    .append(attributes[i])
                    .append("=\"")
                    .append(escape(attributes[i + 1]))
                    .append('"');
        }
        out.append('>');
        return this;
    }

    HtmlBuilder close(String tag) {
        out.append("</").append(tag).append(">\n");
        return this;
    }

    /** Appends one of this module's own templates. */
    void markup(String template) {
        out.append(template);
    }

    HtmlBuilder text(String text) {
        out.append(escape(text));
        return this;
    }

    HtmlBuilder element(String tag, String style, String text) {
        return styled(tag, style).text(text).close(tag);
    }

    private HtmlBuilder styled(String tag, String style) {
        return style.isEmpty() ? open(tag) : open(tag, "class", style);
    }

    /** Writes what a package chose as code, so that it stands apart from our words. */
    HtmlBuilder phrase(Phrase phrase) {
        out.append(phrase.write(span ->
                span.kind() == Phrase.Kind.OWN ? escape(span.text()) : "<code>" + escape(span.text()) + "</code>"));
        return this;
    }

    HtmlBuilder element(String tag, String style, Phrase phrase) {
        return styled(tag, style).phrase(phrase).close(tag);
    }

    /** Opens a part that the reader can fold. */
    HtmlBuilder details(boolean unfolded, Phrase summary) {
        return (unfolded ? open("details", "open", "") : open("details")).element("summary", "", summary);
    }

    static String escape(String text) {
        return Printable.line(text)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;")
                .replace("'", "&#39;");
    }

    @Override
    public String toString() {
        return out.toString();
    }
}
