package dev.millrace.processors.bytes;

import dev.millrace.api.AttributeNames;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Route;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** Puts the hash of the content, in hexadecimal, in an attribute named after the algorithm: {@code content_SHA-256}. */
@Component(
        nifi = "org.apache.nifi.processors.standard.CryptographicHashContent",
        routes = {"success: Hashed.", "failure: Empty, if that is refused."})
public record CryptographicHashContent(Settings settings) implements Processor {
    /**
     * @param failWhenEmpty Whether empty content goes to {@code failure}.
     * @param algorithm How to hash.
     */
    public record Settings(
            @Property(value = "Fail When Content Empty", nifi23 = "fail_when_empty") @Default("false")
            boolean failWhenEmpty,

            @Property(value = "Hash Algorithm", nifi23 = "hash_algorithm") @Default("SHA_256")
            HashAlgorithm algorithm) {}

    @Override
    public Set<Route> routes() {
        return Set.of(Route.SUCCESS, Route.FAILURE);
    }

    @Override
    public void process(List<FlowFile> batch, Output out) throws IOException {
        var name = AttributeNames.of("content_" + settings.algorithm().title());
        for (FlowFile file : batch) {
            if (settings.failWhenEmpty() && file.content().size() == 0) {
                out.fail(file, "The content is empty. Check its source, or turn off \"Fail When Content Empty\".");
            } else {
                out.send(Route.SUCCESS, file.with(name, settings.algorithm().hash(file.content())));
            }
        }
    }
}
