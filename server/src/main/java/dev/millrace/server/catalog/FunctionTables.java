package dev.millrace.server.catalog;

import java.util.List;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Reads functions from the tables of a manual page, so that completion says what the manual does. */
final class FunctionTables {
    private static final Pattern SECTION = Pattern.compile("(?ms)^## (?:Functions|Tests)$(.*?)(?=^## )");
    private static final Pattern CELL_BORDER = Pattern.compile("(?<!\\\\)\\|");

    /** A name with its arguments, or without them if they follow the last of several names. */
    private static final Pattern SIGNATURE = Pattern.compile("`(\\w+)(?=[^(]*(\\([^`]*\\))`)");

    private FunctionTables() {}

    /** In the order of their names. */
    static List<CatalogView.FunctionView> in(String page) {
        var functions = new TreeMap<String, CatalogView.FunctionView>();
        String heading = "";
        for (String line : SECTION.matcher(page)
                .results()
                .flatMap(section -> section.group(1).lines())
                .toList()) {
            String[] cells = CELL_BORDER.split(line, -1);
            if (!line.startsWith("|") || line.startsWith("| ---")) continue;
            if (!cells[1].contains("`")) heading = cells[2].strip();
            // A row can be about several functions, and then only makes sense with all of their names.
            String help = cells[1].strip() + "\n\n" + heading + ": " + cells[2].strip();
            SIGNATURE
                    .matcher(cells[1])
                    .results()
                    .forEach(found -> functions.putIfAbsent(
                            found.group(1),
                            new CatalogView.FunctionView(found.group(1), found.group(1) + found.group(2), help)));
        }
        return List.copyOf(functions.values());
    }
}
