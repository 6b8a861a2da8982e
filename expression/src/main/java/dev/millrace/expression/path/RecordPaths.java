package dev.millrace.expression.path;

import dev.millrace.api.record.RecordPath;

/** Compiles RecordPaths. */
public final class RecordPaths {
    private RecordPaths() {}

    /**
     * Compiles a path, a function call or a comparison.
     *
     * @throws SyntaxException pointing at the fault
     */
    public static RecordPath compile(String text) {
        Term term = new Parser(text).parse();
        var general = new GeneralPath(text, term);
        if (term instanceof Walk walk
                && walk.absolute()
                && walk.steps().stream().allMatch(Move.Child.class::isInstance)) {
            return new PlainPath(
                    general, walk.steps().stream().map(Move.Child.class::cast).toList());
        }
        return general;
    }
}
