package dev.millrace.script.command;

import dev.millrace.api.setting.SettingException;
import java.util.ArrayList;
import java.util.List;

/** A command's arguments in one text. Only the flow's own text separates and quotes them: what comes from data stays one. */
final class Arguments {
    static final String DELIMITER = "Argument Delimiter";

    private Arguments() {}

    /** A piece of the text, and whether the flow's author wrote it. */
    record Piece(String text, boolean written) {}

    static char delimiter(String text) {
        if (text.length() == 1) return text.charAt(0);
        throw new SettingException(DELIMITER, "it has " + text.length() + " characters. Give exactly one.");
    }

    static List<String> split(List<Piece> pieces, char delimiter) {
        var arguments = new ArrayList<String>();
        if (pieces.stream().allMatch(piece -> piece.text().isBlank())) return arguments;
        var current = new StringBuilder();
        boolean quoted = false;
        for (Piece piece : pieces) {
            for (int i = 0; i < piece.text().length(); i++) {
                char next = piece.text().charAt(i);
                if (piece.written() && next == '"') {
                    quoted = !quoted;
                } else if (piece.written()
                        && !quoted
                        && (next == delimiter || next == '\t' || next == '\r' || next == '\n')) {
                    arguments.add(current.toString());
                    current.setLength(0);
                } else {
                    current.append(next);
                }
            }
        }
        arguments.add(current.toString());
        return arguments;
    }
}
