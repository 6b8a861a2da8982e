package dev.millrace.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.utils.http.SdkHttpUtils;

/**
 * What is stored with a new object.
 *
 * @param type Its Content-Type. By default, {@code application/octet-stream}.
 * @param disposition How browsers treat it. If unset, the header holds the FlowFile's name, which FetchS3Object restores.
 * @param caching Its Cache-Control header, such as {@code max-age=3600}.
 * @param storage Its storage class.
 * @param tagPrefix Attributes whose names start with this become its tags. S3 allows ten.
 * @param removesPrefix Whether the tags' names go without that prefix.
 * @param metadata Its user metadata: one item for each property, in printable ASCII.
 */
@NoEffect(value = "Expiration Time Rule", because = "The bucket's lifecycle rules say when an object expires.")
public record ObjectHeaders(
        @Property(TYPE) @Nullable Expression<String> type,
        @Property("Content Disposition") @Nullable Disposition disposition,
        @Property(CACHING) @Nullable Expression<String> caching,
        @Property("Storage Class") @Default("STANDARD") Storage storage,

        @Property(value = "Object Tags Prefix", nifi23 = "s3-object-tags-prefix") @Nullable
        Expression<String> tagPrefix,

        @Property(value = "Remove Tag Prefix", nifi23 = "s3-object-remove-tags-prefix") @Default("false")
        boolean removesPrefix,

        @Dynamic SequencedMap<String, Expression<String>> metadata) {
    private static final String TYPE = "Content Type";
    private static final String CACHING = "Cache Control";
    private static final Pattern HEADER_NAME = Pattern.compile("[\\w!#$%&'*+.^`|~-]+");
    private static final Pattern HEADER_VALUE = Pattern.compile("[\\t -~]*");

    public enum Disposition {
        /** They show it. */
        @Choice("inline")
        INLINE,
        /** They save it under the FlowFile's name. */
        @Choice("attachment")
        ATTACHMENT
    }

    public ObjectHeaders {
        for (String name : metadata.keySet()) {
            if (!HEADER_NAME.matcher(name).matches()) {
                throw new SettingException(
                        name,
                        "it would be user metadata, whose names are those of HTTP headers. Use letters, digits and -_. only.");
            }
        }
    }

    void addTo(PutObjectRequest.Builder request, FlowFile file) {
        var items = new LinkedHashMap<String, String>();
        metadata.forEach((name, value) -> items.put(name, header(name, value.evaluate(file))));
        request.contentType(header(TYPE, ObjectName.optional(type, file)))
                .cacheControl(header(CACHING, ObjectName.optional(caching, file)))
                .contentDisposition(disposition(file))
                // With none named, a store uses its own default, whatever it calls that.
                .storageClass(storage == Storage.STANDARD ? null : storage.name())
                .metadata(items);
        String prefix = ObjectName.optional(tagPrefix, file);
        if (prefix != null) request.tagging(tags(prefix, file));
    }

    private @Nullable String disposition(FlowFile file) {
        String name = URLEncoder.encode(requireNonNullElse(file.attribute(FlowFile.FILENAME), ""), UTF_8);
        if (disposition == null) return name.isEmpty() ? null : name;
        return disposition == Disposition.INLINE ? "inline" : "attachment; filename=\"" + name + "\"";
    }

    /** As the query of a URL, which is how S3 takes them. */
    private @Nullable String tags(String prefix, FlowFile file) {
        int skipped = removesPrefix ? prefix.length() : 0;
        return file.attributes().entrySet().stream()
                .filter(attribute -> attribute.getKey().startsWith(prefix))
                .map(tag -> SdkHttpUtils.urlEncode(tag.getKey().substring(skipped)) + "="
                        + SdkHttpUtils.urlEncode(tag.getValue()))
                .reduce((some, more) -> some + "&" + more)
                .orElse(null);
    }

    /** The HTTP client would change any other character. */
    private static @Nullable String header(String property, @Nullable String value) {
        if (value == null || HEADER_VALUE.matcher(value).matches()) return value;
        throw new BadDataException(
                "\"" + property + "\" goes in an HTTP header, and for this FlowFile it has a line break"
                        + " or a character that is not ASCII. Encode it, for example with urlEncode().");
    }
}
