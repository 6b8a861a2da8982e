package dev.millrace.flow.yaml;

import dev.millrace.flow.read.UnreadableFlowException;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;

/**
 * Where YAML's punctuation collides with what flows hold. Some of these are valid YAML that would lose part of a value.
 * No message quotes a value, which may be a secret.
 */
final class Traps {
    static final String QUOTE = "Put the value in quotes.";

    private static final Pattern COMMENT = Pattern.compile("#[^\\r\\n]*");
    private static final Pattern REFERENCE = Pattern.compile("#+\\$?\\{");
    private static final Pattern VALUE_AS_COMMENT = Pattern.compile("[ \\t]+#+(?:[^\\s#]|[ \\t]*(?:[\\r\\n]|\\z))");

    private final YamlText source;
    private final Matcher comments;
    private final Matcher valueAsComment;
    private int checked;

    Traps(YamlText source) {
        this.source = source;
        this.comments = COMMENT.matcher(source.text());
        this.valueAsComment = VALUE_AS_COMMENT.matcher(source.text());
    }

    /** Checks the comments between the previous scalar and this one. */
    void passScalar(int start, int end) {
        if (start > checked) comments.region(checked, start);
        while (start > checked && comments.find()) {
            if (REFERENCE.matcher(comments.group()).lookingAt()) throw lostReference(comments.start());
        }
        checked = Math.max(checked, end);
    }

    /** Checks what follows a key that is left without a value. */
    void checkEmpty(Yaml.Key key, int offset) {
        if (!valueAsComment.region(offset, source.text().length()).lookingAt()) return;
        throw new UnreadableFlowException(
                key.location(),
                "\"" + key.text() + "\" would have no value, since \"#\" starts a comment in YAML. "
                        + "Put the value in quotes, as in \"#{name}\", or start a comment with \"# \".");
    }

    UnreadableFlowException explain(MarkedYamlEngineException e) {
        int offset = e.getProblemMark().map(this::offsetOf).orElse(0);
        int context = e.getContextMark().map(this::offsetOf).orElse(offset);
        String doing = Objects.requireNonNullElse(e.getContext(), "");
        String problem = String.valueOf(e.getProblem());
        String line = source.line(offset);
        if (line.substring(0, line.length() - line.stripLeading().length()).contains("\t") || problem.contains("TAB"))
            return at(offset, "this line has a tab where YAML needs spaces. Replace it with spaces.");
        if (line.startsWith("```"))
            return at(offset, "this is a Markdown fence, not YAML. Remove it, and the one that closes it.");
        // It joins a line to the next, which is where the parser gives up.
        int hardSpace = source.text().lastIndexOf(":\u00A0", offset);
        if (hardSpace >= 0 && source.nextLine(source.nextLine(hardSpace)) >= offset)
            return at(hardSpace, "a colon here is followed by a no-break space. Replace it with an ordinary one.");
        if (problem.contains("escape"))
            return at(offset, "in double quotes, \\ starts an escape. Use single quotes, or write it as \\\\.");
        if (doing.contains("quoted scalar")) return at(context, "a quote that opens here is never closed. Close it.");
        if (doing.contains("simple key"))
            return at(context, "expected \"key: value\" here, with a space after the colon.");
        if (doing.contains("flow")) {
            return at(
                    context,
                    "the brackets that open here do not hold valid YAML, or are never closed. "
                            + "Inside brackets, put values with ${...}, #{...} or commas in quotes.");
        }
        if (problem.contains("mapping values are not allowed")) {
            return at(
                    offset,
                    "a second \": \" is not allowed here. If it is part of a value, put the value in quotes; "
                            + "otherwise check the colon and the indentation of this line and the one before.");
        }
        if (doing.contains("scanning") || problem.contains("not allowed"))
            return at(offset, "a value starts with a character that has a meaning in YAML. " + QUOTE);
        return at(
                offset,
                "this line does not fit those before it. Check its indentation; and if a value starts with "
                        + "a quote or other punctuation, put all of it in quotes.");
    }

    UnreadableFlowException afterLastScalar(String reason) {
        return at(checked, reason);
    }

    private UnreadableFlowException lostReference(int offset) {
        return at(
                offset,
                "YAML would drop the reference here, since \"#\" after a space starts a comment. "
                        + "Put the whole value in quotes, as in \"/data #{name}\", or start a comment with \"# \".");
    }

    private int offsetOf(Mark mark) {
        return source.offset(mark.getIndex());
    }

    private UnreadableFlowException at(int offset, String reason) {
        return new UnreadableFlowException(source.locate(offset), reason);
    }
}
