package dev.millrace.cli;

import dev.millrace.flow.catalog.Catalog;
import dev.millrace.flow.catalog.ComponentType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/** The component reference: an index, and a page for each component. */
final class Reference {
    private static final String COMMAND = "./millrace components --reference docs/reference";

    private Reference() {}

    /** By file name. */
    private static Map<String, String> pages(Catalog catalog) {
        var pages = new TreeMap<String, String>();
        var index =
                new StringBuilder("# Components\n\nThese pages are generated from the code by `" + COMMAND + "`.\n\n");
        index.append(ComponentPage.header("Component", "Kind", "What it does"));
        for (ComponentType type : catalog.types()) {
            var page = new ComponentPage(catalog, type);
            String file = type.name() + ".md";
            pages.put(file, page.markdown());
            index.append(ComponentPage.row(
                    "[" + type.name() + "](" + file + ")",
                    page.shapes(),
                    page.description().summary()));
        }
        pages.put("README.md", index.toString());
        return pages;
    }

    static void write(Catalog catalog, Path folder) throws IOException {
        Files.createDirectories(folder);
        for (var page : pages(catalog).entrySet()) Files.writeString(folder.resolve(page.getKey()), page.getValue());
    }
}
