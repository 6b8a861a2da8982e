package dev.millrace.processors.attribute;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.BadDataException;
import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.api.ContentWriter;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Route;
import dev.millrace.api.Source;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.DataSize;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.SettingException;
import dev.millrace.api.setting.Writes;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Makes FlowFiles of given text or of random bytes: to start a flow on a schedule, or to try one out. */
@Component(
        nifi = "org.apache.nifi.processors.standard.GenerateFlowFile",
        routes = {"success: Each new FlowFile."})
public final class GenerateFlowFile implements Source<Integer> {
    /** The value of Mime Type, if that is set. */
    @Writes
    static final String MIME_TYPE = FlowFile.MIME_TYPE;

    private static final String CUSTOM_TEXT = "Custom Text";
    private static final int CHUNK = 64 * 1024;

    /** 64 characters, so that six random bits choose one. */
    private static final byte[] ALPHABET =
            "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789 \n".getBytes(UTF_8);

    /**
     * @param size The size of random content. Custom Text overrides it.
     * @param batchSize How many FlowFiles to make each time.
     * @param format What random content consists of.
     * @param unique Whether each FlowFile gets random content of its own.
     * @param text The content. Its expressions are evaluated once for each batch.
     * @param charset How Custom Text becomes bytes.
     * @param mimeType The value of the {@code mime.type} attribute.
     * @param attributes One attribute per property, evaluated once for each batch.
     */
    public record Settings(
            @Property(value = "File Size", environment = true) @Default("0B")
            DataSize size,

            @Property(value = "Batch Size", min = 1) @Default("1")
            int batchSize,

            @Property("Data Format") @Default("TEXT") Format format,
            @Property("Unique FlowFiles") @Default("false") boolean unique,

            @Property(value = CUSTOM_TEXT, nifi23 = "generate-ff-custom-text") @Nullable
            Expression<String> text,

            @Property(value = "Character Set", nifi23 = "character-set") @Default("UTF-8")
            Charset charset,

            @Property(value = "Mime Type", nifi23 = "mime-type") @Nullable
            String mimeType,

            @Dynamic SequencedMap<String, Expression<String>> attributes) {}

    public enum Format {
        /** Any bytes. */
        @Choice("Binary")
        BINARY,
        /** ASCII letters, digits, spaces and line ends. */
        @Choice("Text")
        TEXT
    }

    private final Settings settings;

    /** Content that is not unique is made again from this seed, so that none has to be held between polls. */
    private final long seed = ThreadLocalRandom.current().nextLong();

    public GenerateFlowFile(Settings settings) {
        this.settings = settings;
        Expression<String> text = settings.text();
        if (text == null) return;
        if (settings.unique() || settings.format() == Format.BINARY) {
            throw new SettingException(
                    CUSTOM_TEXT,
                    "it needs Data Format \"Text\" and Unique FlowFiles false. Change those, or remove it.");
        }
        text.constant().ifPresent(this::encode);
    }

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS);
    }

    @Override
    public Integer poll(Output out) throws IOException {
        Content shared = settings.unique() ? null : sharedContent(out);
        Map<String, String> attributes = attributes();
        var names = AttributeNames.of(attributes.keySet());
        Object[] values = attributes.values().toArray();
        for (int i = 0; i < settings.batchSize(); i++) {
            FlowFile file = out.create(shared != null ? shared : randomContent(new SplittableRandom(), out));
            out.send(Route.SUCCESS, values.length == 0 ? file : file.with(names, values));
        }
        return settings.batchSize();
    }

    private Map<String, String> attributes() {
        var attributes = new LinkedHashMap<String, String>();
        settings.attributes().forEach((name, value) -> attributes.put(name, value.evaluate()));
        String mimeType = settings.mimeType();
        if (mimeType != null) attributes.put(MIME_TYPE, mimeType);
        attributes.remove(FlowFile.UUID_ATTRIBUTE);
        return attributes;
    }

    private Content sharedContent(Output out) throws IOException {
        Expression<String> text = settings.text();
        return text != null ? encode(text.evaluate()) : randomContent(new SplittableRandom(seed), out);
    }

    private Content encode(String text) {
        Charset charset = settings.charset();
        if (!charset.canEncode() || !charset.newEncoder().canEncode(text)) {
            throw new BadDataException(
                    "Custom Text has characters that " + charset + " lacks. Set Character Set to UTF-8.");
        }
        return Content.of(text.getBytes(charset));
    }

    private Content randomContent(SplittableRandom random, Output out) throws IOException {
        long size = settings.size().bytes();
        if (size == 0) return Bytes.EMPTY;
        ContentWriter content = out.newContent(size);
        var chunk = new byte[(int) Math.min(size, CHUNK)];
        for (long left = size; left > 0; left -= chunk.length) {
            random.nextBytes(chunk);
            if (settings.format() == Format.TEXT) {
                for (int i = 0; i < chunk.length; i++) chunk[i] = ALPHABET[chunk[i] & (ALPHABET.length - 1)];
            }
            content.write(chunk, 0, (int) Math.min(left, chunk.length));
        }
        return content.finish();
    }
}
