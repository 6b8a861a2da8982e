package dev.millrace.server.watch;

import dev.millrace.api.FlowFile;
import dev.millrace.api.setting.DataSize;
import dev.millrace.flow.check.Planner;
import dev.millrace.server.http.Download;
import dev.millrace.server.http.Refusal;
import dev.millrace.server.http.Role;
import dev.millrace.server.http.Routes;
import dev.millrace.server.watch.ContentView.ContentFormat;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The one viewer of content, for queues, taps, previews and provenance. What it reads and shows is bounded. */
public final class ContentViewer {
    private static final int TEXT_BYTES = 64 << 10;
    private static final int HEX_BYTES = 4 << 10;

    private final RecordExcerpts records;

    public ContentViewer(Planner planner) {
        this.records = new RecordExcerpts(planner);
    }

    /** Declares the routes that show and download the content at a path. */
    public void declare(Routes routes, String path, String what, Routes.Handler<Specimen> find) {
        routes.get(path, Role.OPERATOR, "Shows " + what, ContentView.class, request -> {
                    long offset = request.query("offset", Long.class).orElse(0L);
                    if (offset < 0) throw Refusal.badRequest("The offset must not be negative.");
                    return view(
                            find.handle(request),
                            request.query("format", ContentFormat.class).orElse(null),
                            offset);
                })
                .query("format", ContentFormat.class, "By default, the one that suits the content.")
                .query("offset", Long.class, "For TEXT and HEX, the first byte to show.");
        routes.download(path + "/download", Role.OPERATOR, "Downloads " + what, request -> {
            Download download = download(find.handle(request));
            request.audit("Downloaded " + download.size() + " bytes");
            return download;
        });
    }

    /** @param format null for the one that suits the content */
    ContentView view(Specimen specimen, @Nullable ContentFormat format, long offset) throws IOException {
        RecordExcerpts.Kind kind = RecordExcerpts.kindOf(specimen);
        return switch (format) {
            case TEXT, HEX -> page(specimen, format, offset);
            case TABLE -> new JsonViews(records.of(specimen, kind), specimen.size()).table();
            case JSON -> {
                var read = kind == RecordExcerpts.Kind.OTHER ? RecordExcerpts.Kind.JSON : kind;
                yield new JsonViews(records.of(specimen, read), specimen.size()).indented();
            }
            case null -> {
                if (kind != RecordExcerpts.Kind.OTHER) {
                    ContentView structured = view(
                            specimen, kind == RecordExcerpts.Kind.JSON ? ContentFormat.JSON : ContentFormat.TABLE, 0);
                    // Whoever looks at a bad record wants to see it as it is.
                    if (structured.problem() == null || kind == RecordExcerpts.Kind.AVRO) yield structured;
                }
                yield page(
                        specimen, PlainText.excerpt(specimen) == null ? ContentFormat.HEX : ContentFormat.TEXT, offset);
            }
        };
    }

    private static ContentView page(Specimen specimen, ContentFormat format, long offset) throws IOException {
        long kept = specimen.content().size();
        PlainText.Part part = format == ContentFormat.HEX
                ? PlainText.hex(specimen.part(offset, HEX_BYTES), offset)
                : PlainText.decode(specimen.part(offset, TEXT_BYTES), kept - offset <= TEXT_BYTES);
        long end = offset + part.length();
        String problem = end >= kept && kept < specimen.size() ? notAllKept(specimen) : null;
        return new ContentView(
                format, specimen.size(), part.text(), null, end < specimen.size(), end < kept ? end : null, problem);
    }

    /** Never of the type that the FlowFile claims, so that no browser runs it. */
    private static Download download(Specimen specimen) throws IOException {
        if (specimen.content().size() < specimen.size()) throw Refusal.conflict(notAllKept(specimen));
        String name = specimen.attribute(FlowFile.FILENAME);
        return new Download(
                name.isEmpty() ? "content" : name,
                "application/octet-stream",
                specimen.size(),
                specimen.content().open());
    }

    private static String notAllKept(Specimen specimen) {
        return "Only the first " + new DataSize(specimen.content().size()) + " of " + new DataSize(specimen.size())
                + " were kept. To get all of such a FlowFile, stop the next step and download it from the queue.";
    }
}
