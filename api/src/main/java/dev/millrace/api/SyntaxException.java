package dev.millrace.api;

/** Text in one of the flow's languages that cannot be compiled. The message quotes it and points at the fault. */
public final class SyntaxException extends BadDataException {
    private static final long serialVersionUID = 1;
    private static final int CONTEXT = 60;

    private final int position;

    /**
     * @param problem what is wrong, as a clause: {@code there is no function "toUper"}
     * @param position of the first character at fault, from 0
     * @param advice what to do, as a sentence
     */
    public SyntaxException(String problem, String text, int position, int length, String advice) {
        super(describe(problem, text, Math.clamp(position, 0, text.length()), length, advice));
        this.position = position;
    }

    public int position() {
        return position;
    }

    private static String describe(String problem, String text, int position, int length, String advice) {
        int lineStart = text.lastIndexOf('\n', position - 1) + 1;
        int newline = text.indexOf('\n', position);
        int from = Math.max(lineStart, position - CONTEXT);
        int to = Math.min(newline < 0 ? text.length() : newline, position + CONTEXT);
        long line = text.substring(0, lineStart).chars().filter(c -> c == '\n').count() + 1;
        String place = (text.contains("\n") ? "line " + line + ", " : "") + "column " + (position - lineStart + 1);
        String pointer = " ".repeat(position - from) + "^".repeat(Math.max(1, Math.min(length, to - position)));
        String quoted = text.substring(from, to).replace('\t', ' ');
        return "%s (%s).\n    %s\n    %s\n%s"
                .formatted(problem, place, quoted, pointer, advice)
                .stripTrailing();
    }
}
