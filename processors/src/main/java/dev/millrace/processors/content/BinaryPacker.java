package dev.millrace.processors.content;

import dev.millrace.api.FlowFile;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Joins contents end to end. */
final class BinaryPacker implements Packer {
    private final Delimiters.Values delimiters;
    private final OutputStream target;
    private @Nullable String sharedMimeType;
    private boolean started;

    BinaryPacker(Delimiters settings, FlowFile first, OutputStream target) {
        this.delimiters = settings.evaluate(first);
        this.target = target;
        this.sharedMimeType = first.attribute(FlowFile.MIME_TYPE);
    }

    @Override
    public @Nullable String add(FlowFile member) throws IOException {
        target.write(started ? delimiters.demarcator() : delimiters.header());
        started = true;
        member.content().writeTo(target);
        if (sharedMimeType != null && !sharedMimeType.equals(member.attribute(FlowFile.MIME_TYPE)))
            sharedMimeType = null;
        return null;
    }

    @Override
    public String mimeType() {
        return Objects.requireNonNullElse(sharedMimeType, "application/octet-stream");
    }

    @Override
    public void close() throws IOException {
        target.write(delimiters.footer());
    }
}
