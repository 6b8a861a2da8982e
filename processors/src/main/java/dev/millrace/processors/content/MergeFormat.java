package dev.millrace.processors.content;

import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Include;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.When;
import java.io.IOException;
import java.io.OutputStream;

/**
 * How MergeContent joins the members of a bin.
 *
 * @param kind The format of the merged content.
 * @param metadata What to do about the metadata in the headers of Avro files.
 * @param level How hard to compress a ZIP archive, from 0 to 9.
 * @param keepPath Whether an entry's name starts with the member's {@code path} attribute.
 * @param tarModified An entry's time, such as {@code 2026-03-01T14:30:00+0100}. If it gives none, the present is used.
 */
public record MergeFormat(
        @Property("Merge Format") @Default("BINARY") Kind kind,
        @Include Delimiters delimiters,

        @Property(value = "Metadata Strategy", nifi23 = "mergecontent-metadata-strategy")
        @Default("SAME")
        @When(property = "Merge Format", is = "AVRO")
        AvroPacker.Metadata metadata,

        @Property(value = "Compression Level", min = 0, max = 9)
        @Default("1")
        @When(property = "Merge Format", is = "ZIP")
        int level,

        @Property("Keep Path")
        @Default("false")
        @When(
                property = "Merge Format",
                is = {"TAR", "ZIP"})
        boolean keepPath,

        @Property("Tar Modified Time") @Default("${file.lastModifiedTime}") @When(property = "Merge Format", is = "TAR")
        Expression<String> tarModified) {

    public enum Kind {
        /** A tar archive. A member's {@code tar.permissions} attribute gives its mode. */
        @Choice("TAR")
        TAR(".tar"),
        /** A ZIP archive. Of members with the same name, all but the first fail. */
        @Choice("ZIP")
        ZIP(".zip"),
        /** Attributes and content of each member, as NiFi's UnpackContent reads them. */
        @Choice("FlowFile Stream, v3")
        STREAM_V3(".pkg"),
        /** The same, in an older form. */
        @Choice("FlowFile Stream, v2")
        STREAM_V2(".pkg"),
        /** The oldest form: one tar archive after another, each with a member's attributes and content. */
        @Choice("FlowFile Tar, v1")
        TAR_V1(".pkg"),
        /** The contents end to end, with any header, demarcator and footer. */
        @Choice("Binary Concatenation")
        BINARY(""),
        /** One Avro file. A member whose schema or codec is not the first one's fails. */
        @Choice("Avro")
        AVRO("");

        private final String extension;

        Kind(String extension) {
            this.extension = extension;
        }

        String extension() {
            return extension;
        }
    }

    Packer newPacker(FlowFile first, OutputStream target) throws IOException {
        return switch (kind) {
            case BINARY -> new BinaryPacker(delimiters, first, target);
            case TAR -> new TarPacker(keepPath, tarModified, target);
            case ZIP -> new ZipPacker(keepPath, level, target);
            case STREAM_V3, STREAM_V2, TAR_V1 -> new FlowFilePacker(kind, target);
            case AVRO -> new AvroPacker(metadata, target);
        };
    }
}
