package dev.millrace.server.http;

import io.javalin.http.ContentType;
import io.javalin.http.Context;
import java.io.InputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The canvas's files, from the class path. They hold nothing of a flow, so they need no sign-in. */
final class Canvas {
    private static final String HOME = "/dev/millrace/ui/";
    private static final String PAGE = "index.html";
    private static final Pattern FILE = Pattern.compile("(?:[\\w-]+/)*[\\w-]+(?:\\.[\\w-]+)*\\.(\\w+)");

    /** Inline styles are how the editor and the widgets position things. No script may be inline. */
    private static final String POLICY =
            "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:;"
                    + " font-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

    private Canvas() {}

    /** Sends the file at this path under the base path, if there is one. */
    static boolean serve(Context http, String path) {
        String name = path.isEmpty() ? PAGE : path;
        Matcher file = FILE.matcher(name);
        ContentType type = file.matches() ? ContentType.contentTypeByExtension(file.group(1)) : null;
        InputStream content = type == null ? null : Canvas.class.getResourceAsStream(HOME + name);
        if (type == null || content == null) return false;
        // An asset's name holds a hash of its content.
        http.header("Cache-Control", name.startsWith("assets/") ? "public, max-age=31536000, immutable" : "no-cache");
        http.header("Content-Security-Policy", POLICY)
                .status(200)
                .contentType(type)
                .result(content);
        return true;
    }
}
